// tools/pack/raster.h: pictures in full colour, as artists' files hold them.
#ifndef TOOLS_PACK_RASTER_H
#define TOOLS_PACK_RASTER_H

#include "tools/pack/measures.h"
#include "tools/pack/palette.h"
#include "tools/pack/report.h"

enum { PICTURE_MAX_PIXELS = 16 * MIB };

typedef uint32_t Argb; // 0xAARRGGBB, not premultiplied.

typedef struct {
    Point size;
    Argb *pixels;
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

// A PNG, another kind that stb_image reads, or the first frame of an Aseprite file.
bool raster_decode(Where where, Bytes file, Raster *raster);
bool raster_load(const char *path, Raster *raster);

Raster raster_new(Point size); // Transparent.

static inline Argb *raster_at(Raster raster, int x, int y) {
    return &raster.pixels[(size_t)y * raster.size.x + x];
}

// Transparent outside.
static inline Argb raster_get(Raster raster, int x, int y) {
    return x >= 0 && y >= 0 && x < raster.size.x && y < raster.size.y ? *raster_at(raster, x, y)
                                                                      : 0;
}

// A copy of `part`, stretched to `size` without smoothing.
Raster raster_sample(Raster raster, Box part, Point size);

// Takes the raster over. Alpha under 128 becomes transparent.
Picture raster_to_picture(Raster raster);

#endif
