// gfx/paint.h: draws one thing on a canvas, through a pen. Positions are on the screen, and may be
// far outside it.
#ifndef GFX_PAINT_H
#define GFX_PAINT_H

#include "gfx/blit/blit.h"
#include "gfx/canvas.h"
#include "gfx/zoom.h"
#include "kernel/cart/constants.h"
#include "kernel/draw/font.h"
#include "kernel/draw/list.h"

typedef struct {
    Canvas canvas;
    const BlitPath *path;
    Box clip; // Within the canvas, or with a zoom, within what that shows of the layer.
    uint16_t pattern;
    uint16_t remapped;
    const uint8_t *remap;
    bool shades;     // Shapes remap what is beneath them, and ignore their colour.
    LayerZoom *zoom; // Or NULL. With one, only paint_box and paint_pixels may touch the canvas.
} Painter;

Painter painter_plain(Canvas canvas, const BlitPath *path);

// For painting a box that lies within a zoomed painter's clip. Charges for it, changes it to its
// place on the screen, and gives the painter for that.
Painter painter_unzoomed(const Painter *painter, Box *box);

// The pattern as it falls on a box whose top left is (x, y).
Stencil paint_stencil(uint16_t pattern, int x, int y);

static inline bool paint_allows(const Painter *painter, int x, int y) {
    return painter->pattern >> (15 - (y & 3) * 4 - (x & 3)) & 1;
}

// The places, from `corner` on, where a picture of some size needs no clipping.
typedef struct {
    Point corner;
    uint32_t columns;
    uint32_t rows;
} Room;

// Where the clip is the screen's edge, it may spill into the margin. A pattern or a zoom leaves
// none.
static inline Room paint_room(const Painter *painter, Point size) {
    const Canvas *canvas = &painter->canvas;
    Box clip = painter->clip;
    if (box_is_empty(clip) || painter->pattern != PATTERN_SOLID || painter->zoom) {
        return (Room){0};
    }
    Box loose = {clip.left ? clip.left : -canvas->margin, clip.top ? clip.top : -canvas->margin,
                 clip.right + (clip.right == canvas->width ? canvas->margin : 0),
                 clip.bottom + (clip.bottom == canvas->height ? canvas->margin : 0)};
    return (Room){{loose.left, loose.top},
                  (uint32_t)max_int(box_size(loose).x - size.x + 1, 0),
                  (uint32_t)max_int(box_size(loose).y - size.y + 1, 0)};
}

static inline bool room_holds(Room room, Point at) {
    return LIKELY((uint32_t)(at.x - room.corner.x) < room.columns) &&
           LIKELY((uint32_t)(at.y - room.corner.y) < room.rows);
}

// How many copies are gathered for one call of a BlitPath.
enum { PAINT_BATCH = 64 };

// For whole copies of what is shaped like `source`, within the room, through all of the pen but its
// pattern. Their offsets count from `base`.
static inline BlitStyle paint_style(const Painter *painter, Room room, const uint8_t *base,
                                    const DrawSource *source, unsigned flips) {
    ptrdiff_t start = (flips & CT_FLIP_X ? source->width - 1 : 0) +
                      (flips & CT_FLIP_Y ? (ptrdiff_t)(source->height - 1) * source->stride : 0);
    return (BlitStyle){.to = canvas_at(&painter->canvas, room.corner.x, room.corner.y),
                       .origin = room.corner,
                       .from = base + start,
                       .to_stride = painter->canvas.stride,
                       .from_stride = flips & CT_FLIP_Y ? -source->stride : source->stride,
                       .size = {source->width, source->height},
                       .mirror = flips & CT_FLIP_X,
                       .remapped = painter->remapped,
                       .remap = painter->remap};
}

// These use their colour as it is.
void paint_box(const Painter *painter, Box box, uint8_t colour);
void paint_box_outline(const Painter *painter, Box box, uint8_t colour);
void paint_ellipse(const Painter *painter, Box box, bool outline, uint8_t colour);
void paint_triangle(const Painter *painter, const Point corners[3], bool outline, uint8_t colour);
void paint_glyph(const Painter *painter, const uint8_t *bits, Box cell, uint8_t colour);
void paint_text(const Painter *painter, const Font *font, Bytes line, Point at, uint8_t colour);
void paint_text_draw(const Painter *painter, const DrawList *list, const Draw *draw, Point at);

// If a line that is not empty starts with a code of ink.h, takes that and sets `colour`.
bool paint_take_ink(const Painter *painter, Bytes *line, uint8_t own, uint8_t *colour);

// These remap theirs. A source's offset counts from `base`.
void paint_warp(const Painter *painter, const uint8_t *base, const Warp *warp, Point at);
// A map as it is at one time.
typedef struct {
    const Cart *cart;
    Map map;
    const uint8_t *cells; // In place of the map's own table.
    uint32_t time_ms;
    bool shows_hidden;
} MapView;

void paint_map(const Painter *painter, const MapView *view, MapSpan layers, Point at);

// With its first cell at `at`, whatever its offset, parallax and pattern.
void paint_map_layer(const Painter *painter, const MapView *view, const MapLayer *layer, Point at);

// The same, through its pattern.
void paint_map_veiled(const Painter *painter, const MapView *view, const MapLayer *layer, Point at);

void paint_pixels(const Painter *painter, const uint8_t *base, const DrawSource *source, Point at,
                  unsigned flips);

#endif
