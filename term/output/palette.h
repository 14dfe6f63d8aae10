// term/output/palette.h: what the terminal's 256 colours are set to.
//
// A terminal repaints its whole window when one of them changes, and xterm blanks it first. So they
// are set only when the cart has changed its own palette: to all of the cart's colours, then the
// console's, then blends for a reduced picture. Fades and animated colours never touch them.
#ifndef TERM_OUTPUT_PALETTE_H
#define TERM_OUTPUT_PALETTE_H

#include "term/device/out.h"

enum { PALETTE_ENTRIES = 256, PALETTE_NONE = UINT16_MAX };

// Zeroed, no entry has been set.
typedef struct {
    uint32_t rgb[PALETTE_ENTRIES];
    bool is_set[PALETTE_ENTRIES];
    uint32_t cart[256];    // The cart's palette, as last seen.
    uint32_t frames_to_go; // Until that counts as settled.
    bool is_complete;      // No more can be done for it.
} TermPalette;

// Call for each frame, with the cart's colours before any fade. If they keep changing and the
// terminal has another way to show them, `can_wait`, the entries stay until they settle. True when
// some were set, and those are then marked in `changed`.
bool palette_follow(TermPalette *palette, const uint32_t cart[256], const Grid *grid, bool can_wait,
                    bool changed[PALETTE_ENTRIES], Out *out);

uint16_t palette_entry_of(const TermPalette *palette, uint32_t rgb); // Or PALETTE_NONE.
uint16_t palette_nearest_entry(const TermPalette *palette, uint32_t rgb);

void palette_define(Out *out, uint32_t entry, uint32_t rgb);

#endif
