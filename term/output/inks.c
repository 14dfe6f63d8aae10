#include "term/output/inks.h"

// The first 16 have codes of two or three digits, and the rest need "38;5;" before theirs.
enum { SHORT_INKS = 16, TWO_DIGIT_INKS = 100, PALETTE_INKS = 256, NO_INK = UINT16_MAX };

void inks_reset(Inks *inks, Colours mode) {
    memset(inks, 0, sizeof *inks);
    inks->mode = mode;
}

void inks_define(Out *out, uint32_t ink, uint32_t rgb) {
    out_format(out, "\033]4;%u;rgb:%02x/%02x/%02x\033\\", ink, rgb >> 16, rgb >> 8 & 255,
               rgb & 255);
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

static uint32_t capacity_of(const Inks *inks) {
    return inks->mode == COLOURS_PALETTE ? PALETTE_INKS : GRID_COLOURS;
}

static uint16_t find(const Inks *inks, uint32_t rgb, uint16_t likely) {
    if (likely < GRID_COLOURS && inks->last_used[likely] && inks->rgb[likely] == rgb) {
        return likely;
    }
    for (uint32_t ink = 0; ink < capacity_of(inks); ink++) {
        if (inks->last_used[ink] && inks->rgb[ink] == rgb) {
            return (uint16_t)ink;
        }
    }
    return NO_INK;
}

// Of the inks that this frame does not use, one with the shortest code, and of those the stalest.
// One that was in use a moment ago is spared if possible: it will likely be back.
static uint16_t spare_ink(const Inks *inks, uint32_t least_age) {
    const uint32_t ends[] = {SHORT_INKS, TWO_DIGIT_INKS, capacity_of(inks)};
    uint32_t stalest = 0;
    for (uint32_t ink = 0, group = 0; group < COUNT_OF(ends); group++) {
        for (; ink < ends[group]; ink++) {
            stalest = inks->last_used[ink] < inks->last_used[stalest] ? ink : stalest;
        }
        if (!inks->last_used[stalest] || inks->frame - inks->last_used[stalest] >= least_age) {
            return (uint16_t)stalest;
        }
    }
    return inks->last_used[stalest] == inks->frame ? NO_INK : (uint16_t)stalest;
}

static uint16_t nearest_ink(const Inks *inks, uint32_t rgb) {
    uint32_t best = 0;
    for (uint32_t ink = 1; ink < capacity_of(inks); ink++) {
        best = rgb_distance(inks->rgb[ink], rgb) < rgb_distance(inks->rgb[best], rgb) ? ink : best;
    }
    return (uint16_t)best;
}

static uint16_t adopt(Inks *inks, uint32_t rgb, uint32_t cells, Out *out) {
    enum { MANY_CELLS = 64, A_WHILE_FRAMES = 120 };
    uint16_t ink = find(inks, rgb, NO_INK);
    if (ink != NO_INK) {
        return ink;
    }
    ink = spare_ink(inks, cells >= MANY_CELLS ? 1 : A_WHILE_FRAMES);
    if (ink == NO_INK) {
        return nearest_ink(inks, rgb);
    }
    inks->rgb[ink] = rgb;
    inks->last_used[ink] = inks->frame;
    inks->changed[ink] = inks->has_changed = true;
    if (inks->mode == COLOURS_PALETTE) {
        inks_define(out, ink, rgb);
    }
    return ink;
}

// When a colour with a long code has become far commoner than one with a short code, both give up
// their inks, to be dealt them again.
static void rebalance(Inks *inks, const Grid *grid, const uint32_t *counts) {
    uint32_t cells[PALETTE_INKS] = {0};
    for (uint32_t colour = 0; colour < grid->colour_count; colour++) {
        if (counts[colour] && inks->of_colour[colour] != NO_INK) {
            cells[inks->of_colour[colour]] += counts[colour];
        }
    }
    uint32_t rarest = 0;
    uint32_t commonest = SHORT_INKS;
    for (uint32_t ink = 0; ink < PALETTE_INKS; ink++) {
        rarest = ink < SHORT_INKS && cells[ink] < cells[rarest] ? ink : rarest;
        commonest = ink >= SHORT_INKS && cells[ink] > cells[commonest] ? ink : commonest;
    }
    if (cells[commonest] > 4 * cells[rarest] + 64) {
        inks->last_used[rarest] = inks->last_used[commonest] = 0;
        for (uint32_t colour = 0; colour < grid->colour_count; colour++) {
            uint16_t *ink = &inks->of_colour[colour];
            *ink = *ink == rarest || *ink == commonest ? NO_INK : *ink;
        }
    }
}

static void deal_inks(Inks *inks, const Grid *grid, const uint32_t *counts, Out *out) {
    for (uint32_t colour = 0; colour < grid->colour_count; colour++) {
        uint16_t *ink = &inks->of_colour[colour];
        if (counts[colour] && (*ink = find(inks, grid->rgb[colour], *ink)) != NO_INK) {
            inks->last_used[*ink] = inks->frame;
        }
    }
    if (inks->mode == COLOURS_PALETTE) {
        rebalance(inks, grid, counts);
    }
    for (;;) { // The commonest of those left goes first.
        uint32_t next = GRID_DEFAULT;
        for (uint32_t colour = 0; colour < grid->colour_count; colour++) {
            next =
                counts[colour] > counts[next] && inks->of_colour[colour] == NO_INK ? colour : next;
        }
        if (next == GRID_DEFAULT) {
            return;
        }
        inks->of_colour[next] = adopt(inks, grid->rgb[next], counts[next], out);
    }
}

// Neighbours are mostly alike, and adding to one counter again and again is slow. So they take
// turns at several.
static void count_colours(const Grid *grid, uint32_t *counts) {
    uint32_t turns[GRID_COLOURS][4];
    memset(turns, 0, grid->colour_count * sizeof *turns);
    const Cell *cell = grid->cells;
    const Cell *end = grid_at(grid, 0, grid->rows);
    for (; end - cell >= 2; cell += 2) {
        turns[cell[0].fg][0]++;
        turns[cell[0].bg][1]++;
        turns[cell[1].fg][2]++;
        turns[cell[1].bg][3]++;
    }
    if (cell < end) {
        turns[cell->fg][0]++;
        turns[cell->bg][1]++;
    }
    for (uint32_t colour = 0; colour < grid->colour_count; colour++) {
        counts[colour] = turns[colour][0] + turns[colour][1] + turns[colour][2] + turns[colour][3];
    }
    counts[GRID_DEFAULT] = 0;
}

static void choose_inks(Inks *inks, const Grid *grid, Out *out) {
    uint32_t counts[GRID_COLOURS];
    count_colours(grid, counts);
    for (uint32_t colour = 0; colour < grid->colour_count; colour++) {
        if (counts[colour] && inks->mode < COLOURS_TRUE) {
            inks->of_colour[colour] =
                inks->mode == COLOURS_256
                    ? nearest_of_256(grid->rgb[colour])
                    : nearest_of_16(grid->rgb[colour], inks->mode == COLOURS_16);
        }
    }
    if (inks->mode >= COLOURS_TRUE) {
        deal_inks(inks, grid, counts, out);
    }
    inks->of_colour[GRID_DEFAULT] = INK_DEFAULT;
}

// Two colours may have come to share an ink. A block then has no shape left; text is made legible.
static Cell settle(const Grid *grid, Cell inked, Cell original) {
    enum { BLACK = 0, WHITE = 7 };
    if (inked.bg == INK_DEFAULT) {
        return inked;
    }
    if ((inked.glyph & GLYPH_BLOCK) || grid->rgb[original.fg] == grid->rgb[original.bg]) {
        return cell_blank(inked.bg);
    }
    bool is_dark =
        inked.bg == BLACK || (inked.bg != WHITE && rgb_brightness(grid->rgb[original.bg]) < 128);
    inked.fg = is_dark ? WHITE : BLACK;
    return inked;
}

void inks_apply(Inks *inks, Grid *grid, Out *out) {
    inks->frame++;
    if (inks->has_changed) {
        memset(inks->changed, 0, sizeof inks->changed);
        inks->has_changed = false;
    }
    choose_inks(inks, grid, out);
    for (Cell *cell = grid->cells, *end = grid_at(grid, 0, grid->rows); cell < end; cell++) {
        Cell inked = {{cell->glyph, inks->of_colour[cell->fg], inks->of_colour[cell->bg]}};
        // As one test, since either half of it alone is a branch that no CPU predicts.
        bool has_merged = !((inked.fg ^ inked.bg) | (inked.glyph == ' '));
        *cell = UNLIKELY(has_merged) ? settle(grid, inked, *cell) : inked;
    }
}
