// gfx/scanout.h: from canvases to the rows of a screen's own memory: scaled by whole numbers,
// turned, and in its pixel format.
#ifndef GFX_SCANOUT_H
#define GFX_SCANOUT_H

#include "gfx/canvas.h"

enum { SCANOUT_MAX_SIDE = 8192, SCANOUT_MAX_PLANES = 4 };

typedef struct {
    uint32_t offset;
    uint32_t bits;
} Channel;

typedef struct {
    uint8_t *pixels;
    Point size; // As it lies in memory.
    size_t stride;
    int pixel_bytes; // 2, 3 or 4.
    Channel red, green, blue, alpha;
} Surface;

typedef struct {
    Surface surface;
    int turns; // Quarters, clockwise.
    uint8_t *row;
    uint64_t *digests; // Of what each row shows. A screen's memory is too slow to read back.
    bool is_stale;     // Set this when someone else has drawn there.
} Scanout;

// Each of its pixels is shown `scale` times. Or, where that is 1, only one in `skip` is shown.
typedef struct {
    int scale;
    int skip;
} Zoom;

// The top left of a canvas, somewhere on the screen as the player sees it.
typedef struct {
    const Canvas *canvas;
    Point size;
    const uint32_t *rgb;
    int colour_count;
    Zoom zoom;
    Point at;
} Plane;

// Check the arena afterwards.
Scanout scanout_take(Arena *arena, Surface surface, int turns);

// The screen's size as the player sees it.
Point scanout_room(const Scanout *scanout);

// The largest at which `size` fits.
Zoom zoom_to_fit(Point room, Point size);
Point zoomed(Point size, Zoom zoom);

// Later planes are in front, and the rest is black. Writes only the rows that have changed.
void scanout_show(Scanout *scanout, const Plane *planes, int count);

// The same for one picture of 0xRRGGBB, at the top left.
void scanout_show_rgb(Scanout *scanout, const uint32_t *rgb, Point size, int scale);

#endif
