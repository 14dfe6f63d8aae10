// Sprites and text.
#include "gfx/paint.h"

#include "kernel/base/utf8.h"

// Gathers each of the source's rows once, for all the rows of the screen that show it.
static __attribute__((noinline)) void paint_zoomed(const Painter *painter, const uint8_t *base,
                                                   const DrawSource *source, Box whole,
                                                   unsigned flips) {
    enum { START = SPRITE_PADDING_BYTES };
    uint8_t row[START + SCREEN_MAX_WIDTH + SPRITE_PADDING_BYTES];
    const LayerZoom zoom = *painter->zoom;
    Box box = box_overlap(whole, painter->clip);
    Painter plain = painter_unzoomed(painter, &box);
    int width = box.right - box.left;
    for (int y = box.top, end = y; y < box.bottom && width > 0; y = end) {
        int line = zoom_sample(&zoom, zoom.middle.y, y);
        while (end < box.bottom && zoom_sample(&zoom, zoom.middle.y, end) == line) {
            end++;
        }
        line = flips & CT_FLIP_Y ? whole.bottom - 1 - line : line - whole.top;
        const uint8_t *from = base + source->offset + (ptrdiff_t)line * source->stride;
        for (int x = 0; x < width; x++) {
            int column = zoom_sample(&zoom, zoom.middle.x, box.left + x);
            row[START + x] =
                from[flips & CT_FLIP_X ? whole.right - 1 - column : column - whole.left];
        }
        memset(row + START + width, COLOUR_NONE, SPRITE_PADDING_BYTES);
        paint_pixels(&plain, row, &(DrawSource){START, 0, width, end - y}, (Point){box.left, y}, 0);
    }
}

void paint_pixels(const Painter *painter, const uint8_t *base, const DrawSource *source, Point at,
                  unsigned flips) {
    Box whole = box_at(at.x, at.y, source->width, source->height);
    Box box = box_overlap(whole, painter->clip);
    if (box_is_empty(box)) {
        return;
    }
    if (UNLIKELY(painter->zoom)) {
        paint_zoomed(painter, base, source, whole, flips);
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
    uint8_t row[START + ZOOM_MAX_OUT * SCREEN_MAX_WIDTH + SPRITE_PADDING_BYTES];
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

static void paint_zoomed_glyph(const Painter *painter, const uint8_t *bits, Box cell,
                               uint8_t colour) {
    Point size = box_size(cell);
    for (int y = 0; y < size.y; y++, bits += glyph_row_bytes(size.x)) {
        for (int x = 0; x < size.x; x++) {
            if (bits[x / 8] << x % 8 & 0x80) {
                paint_box(painter, box_at(cell.left + x, cell.top + y, 1, 1), colour);
            }
        }
    }
}

void paint_glyph(const Painter *painter, const uint8_t *bits, Box cell, uint8_t colour) {
    if (UNLIKELY(painter->zoom)) {
        paint_zoomed_glyph(painter, bits, cell, colour);
        return;
    }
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
