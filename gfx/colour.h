// gfx/colour.h: comparing colours, which are 0xRRGGBB. A screen that cannot show the cart's palette
// needs the nearest that it has, so these weigh each channel roughly as the eye does.
#ifndef GFX_COLOUR_H
#define GFX_COLOUR_H

#include "kernel/base/base.h"

// From 0 to 255.
static inline int rgb_brightness(uint32_t rgb) {
    return (int)((rgb >> 16) * 77 + (rgb >> 8 & 255) * 150 + (rgb & 255) * 29) >> 8;
}

// The square of how far apart two colours look.
static inline int rgb_distance(uint32_t a, uint32_t b) {
    int red = (int)(a >> 16) - (int)(b >> 16);
    int green = (int)(a >> 8 & 255) - (int)(b >> 8 & 255);
    int blue = (int)(a & 255) - (int)(b & 255);
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

#endif
