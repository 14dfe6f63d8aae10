// term/output/inks.h: from a grid's colours to numbers that mean the same from frame to frame.
// An ink is the terminal's own colour number or, with true colour, a place in `rgb`.
#ifndef TERM_OUTPUT_INKS_H
#define TERM_OUTPUT_INKS_H

#include "term/output/out.h"
#include "term/traits.h"

enum { INK_DEFAULT = GRID_COLOURS, INK_COUNT };

typedef struct {
    Colours mode;
    uint32_t frame;
    uint32_t rgb[GRID_COLOURS];
    uint32_t last_used[GRID_COLOURS]; // A frame; zero for an ink that has no colour.
    uint16_t of_colour[GRID_COLOURS];
    // Inks that this frame gave another colour. What is on screen in them must be drawn again.
    bool has_changed;
    bool changed[INK_COUNT];
} Inks;

void inks_reset(Inks *inks, Colours mode);

// Turns the colours of every cell into inks. Palette changes go to `out`.
void inks_apply(Inks *inks, Grid *grid, Out *out);

// Sets one entry of the terminal's palette.
void inks_define(Out *out, uint32_t ink, uint32_t rgb);

#endif
