#include "gfx/render.h"

#include "gfx/cells/typeface.h"

Renderer renderer_take(Arena *arena, const Cart *cart) {
    Point size = {(int)cart->settings.width, (int)cart->settings.height};
    Renderer renderer = {.path = blit_best_path(), .unit = {1, 1}};
    if (cart_has_cells(cart)) {
        renderer.unit = (Point){CELL_WIDTH, CELL_HEIGHT};
        renderer.page = page_take(arena, size);
    }
    renderer.canvas = canvas_take(arena, size.x * renderer.unit.x, size.y * renderer.unit.y);
    return renderer;
}

static void take_pen(Painter *painter, const DrawList *list, uint32_t at) {
    Pen pen;
    memcpy(&pen, list->data + at, sizeof pen);
    painter->clip = pen.clip;
    painter->pattern = pen.pattern;
    painter->remapped = pen.remapped;
    painter->remap = list->data + pen.remap;
}

static __attribute__((noinline)) void paint_other(const Painter *painter, const DrawList *list,
                                                  const Draw *draw, Point at) {
    bool outline = draw->flags & DRAW_OUTLINE;
    switch ((DrawKind)draw->kind) {
    case DRAW_RECT:
        (outline ? paint_box_outline : paint_box)(
            painter, box_at(at.x, at.y, draw->size.x, draw->size.y), draw->colour);
        break;
    case DRAW_ELLIPSE:
        paint_ellipse(painter, box_at(at.x, at.y, draw->size.x, draw->size.y), outline,
                      draw->colour);
        break;
    case DRAW_TRIANGLE: {
        Point corners[3] = {at,
                            {at.x + draw->corners[0].x, at.y + draw->corners[0].y},
                            {at.x + draw->corners[1].x, at.y + draw->corners[1].y}};
        paint_triangle(painter, corners, outline, draw->colour);
        break;
    }
    case DRAW_WARP: {
        Warp warp;
        memcpy(&warp, list->data + draw->warp, sizeof warp);
        paint_warp(painter, list->cart->image.data, &warp, at);
        break;
    }
    case DRAW_MAP: {
        Map map = tiles_map(list->tiles, list->cart, draw->map.index);
        MapView view = {list->cart, map, map.cell_table, draw->map.time_ms,
                        draw->flags & DRAW_HIDDEN_TOO};
        paint_map(painter, &view, draw->map.layers, at);
        break;
    }
    case DRAW_TEXT: {
        Font font = font_in(list->cart, draw->text.font);
        paint_text(painter, &font, (Bytes){list->data + draw->text.offset, draw->text.size_bytes},
                   at, draw->colour);
        break;
    }
    case DRAW_SPRITE:
    case DRAW_PIXELS:
    case DRAW_CELL:
    case DRAW_ART: ENSURE(false);
    }
}

// A tracked object moves by whole pixels, so that its parts never shift against each other.
static Point shift_of(const DrawList *list, uint32_t track, Point camera, int32_t alpha) {
    if (track == 0) {
        return (Point){-camera.x, -camera.y};
    }
    Point shown = track_pixel(&list->motion.tracks[track - 1], alpha);
    Point recorded = track_pixel(&list->motion.tracks[track - 1], ALPHA_ONE);
    return (Point){shown.x - recorded.x - camera.x, shown.y - recorded.y - camera.y};
}

static void render_layer(Painter *painter, const DrawList *list, int layer, int32_t alpha,
                         Typist typist) {
    Point camera = track_pixel(&list->motion.cameras[layer], alpha);
    uint32_t pen = 0;
    const Draw *end = &list->draws[list->end[layer]];
    for (const Draw *draw = &list->draws[list->first[layer]]; draw < end; draw = draw_next(draw)) {
        if (draw->pen != pen) {
            pen = draw->pen;
            take_pen(painter, list, pen);
        }
        Point shift = shift_of(list, draw->track, camera, alpha);
        Point at = {draw->at.x + shift.x, draw->at.y + shift.y};
        if (draw->kind == DRAW_SPRITE || draw->kind == DRAW_PIXELS) {
            const uint8_t *base = draw->kind == DRAW_SPRITE ? list->cart->image.data : list->data;
            paint_pixels(painter, base, &draw->source, at, draw->flags);
        } else if (draw->kind >= DRAW_TEXT && typist.type) {
            typist.type(typist.user, painter, list, draw, at);
        } else {
            paint_other(painter, list, draw, at);
        }
    }
}

void render_layers(Canvas canvas, const BlitPath *path, const DrawList *list, int32_t alpha,
                   Typist typist) {
    Painter painter = painter_plain(canvas, path);
    memset(canvas.pixels, list->background, (size_t)canvas.stride * canvas.height);
    for (int layer = list->lowest_layer; layer < LAYER_COUNT; layer++) {
        render_layer(&painter, list, layer, alpha, typist);
    }
}

void render_page(Renderer *renderer, const DrawList *list, int32_t alpha) {
    render_layers(renderer->page.colours, renderer->path, list, alpha,
                  (Typist){page_type, &renderer->page});
    page_finish(&renderer->page);
}

void render(Renderer *renderer, const DrawList *list, int32_t alpha) {
    if (cart_has_cells(list->cart)) {
        render_page(renderer, list, alpha);
        typeface_draw_page(&renderer->page, renderer->canvas, renderer->path);
    } else {
        render_layers(renderer->canvas, renderer->path, list, alpha, (Typist){0});
    }
}
