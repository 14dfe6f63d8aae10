// gfx/canvas.h: a picture of palette indices.
#ifndef GFX_CANVAS_H
#define GFX_CANVAS_H

#include "kernel/base/arena.h"
#include "kernel/draw/geometry.h"

// Rows are padded, so that a vector which starts on a row's last pixel stays in that row.
enum { CANVAS_PADDING = 16 };

typedef struct {
    uint8_t *pixels;
    int width;
    int height;
    int stride;
} Canvas;

// Check the arena afterwards.
static inline Canvas canvas_take(Arena *arena, int width, int height) {
    int stride = (width + 15) / 16 * 16 + CANVAS_PADDING;
    return (Canvas){arena_take(arena, "canvas", (uint64_t)stride * height), width, height, stride};
}

static inline uint8_t *canvas_at(const Canvas *canvas, int x, int y) {
    return canvas->pixels + (ptrdiff_t)y * canvas->stride + x;
}

static inline Box canvas_box(const Canvas *canvas) {
    return box_at(0, 0, canvas->width, canvas->height);
}

#endif
