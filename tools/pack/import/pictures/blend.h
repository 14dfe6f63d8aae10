// tools/pack/import/pictures/blend.h: lays one pixel over another, rounding as Aseprite does.
#ifndef TOOLS_PACK_IMPORT_PICTURES_BLEND_H
#define TOOLS_PACK_IMPORT_PICTURES_BLEND_H

#include "tools/pack/data/raster.h"

// In the order of Aseprite's files.
typedef enum {
    BLEND_NORMAL,
    BLEND_MULTIPLY,
    BLEND_SCREEN,
    BLEND_OVERLAY,
    BLEND_DARKEN,
    BLEND_LIGHTEN,
    BLEND_DODGE,
    BLEND_BURN,
    BLEND_HARD_LIGHT,
    BLEND_SOFT_LIGHT,
    BLEND_DIFFERENCE,
    BLEND_EXCLUSION,
    BLEND_HUE,
    BLEND_SATURATION,
    BLEND_COLOUR,
    BLEND_LUMINOSITY,
    BLEND_ADDITION,
    BLEND_SUBTRACT,
    BLEND_DIVIDE,
    BLEND_MODES
} BlendMode;

// a * b / 255, rounded.
static inline int level_times(int a, int b) {
    int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

// Opacity is from 0 to 255.
Argb blend(BlendMode mode, Argb below, Argb above, int opacity);

#endif
