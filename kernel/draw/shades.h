// kernel/draw/shades.h: finding colours in a palette. The console cannot blend, so a darker or a
// tinted colour is the nearest one that the palette has. Colours are 0xRRGGBB.
#ifndef KERNEL_DRAW_SHADES_H
#define KERNEL_DRAW_SHADES_H

#include "kernel/base/base.h"

// The square of how far apart two colours look.
static inline int rgb_distance(uint32_t a, uint32_t b) {
    int red = (int)(a >> 16) - (int)(b >> 16);
    int green = (int)(a >> 8 & 255) - (int)(b >> 8 & 255);
    int blue = (int)(a & 255) - (int)(b & 255);
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

// `amount` is from 0, for all of `from`, to 256.
uint32_t rgb_blend(uint32_t from, uint32_t to, uint32_t amount);

// The entries of a palette that are in use.
typedef struct {
    const uint32_t *palette;
    uint32_t count;
    uint8_t indices[255];
} Swatches;

// Takes the first `packed_count`, and those after them that a cart has made other than black.
Swatches swatches_of(const uint32_t palette[256], uint32_t packed_count);

// Of several that are as near, `favourite` if it is one, and otherwise the first.
uint8_t swatches_nearest(const Swatches *swatches, uint32_t rgb, uint8_t favourite);

// For each colour in use, the nearest to its blend with `rgb`. The others stay as they are.
void swatches_shade(const Swatches *swatches, uint32_t rgb, uint32_t amount, uint8_t table[256]);

#endif
