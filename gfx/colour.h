// gfx/colour.h: comparing colours, which are 0xRRGGBB. A screen that cannot show the cart's palette
// needs the nearest that it has, so these weigh each channel roughly as the eye does.
#ifndef GFX_COLOUR_H
#define GFX_COLOUR_H

#include "kernel/draw/shades.h"

// From 0 to 255.
static inline int rgb_brightness(uint32_t rgb) {
    return (int)((rgb >> 16) * 77 + (rgb >> 8 & 255) * 150 + (rgb & 255) * 29) >> 8;
}

#endif
