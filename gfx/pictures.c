// Sprites and text.
#include "gfx/paint.h"

#include "kernel/base/utf8.h"

void paint_pixels(const Painter *painter, const uint8_t *base, const DrawSource *source, Point at,
                  unsigned flips) {
    Box whole = box_at(at.x, at.y, source->width, source->height);
    Box box = box_overlap(whole, painter->clip);
    if (box_is_empty(box)) {
        return;
    }
    int column = flips & CT_FLIP_X ? whole.right - box.right : box.left - at.x;
    int row = flips & CT_FLIP_Y ? whole.bottom - box.bottom : box.top - at.y;
    DrawSource part = {0, source->stride, box_size(box).x, box_size(box).y};
    Blit blit = {{box.left, box.top}, source->offset + (uint32_t)(row * source->stride + column)};
    BlitStyle style = paint_style(painter, (Room){blit.at, 1, 1}, base, &part, flips);
    if (painter->pattern != PATTERN_SOLID) {
        style.has_stencil = true;
        style.stencil = paint_stencil(painter->pattern, box.left, box.top);
    }
    painter->path->copy(&style, blits_of(&blit, 1));
}

// Gathers each row, and leaves the pen to the usual path.
void paint_warp(const Painter *painter, const uint8_t *base, const Warp *warp, Point at) {
    enum { START = SPRITE_PADDING_BYTES };
    uint8_t row[START + SCREEN_MAX_WIDTH + SPRITE_PADDING_BYTES];
    const Warp w = *warp;
    const uint8_t *pixels = base + w.source.offset;
    Box box = box_overlap(box_at(at.x, at.y, w.size.x, w.size.y), painter->clip);
    if (box_is_empty(box)) {
        return;
    }
    int width = box.right - box.left;
    memset(row + START + width, COLOUR_NONE, SPRITE_PADDING_BYTES);
    for (int y = box.top; y < box.bottom; y++) {
        int64_t u = w.u + (box.left - at.x) * w.du_dx + (y - at.y) * w.du_dy;
        int64_t v = w.v + (box.left - at.x) * w.dv_dx + (y - at.y) * w.dv_dy;
        for (int x = 0; x < width; x++, u += w.du_dx, v += w.dv_dx) {
            uint32_t column = (uint32_t)(u >> 32);
            uint32_t line = (uint32_t)(v >> 32);
            bool inside = column < (uint32_t)w.source.width && line < (uint32_t)w.source.height;
            row[START + x] = inside ? pixels[line * w.source.stride + column] : COLOUR_NONE;
        }
        paint_pixels(painter, row, &(DrawSource){START, 0, width, 1}, (Point){box.left, y}, 0);
    }
}

void paint_glyph(const Painter *painter, const uint8_t *bits, Box cell, uint8_t colour) {
    Box box = box_overlap(cell, painter->clip);
    int stride = glyph_row_bytes(box_size(cell).x);
    for (int y = box.top; y < box.bottom && box.left < box.right; y++) {
        uint8_t *to = canvas_at(&painter->canvas, 0, y);
        const uint8_t *row = bits + (ptrdiff_t)(y - cell.top) * stride;
        for (int x = box.left; x < box.right; x++) {
            unsigned column = (unsigned)(x - cell.left);
            bool ink = (row[column / 8] << column % 8 & 0x80) && paint_allows(painter, x, y);
            to[x] = ink ? colour : to[x];
        }
    }
}
