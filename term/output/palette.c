#include "term/output/palette.h"

#include "gfx/notice.h"

// The first 16 have codes of two or three digits, and the rest need "38;5;" before theirs.
enum { SHORT_ENTRIES = 16 };
enum { SETTLING_FRAMES = 120 };

// Different colours, the most needed first.
typedef struct {
    uint32_t rgb[PALETTE_ENTRIES];
    int count;
} Wanted;

void palette_define(Out *out, uint32_t entry, uint32_t rgb) {
    out_format(out, "\033]4;%u;rgb:%02x/%02x/%02x\033\\", entry, rgb >> 16, rgb >> 8 & 255,
               rgb & 255);
}

uint16_t palette_entry_of(const TermPalette *palette, uint32_t rgb) {
    for (int entry = 0; entry < PALETTE_ENTRIES; entry++) {
        if (palette->rgb[entry] == rgb && palette->is_set[entry]) {
            return (uint16_t)entry;
        }
    }
    return PALETTE_NONE;
}

uint16_t palette_nearest_entry(const TermPalette *palette, uint32_t rgb) {
    int least = INT32_MAX;
    int best = 0;
    for (int entry = 0; entry < PALETTE_ENTRIES && least > 0; entry++) {
        int distance = palette->is_set[entry] ? rgb_distance(palette->rgb[entry], rgb) : INT32_MAX;
        best = distance < least ? entry : best;
        least = min_int(distance, least);
    }
    return (uint16_t)best;
}

static void want(Wanted *wanted, uint32_t rgb) {
    int i = 0;
    while (i < wanted->count && wanted->rgb[i] != rgb) {
        i++;
    }
    if (i == wanted->count && i < PALETTE_ENTRIES) {
        wanted->rgb[wanted->count++] = rgb;
    }
}

// A colour costs bytes each time that the pen takes it up, however many cells it then fills.
static void count_uses(const Grid *grid, uint32_t uses[GRID_COLOURS]) {
    for (const Cell *cell = grid->cells + 1; cell < grid_at(grid, 0, grid->rows); cell++) {
        uses[cell->fg] += cell->fg != cell[-1].fg && cell->fg != cell[-1].bg;
        uses[cell->bg] += cell->bg != cell[-1].fg && cell->bg != cell[-1].bg;
    }
}

static Wanted list_colours(const uint32_t cart[256], const Grid *grid) {
    Wanted wanted = {0};
    uint32_t uses[GRID_COLOURS] = {0};
    count_uses(grid, uses);
    for (bool is_listed[COLOUR_NONE] = {0};;) {
        int next = -1;
        for (int colour = 0; colour < COLOUR_NONE; colour++) {
            next = !is_listed[colour] && (next < 0 || uses[colour] > uses[next]) ? colour : next;
        }
        if (next < 0) {
            break;
        }
        is_listed[next] = true;
        want(&wanted, cart[next]);
    }
    int own = wanted.count;
    want(&wanted, GRID_MARGIN_RGB);
    for (size_t i = 0; i < COUNT_OF(NOTICE_COLOURS); i++) {
        want(&wanted, NOTICE_COLOURS[i]);
    }
    for (int a = 1; grid->is_reduced && a < own && wanted.count < PALETTE_ENTRIES; a++) {
        for (int b = 0; b < a; b++) {
            want(&wanted, rgb_halfway(wanted.rgb[a], wanted.rgb[b]));
        }
    }
    return wanted;
}

// A colour stays where it is, and so on the screen, unless it has gained or lost a short code.
static void set_entries(TermPalette *palette, const Wanted *wanted, bool *changed, Out *out) {
    bool is_placed[PALETTE_ENTRIES] = {0};
    bool is_taken[PALETTE_ENTRIES] = {0};
    for (int i = 0; i < wanted->count; i++) {
        uint16_t entry = palette_entry_of(palette, wanted->rgb[i]);
        if (entry != PALETTE_NONE && (entry < SHORT_ENTRIES) == (i < SHORT_ENTRIES)) {
            is_placed[i] = is_taken[entry] = true;
        }
    }
    for (int i = 0, entry = 0; i < wanted->count; i++) {
        if (!is_placed[i]) {
            while (is_taken[entry]) {
                entry++;
            }
            is_taken[entry] = changed[entry] = true;
            palette->rgb[entry] = wanted->rgb[i];
            palette_define(out, (uint32_t)entry, wanted->rgb[i]);
        }
    }
    memcpy(palette->is_set, is_taken, sizeof is_taken);
}

static bool has_all(const TermPalette *palette, const uint32_t cart[256]) {
    for (int colour = 0; colour < COLOUR_NONE; colour++) {
        if (palette_entry_of(palette, cart[colour]) == PALETTE_NONE) {
            return false;
        }
    }
    return true;
}

bool palette_follow(TermPalette *palette, const uint32_t cart[256], const Grid *grid, bool can_wait,
                    bool changed[PALETTE_ENTRIES], Out *out) {
    bool was_settled = palette->frames_to_go == 0;
    palette->frames_to_go -= !was_settled;
    if (memcmp(palette->cart, cart, sizeof palette->cart) != 0) {
        memcpy(palette->cart, cart, sizeof palette->cart);
        palette->frames_to_go = palette->is_set[0] ? SETTLING_FRAMES : 0;
        palette->is_complete = has_all(palette, cart);
    }
    if (palette->is_complete || (can_wait && !was_settled)) {
        return false;
    }
    Wanted wanted = list_colours(cart, grid);
    set_entries(palette, &wanted, changed, out);
    palette->is_complete = true;
    return true;
}
