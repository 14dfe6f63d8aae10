// gfx/paint.h: draws one thing on a canvas, through a pen. Positions are on the screen, and may be
// far outside it.
#ifndef GFX_PAINT_H
#define GFX_PAINT_H

#include "gfx/blit/blit.h"
#include "gfx/canvas.h"
#include "kernel/draw/font.h"
#include "kernel/draw/list.h"
#include "kernel/host/constants.h"

typedef struct {
    Canvas canvas;
    const BlitPath *path;
    Box clip; // Within the canvas.
    uint16_t pattern;
    uint16_t remapped;
    const uint8_t *remap;
} Painter;

Painter painter_plain(Canvas canvas, const BlitPath *path);

// The pattern as it falls on a box whose top left is (x, y).
Stencil paint_stencil(uint16_t pattern, int x, int y);

static inline bool paint_allows(const Painter *painter, int x, int y) {
    return painter->pattern >> (15 - (y & 3) * 4 - (x & 3)) & 1;
}

// These use their colour as it is.
void paint_box(const Painter *painter, Box box, uint8_t colour);
void paint_box_outline(const Painter *painter, Box box, uint8_t colour);
void paint_ellipse(const Painter *painter, Box box, bool outline, uint8_t colour);
void paint_triangle(const Painter *painter, const Point corners[3], bool outline, uint8_t colour);
void paint_text(const Painter *painter, const Font *font, Bytes line, Point at, uint8_t colour);

// These remap theirs. A source's offset counts from `base`.
void paint_warp(const Painter *painter, const uint8_t *base, const Warp *warp, Point at);
void paint_map(const Painter *painter, const Cart *cart, const Map *map, Point at);

ALWAYS_INLINE void paint_pixels(const Painter *painter, const uint8_t *base, DrawSource source,
                                Point at, unsigned flips) {
    Box whole = box_at(at.x, at.y, source.width, source.height);
    Box box = box_overlap(whole, painter->clip);
    if (box_is_empty(box)) {
        return;
    }
    int column = flips & CT_FLIP_X ? whole.right - 1 - box.left : box.left - at.x;
    int row = flips & CT_FLIP_Y ? whole.bottom - 1 - box.top : box.top - at.y;
    Blit blit = {
        .to = canvas_at(&painter->canvas, box.left, box.top),
        .from = base + source.offset + (ptrdiff_t)row * source.stride + column,
        .to_stride = painter->canvas.stride,
        .from_stride = flips & CT_FLIP_Y ? -source.stride : source.stride,
        .width = box.right - box.left,
        .height = box.bottom - box.top,
        .mirror = flips & CT_FLIP_X,
        .remapped = painter->remapped,
        .remap = painter->remap,
    };
    Stencil stencil;
    if (UNLIKELY(painter->pattern != PATTERN_SOLID)) {
        stencil = paint_stencil(painter->pattern, box.left, box.top);
        blit.stencil = &stencil;
    }
    painter->path->copy(&blit);
}

#endif
