// tools/pack/data/raster.h: pictures before they have a palette. A Raster is one image in full
// colour and with alpha, as artists' files hold it, on which importers blend and cut. A Picture is
// what comes of that: the frames of a sprite, each pixel opaque or absent.
#ifndef TOOLS_PACK_DATA_RASTER_H
#define TOOLS_PACK_DATA_RASTER_H

#include "tools/pack/base/measures.h"
#include "tools/pack/base/report.h"
#include "tools/pack/data/palette.h"

enum { PICTURE_MAX_PIXELS = 16 * MIB, RASTER_MAX_COLOURS = 256 };

typedef uint32_t Argb; // 0xAARRGGBB, not premultiplied.

typedef struct {
    Point size;
    Argb *pixels;
    uint8_t *indices;    // Those that the pixels had in their file, or NULL. Freed with them.
    const Argb *colours; // The palette of an indexed file.
    int colour_count;
} Raster;

// Frames lie one after another. Character art has two pixels a cell: its fg and its bg.
typedef struct {
    int width;
    int height;
    int frames;
    Pixel *pixels;
    ArtCell *cells; // Of character art, with the colours left out.
} Picture;

static inline size_t picture_pixel_count(const Picture *picture) {
    return (size_t)picture->width * picture->height * picture->frames;
}

// Reports a picture that is empty or over the limits.
bool picture_size_check(Where where, Point size, int64_t frames);

// Both are transparent.
Raster raster_new(Point size);
Raster raster_new_indexed(Point size);

// One with indices if `model` has them.
Raster raster_new_like(Raster model, Point size);

static inline Argb *raster_at(Raster raster, int x, int y) {
    return &raster.pixels[(size_t)y * raster.size.x + x];
}

// Transparent outside.
static inline Argb raster_get(Raster raster, int x, int y) {
    return x >= 0 && y >= 0 && x < raster.size.x && y < raster.size.y ? *raster_at(raster, x, y)
                                                                      : 0;
}

// Some of its rows, in place.
Raster raster_rows(Raster raster, int first, int count);

// Gives a pixel the index, or also the colour, of one that `from` has.
static inline void raster_copy_index(Raster to, Point at, Raster from, Point source) {
    if (to.indices && from.indices) {
        to.indices[(size_t)at.y * to.size.x + at.x] =
            from.indices[(size_t)source.y * from.size.x + source.x];
    }
}

static inline void raster_copy(Raster to, Point at, Raster from, Point source) {
    *raster_at(to, at.x, at.y) = *raster_at(from, source.x, source.y);
    raster_copy_index(to, at, from, source);
}

// Swaps x and y. Takes the raster over.
Raster raster_transposed(Raster raster);

// A copy of `part`, stretched to `size` without smoothing.
Raster raster_sample(Raster raster, Box part, Point size);

// Takes the raster over. Alpha under 128 becomes transparent.
Picture raster_to_picture(Raster raster);

#endif
