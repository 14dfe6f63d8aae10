#include "gfx/render.h"

#include "gfx/cells/typeface.h"

// In the units of a list's work, which are about a nanosecond.
enum { WORK_OF_A_DRAW = 8, LEAST_WORK_A_THREAD = 200000 };

Renderer renderer_take(Arena *arena, const Cart *cart) {
    Point size = {(int)cart->settings.width, (int)cart->settings.height};
    Renderer renderer = {.path = blit_best_path(), .unit = {1, 1}};
    if (cart_has_cells(cart)) {
        renderer.unit = (Point){CELL_WIDTH, CELL_HEIGHT};
        renderer.page = page_take(arena, size);
    }
    renderer.canvas = canvas_take(arena, size.x * renderer.unit.x, size.y * renderer.unit.y);
    for (size_t i = 0; i < COUNT_OF(renderer.sheets) && !cart_has_cells(cart); i++) {
        renderer.sheets[i] = canvas_take(arena, size.x, size.y);
    }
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
ALWAYS_INLINE Point shift_of(const DrawList *list, uint32_t track, Point camera, int32_t alpha) {
    if (track == 0) {
        return (Point){-camera.x, -camera.y};
    }
    Point shown = track_pixel(&list->motion.tracks[track - 1], alpha);
    Point recorded = track_pixel(&list->motion.tracks[track - 1], ALPHA_ONE);
    return (Point){shown.x - recorded.x - camera.x, shown.y - recorded.y - camera.y};
}

// Paints sprites for as long as they follow each other with one pen, and returns the next draw.
ALWAYS_INLINE const Draw *paint_sprites(const Painter *painter, const DrawList *list,
                                        const Draw *draw, const Draw *end, Point camera,
                                        int32_t alpha, bool is_remapped) {
    const Box loose = paint_loose_clip(painter);
    const Canvas canvas = painter->canvas;
    const BlitPath *path = painter->path;
    const uint8_t *image = list->cart->image.data;
    const uint32_t pen = draw->pen;
    Effects effects = {.remap = painter->remap, .remapped = painter->remapped};
    do {
        Point shift = shift_of(list, draw->track, camera, alpha);
        Point at = {draw->at.x + shift.x, draw->at.y + shift.y};
        Point size = {draw->source.width, draw->source.height};
        int room = (at.x - loose.left) | (at.y - loose.top) | (loose.right - at.x - size.x) |
                   (loose.bottom - at.y - size.y);
        if (UNLIKELY(room < 0 || (draw->flags & CT_FLIP_Y))) {
            paint_pixels(painter, image, &draw->source, at, draw->flags);
        } else {
            bool mirror = draw->flags & CT_FLIP_X;
            Target to = {canvas_at(&canvas, at.x, at.y), canvas.stride};
            Source from = {image + draw->source.offset + (mirror ? size.x - 1 : 0),
                           draw->source.stride};
            if (is_remapped) {
                effects.mirror = mirror;
                path->copy_with(to, from, size, &effects);
            } else {
                blit_copy(path, size.x, mirror)(to, from, size);
            }
        }
        draw = draw_next(draw);
    } while (draw < end && draw->kind == DRAW_SPRITE && draw->pen == pen);
    return draw;
}

// Those of the layer's draws that lie from `first` up to `limit` in the list.
static void render_layer(Painter *painter, const DrawList *list, int layer, uint32_t first,
                         uint32_t limit, int32_t alpha, Typist typist) {
    Point camera = track_pixel(&list->motion.cameras[layer], alpha);
    uint32_t pen = 0;
    const Draw *draw = &list->draws[list->first[layer]];
    while (draw < &list->draws[first]) {
        draw = draw_next(draw);
    }
    for (const Draw *end = &list->draws[limit]; draw < end;) {
        if (draw->pen != pen) {
            pen = draw->pen;
            take_pen(painter, list, pen);
        }
        if (draw->kind == DRAW_SPRITE) {
            draw = painter->remapped
                       ? paint_sprites(painter, list, draw, end, camera, alpha, true)
                       : paint_sprites(painter, list, draw, end, camera, alpha, false);
            continue;
        }
        Point shift = shift_of(list, draw->track, camera, alpha);
        Point at = {draw->at.x + shift.x, draw->at.y + shift.y};
        if (draw->kind == DRAW_PIXELS) {
            paint_pixels(painter, list->data, &draw->source, at, draw->flags);
        } else if (draw->kind >= DRAW_TEXT && typist.type) {
            typist.type(typist.user, painter, list, draw, at);
        } else {
            paint_other(painter, list, draw, at);
        }
        draw = draw_next(draw);
    }
}

void render_layers(Canvas canvas, const BlitPath *path, const DrawList *list, int32_t alpha,
                   Typist typist) {
    Painter painter = painter_plain(canvas, path);
    memset(canvas.pixels, list->background, (size_t)canvas.stride * canvas.height);
    for (int layer = list->lowest_layer; layer < LAYER_COUNT; layer++) {
        render_layer(&painter, list, layer, list->first[layer], list->end[layer], alpha, typist);
    }
}

// A heavy frame is shared by draws and not by bands of the screen, where every thread would have to
// go through every draw. No draw reads what is beneath it, so each thread paints its share on a
// clear sheet, and the sheets are then stacked in order.
typedef struct {
    Renderer *renderer;
    const DrawList *list;
    int32_t alpha;
    uint32_t shares;
} Shared;

static uint32_t layer_length(const DrawList *list, int layer) {
    return list->end[layer] - list->first[layer];
}

// The slice counts through the layers, one after another.
static void paint_share(void *user, Slice slice) {
    const Shared *frame = user;
    const DrawList *list = frame->list;
    const Renderer *renderer = frame->renderer;
    Canvas canvas = slice.number ? renderer->sheets[slice.number - 1] : renderer->canvas;
    Painter painter = painter_plain(canvas, renderer->path);
    memset(canvas.pixels, slice.number ? COLOUR_NONE : list->background,
           (size_t)canvas.stride * canvas.height);
    uint32_t passed = 0;
    for (int layer = list->lowest_layer; layer < LAYER_COUNT; layer++) {
        uint32_t first = max_u32(slice.first, passed);
        uint32_t end = min_u32(slice.end, passed + layer_length(list, layer));
        if (first < end) {
            render_layer(&painter, list, layer, list->first[layer] + first - passed,
                         list->first[layer] + end - passed, frame->alpha, (Typist){0});
        }
        passed += layer_length(list, layer);
    }
}

static void stack_rows(void *user, Slice slice) {
    const Shared *frame = user;
    const Renderer *renderer = frame->renderer;
    const Canvas *canvas = &renderer->canvas;
    BlitCopy *copy = blit_copy(renderer->path, canvas->width, false);
    for (const Canvas *sheet = renderer->sheets; sheet < renderer->sheets + frame->shares - 1;
         sheet++) {
        // A copy goes by columns, so a few rows at a time stay in the cache.
        for (int y = (int)slice.first, rows = 0; (rows = min_int((int)slice.end - y, 8));
             y += rows) {
            copy((Target){canvas_at(canvas, 0, y), canvas->stride},
                 (Source){canvas_at(sheet, 0, y), sheet->stride}, (Point){canvas->width, rows});
        }
    }
}

static void render_pixels(Renderer *renderer, const DrawList *list, int32_t alpha) {
    enum { CANVAS = 1, SHEETS = 2 };
    uint64_t work = list->work + (uint64_t)list->count * WORK_OF_A_DRAW;
    Shared frame = {renderer, list, alpha, jobs_slices(list->workers, work, LEAST_WORK_A_THREAD)};
    if (frame.shares == 1) {
        render_layers(renderer->canvas, renderer->path, list, alpha, (Typist){0});
        return;
    }
    uint32_t length = 0;
    for (int layer = list->lowest_layer; layer < LAYER_COUNT; layer++) {
        length += layer_length(list, layer);
    }
    const Job jobs[] = {
        {paint_share, length, frame.shares, 0, CANVAS | SHEETS},
        {stack_rows, (uint32_t)renderer->canvas.height, frame.shares, SHEETS, CANVAS},
    };
    jobs_run(list->workers, jobs, COUNT_OF(jobs), &frame);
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
        render_pixels(renderer, list, alpha);
    }
}
