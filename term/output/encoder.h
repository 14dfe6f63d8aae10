// term/output/encoder.h: the fewest bytes that turn what an ANSI terminal shows into a new grid.
// The encoder keeps a copy of the screen, the cursor and the colours as the terminal has them. It
// first scrolls what has only moved, and then writes the cells that still differ.
#ifndef TERM_OUTPUT_ENCODER_H
#define TERM_OUTPUT_ENCODER_H

#include "term/output/stale.h"

typedef struct {
    uint8_t bytes[UTF8_MAX];
    uint32_t size;
} Spelling;

typedef struct {
    Cell *shown;
    Stale stale;
    Point cursor; // x is negative when that is not known, and then y may be too.
    uint16_t fg;
    uint16_t bg;
    bool bold;
    int last_shift;
    Spelling blocks[256 + 64]; // Octants, then sextants.

    // For the frame at hand.
    const Grid *grid;
    const Inks *inks;
    Out *out;
} Encoder;

void encoder_init(Encoder *encoder, Arena *arena);

// Clears the screen, of the grid's size.
void encoder_clear(Encoder *encoder, const Grid *grid, Out *out);

// The grid's colours are inks, and afterwards it is what the terminal shows. Autowrap is off.
void encoder_draw(Encoder *encoder, const Grid *grid, const Inks *inks, const Traits *traits,
                  Out *out);

#endif
