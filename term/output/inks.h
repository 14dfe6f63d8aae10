// term/output/inks.h: from a grid's colours to numbers that mean the same from frame to frame.
// The first 256 inks are the terminal's own colour numbers. The others are sent as true colour.
#ifndef TERM_OUTPUT_INKS_H
#define TERM_OUTPUT_INKS_H

#include "term/device/traits.h"
#include "term/output/palette.h"

enum { INK_FIRST_TRUE = PALETTE_ENTRIES, INK_DEFAULT = INK_FIRST_TRUE + GRID_COLOURS, INK_COUNT };

typedef struct {
    Colours mode;
    bool has_true_colour;
    TermPalette palette;
    uint32_t frame;
    uint32_t rgb[INK_COUNT];       // Where the terminal chooses, the last colour that it stood for.
    uint32_t last_used[INK_COUNT]; // A frame; zero for a true ink that has no colour.
    uint16_t of_colour[GRID_COLOURS];
    // Inks that this frame gave another colour. What is on screen in them must be drawn again.
    bool has_changed;
    bool changed[INK_COUNT];
} Inks;

void inks_reset(Inks *inks, const Traits *traits);

// Turns the colours of every cell into inks. `cart` is the cart's palette before any fade. Changes
// to the terminal's palette go to `out`.
void inks_apply(Inks *inks, Grid *grid, const uint32_t cart[256], Out *out);

// About how many bytes it takes to select.
static inline int ink_bytes(uint16_t ink) {
    return ink < 16 || ink == INK_DEFAULT ? 5 : ink < INK_FIRST_TRUE ? 10 : 17;
}

#endif
