// gfx/canvas.h: a picture of palette indices, a byte a pixel. Colours are looked up only when it is
// shown. It has a margin all round, so that vector loops and sprites at the edge may overshoot
// rather than be clipped.
#ifndef GFX_CANVAS_H
#define GFX_CANVAS_H

#include "kernel/base/arena.h"
#include "kernel/base/geometry.h"

// Rows are padded, so that a vector which starts on a row's last pixel stays in that row.
enum { CANVAS_PADDING = 16 };

typedef struct {
    uint8_t *pixels;
    int width;
    int height;
    int stride;
    int margin; // Pixels all round that may be drawn on, and are never shown.
} Canvas;

// Check the arena afterwards.
static inline Canvas canvas_take(Arena *arena, int width, int height) {
    int stride = (width + 15) / 16 * 16 + CANVAS_PADDING;
    // One row's padding is the next one's left margin, and the rows at the ends need one too.
    ptrdiff_t above = (ptrdiff_t)stride * (CANVAS_PADDING + 1);
    uint8_t *all = arena_take(arena, "canvas", (uint64_t)stride * height + 2 * (uint64_t)above);
    return (Canvas){all ? all + above : NULL, width, height, stride, CANVAS_PADDING};
}

static inline uint8_t *canvas_at(const Canvas *canvas, int x, int y) {
    return canvas->pixels + (ptrdiff_t)y * canvas->stride + x;
}

static inline Box canvas_box(const Canvas *canvas) {
    return box_at(0, 0, canvas->width, canvas->height);
}

#endif
