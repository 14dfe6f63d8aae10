// gfx/blocks.h: the characters that are shapes rather than letters.
// A block's mask has a bit for each part of its cell, two to a row, in reading order from bit 0.
#ifndef GFX_BLOCKS_H
#define GFX_BLOCKS_H

#include "kernel/base/base.h"

// Four rows. Halves and quadrants are octant masks too, and get their older characters.
uint32_t octant_codepoint(uint8_t mask);
uint32_t sextant_codepoint(uint8_t mask); // Three rows.

uint8_t octants_of_quadrants(unsigned mask);

// The mask of a half, a quadrant or the full block, or -1.
int quadrants_of_codepoint(uint32_t codepoint);

typedef enum { ARM_NONE, ARM_LIGHT, ARM_HEAVY, ARM_DOUBLE } Arm;

// The lines from the middle of a box-drawing character; all ARM_NONE for anything else.
typedef struct {
    Arm left, right, up, down;
} Arms;

Arms arms_of(uint32_t codepoint);

// For a terminal that has nothing else.
char ascii_for(uint32_t codepoint);

#endif
