#include "term/output/inks.h"

void inks_reset(Inks *inks, const Traits *traits) {
    memset(inks, 0, sizeof *inks);
    inks->mode = traits->colours;
    inks->has_true_colour = !traits->lacks_true_colour && traits->encoder != ENCODER_NCURSES;
}

// xterm's cube of six levels, or its ramp of greys.
static uint16_t nearest_of_256(uint32_t rgb) {
    uint32_t cube = 0;
    int number = 0;
    int sum = 0;
    for (int shift = 16; shift >= 0; shift -= 8) {
        int value = (int)(rgb >> shift & 255);
        int level = value < 48 ? 0 : max_int(1, (value - 35) / 40);
        cube = cube << 8 | (uint32_t)(level ? 55 + 40 * level : 0);
        number = number * 6 + level;
        sum += value;
    }
    int grey = clamp_int((sum / 3 - 3) / 10, 0, 23);
    int grey_error = rgb_distance(rgb, (uint32_t)(8 + 10 * grey) * 0x010101);
    // A grey must be much nearer to win, or dark colours would all lose their hue.
    return (uint16_t)(4 * grey_error < rgb_distance(rgb, cube) ? 232 + grey : 16 + number);
}

// Themes vary, so this goes by hue and brightness rather than by any one palette.
static uint16_t nearest_of_16(uint32_t rgb, bool has_bright) {
    enum { BLACK = 0, WHITE = 7, BRIGHT = 8 };
    const int channels[3] = {(int)(rgb >> 16), (int)(rgb >> 8 & 255), (int)(rgb & 255)};
    int high = max_int(channels[0], max_int(channels[1], channels[2]));
    int low = min_int(channels[0], min_int(channels[1], channels[2]));
    if (high - low < 40 || 4 * (high - low) < high) {
        int level = (high + low) / 2;
        return level < (has_bright ? 48 : 80) ? BLACK
               : !has_bright                  ? WHITE
               : level < 128                  ? BRIGHT + BLACK
               : level < 216                  ? WHITE
                                              : BRIGHT + WHITE;
    }
    int ink = has_bright && high + low > 280 ? BRIGHT : 0;
    for (int i = 0; i < 3; i++) {
        // Blue must be stronger to count, or most greens would come out cyan.
        ink |= (5 * (channels[i] - low) > (i == 2 ? 3 : 2) * (high - low)) << i;
    }
    return (uint16_t)ink;
}

// A frame has no more colours than there are true inks, so the stalest is never one of its own.
static uint16_t true_ink(Inks *inks, uint32_t rgb) {
    uint16_t stalest = INK_FIRST_TRUE;
    for (uint16_t ink = INK_FIRST_TRUE; ink < INK_DEFAULT && inks->last_used[stalest]; ink++) {
        if (inks->last_used[ink] && inks->rgb[ink] == rgb) {
            return ink;
        }
        stalest = inks->last_used[ink] < inks->last_used[stalest] ? ink : stalest;
    }
    if (inks->last_used[stalest]) {
        inks->changed[stalest] = inks->has_changed = true;
    }
    inks->rgb[stalest] = rgb;
    return stalest;
}

static uint16_t palette_ink(Inks *inks, uint32_t rgb, bool may_be_near) {
    uint16_t entry = palette_entry_of(&inks->palette, rgb);
    return entry != PALETTE_NONE                   ? entry
           : may_be_near || !inks->has_true_colour ? palette_nearest_entry(&inks->palette, rgb)
                                                   : true_ink(inks, rgb);
}

static uint16_t ink_for(Inks *inks, uint32_t rgb, bool may_be_near) {
    if (inks->mode >= COLOURS_TRUE) {
        return inks->mode == COLOURS_TRUE ? true_ink(inks, rgb)
                                          : palette_ink(inks, rgb, may_be_near);
    }
    uint16_t ink = inks->mode == COLOURS_256 ? nearest_of_256(rgb)
                                             : nearest_of_16(rgb, inks->mode == COLOURS_16);
    inks->rgb[ink] = rgb;
    return ink;
}

static void choose_inks(Inks *inks, const Grid *grid, const uint32_t cart[256]) {
    bool is_used[GRID_COLOURS] = {0};
    for (const Cell *cell = grid->cells, *end = grid_at(grid, 0, grid->rows); cell < end; cell++) {
        is_used[cell->fg] = is_used[cell->bg] = true;
    }
    is_used[GRID_DEFAULT] = false;
    // In a fade the palette has nothing near.
    bool suits = inks->palette.is_complete && !memcmp(cart, grid->rgb, 256 * sizeof *cart);
    for (uint32_t colour = 0; colour < grid->colour_count; colour++) {
        if (is_used[colour]) {
            uint16_t ink = ink_for(inks, grid->rgb[colour], suits && grid->is_blend[colour]);
            inks->of_colour[colour] = ink;
            inks->last_used[ink] = inks->frame;
        }
    }
    inks->of_colour[GRID_DEFAULT] = INK_DEFAULT;
}

// Two colours may have come to share an ink. A block then has no shape left; text is made legible.
static Cell settle(const Inks *inks, const Grid *grid, Cell inked, Cell original) {
    enum { BLACK = 0, WHITE = 7 };
    if (inked.bg == INK_DEFAULT) {
        return inked;
    }
    if ((inked.glyph & GLYPH_BLOCK) || inks->mode >= COLOURS_TRUE ||
        grid->rgb[original.fg] == grid->rgb[original.bg]) {
        return cell_blank(inked.bg);
    }
    bool is_dark =
        inked.bg == BLACK || (inked.bg != WHITE && rgb_brightness(grid->rgb[original.bg]) < 128);
    inked.fg = is_dark ? WHITE : BLACK;
    return inked;
}

void inks_apply(Inks *inks, Grid *grid, const uint32_t cart[256], Out *out) {
    inks->frame++;
    if (inks->has_changed) {
        memset(inks->changed, 0, sizeof inks->changed);
        inks->has_changed = false;
    }
    if (inks->mode == COLOURS_PALETTE &&
        palette_follow(&inks->palette, cart, grid, inks->has_true_colour, inks->changed, out)) {
        memcpy(inks->rgb, inks->palette.rgb, sizeof inks->palette.rgb);
        inks->has_changed = true;
    }
    choose_inks(inks, grid, cart);
    for (Cell *cell = grid->cells, *end = grid_at(grid, 0, grid->rows); cell < end; cell++) {
        Cell inked = {{cell->glyph, inks->of_colour[cell->fg], inks->of_colour[cell->bg]}};
        // As one test, since either half of it alone is a branch that no CPU predicts.
        bool has_merged = !((inked.fg ^ inked.bg) | (inked.glyph == ' '));
        *cell = UNLIKELY(has_merged) ? settle(inks, grid, inked, *cell) : inked;
    }
}
