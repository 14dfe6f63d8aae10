#include "gfx/render.h"

#include "gfx/typeface.h"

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
    for (size_t i = 0; i < COUNT_OF(renderer.overlays) && !cart_has_cells(cart); i++) {
        renderer.overlays[i] = canvas_take(arena, size.x, size.y);
    }
    return renderer;
}

static void take_pen(Painter *painter, const DrawList *list, uint32_t at) {
    Pen pen;
    memcpy(&pen, list->data + at, sizeof pen);
    painter->clip = pen.clip;
    if (painter->zoom) {
        painter->zoom->clip = pen.clip;
        painter->clip = zoom_to_layer(painter->zoom, pen.clip);
    }
    painter->pattern = pen.pattern;
    painter->remapped = pen.remapped;
    painter->remap = list->data + pen.remap;
}

static void paint_kind(const Painter *painter, const DrawList *list, const Draw *draw, Point at) {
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
        paint_warp(painter, draw->flags & DRAW_COPIED ? list->data : list->cart->image.data, &warp,
                   at);
        break;
    }
    case DRAW_MAP: {
        Map map = tiles_map(list->tiles, list->cart, draw->map.index);
        MapView view = {list->cart, map, map.cell_table, draw->map.time_ms,
                        draw->flags & DRAW_HIDDEN_TOO};
        paint_map(painter, &view, draw->map.layers, at);
        break;
    }
    case DRAW_TEXT: paint_text_draw(painter, list, draw, at); break;
    case DRAW_SPRITE:
        paint_pixels(painter, list->cart->image.data, &draw->source, at, draw->flags);
        break;
    case DRAW_PIXELS: paint_pixels(painter, list->data, &draw->source, at, draw->flags); break;
    case DRAW_LIGHT:
    case DRAW_DARKNESS:
    case DRAW_CELL:
    case DRAW_ART: ENSURE(false);
    }
}

// A tracked object moves by whole pixels, so that its parts never shift against each other.
ALWAYS_INLINE Point place_of(const DrawList *list, const Draw *draw, int32_t alpha) {
    if (draw->track == 0) {
        return draw->at;
    }
    Point shown = track_pixel(&list->motion.tracks[draw->track - 1], alpha);
    Point recorded = track_pixel(&list->motion.tracks[draw->track - 1], ALPHA_ONE);
    return (Point){draw->at.x + shown.x - recorded.x, draw->at.y + shown.y - recorded.y};
}

// In all but position, track and frame.
ALWAYS_INLINE bool are_alike(const Draw *a, const Draw *b) {
    return LIKELY(!memcmp(a, b, offsetof(Draw, track))) &&
           LIKELY(a->source.stride == b->source.stride) &&
           LIKELY(!memcmp(&a->source.width, &b->source.width, 2 * sizeof(int32_t)));
}

_Static_assert(offsetof(Draw, source) - offsetof(Draw, at) == offsetof(Blit, offset),
               "a Draw holds a Blit");

// These give the sprites from `first` on, for as long as they are alike and within the room.
static Blits still_sprites(const Draw *first, const Draw *end, Room room) {
    const Draw *draw = first;
    while (draw < end && are_alike(draw, first) && room_holds(room, draw->at)) {
        draw++;
    }
    return (Blits){(const Blit *)&first->at, (uint32_t)(draw - first), sizeof(Draw)};
}

static Blits sliding_sprites(const Draw *first, const Draw *end, Room room, const DrawList *list,
                             int32_t alpha, Blit *blits) {
    Blit *blit = blits;
    for (const Draw *draw = first; draw < end && are_alike(draw, first); draw++, blit++) {
        *blit = (Blit){place_of(list, draw, alpha), draw->source.offset};
        if (!room_holds(room, blit->at)) {
            break;
        }
    }
    return blits_of(blits, (uint32_t)(blit - blits));
}

// Returns how many it painted: none if the first needs clipping.
static __attribute__((noinline)) uint32_t paint_sprites(const Painter *painter,
                                                        const DrawList *list, const Draw *draw,
                                                        const Draw *end, Point camera,
                                                        int32_t alpha) {
    Room room = paint_room(painter, (Point){draw->source.width, draw->source.height});
    BlitStyle style =
        paint_style(painter, room, list->cart->image.data, &draw->source, draw->flags);
    style.origin = room.corner = (Point){room.corner.x + camera.x, room.corner.y + camera.y};
    end = end - draw < PAINT_BATCH ? end : draw + PAINT_BATCH;
    Blit moved[PAINT_BATCH];
    Blits blits = alpha == ALPHA_ONE || !list->motion.slides
                      ? still_sprites(draw, end, room)
                      : sliding_sprites(draw, end, room, list, alpha, moved);
    painter->path->copy(&style, blits);
    return blits.count;
}

static void paint_one(const Painter *pen, const DrawList *list, const Draw *draw, Point at,
                      TextHook text_hook, Lighting *lighting) {
    if (pen->zoom && pen->zoom->work_left < 0 && draw->kind != DRAW_DARKNESS) {
        return;
    }
    Painter painter = *pen;
    uint8_t silhouette[256];
    if (draw->flags & DRAW_SILHOUETTE) {
        memset(silhouette, draw->colour, COLOUR_NONE);
        silhouette[COLOUR_NONE] = COLOUR_NONE;
        painter.remap = silhouette;
        painter.remapped = UINT16_MAX;
    }
    painter.shades = draw->flags & DRAW_SHADES;
    if (draw->kind == DRAW_LIGHT || draw->kind == DRAW_DARKNESS) {
        lighting_note(lighting, &painter, list, draw, at);
    } else if (draw->kind >= DRAW_TEXT && text_hook.paint && !painter.zoom) {
        text_hook.paint(text_hook.user, &painter, list, draw, at);
    } else {
        paint_kind(&painter, list, draw, at);
    }
}

static void paint_run(Painter *painter, const DrawList *list, DrawRun run, int32_t alpha,
                      TextHook text_hook, Lighting *lighting) {
    Point camera = track_pixel(&list->motion.cameras[run.layer], alpha);
    take_pen(painter, list, run.pen);
    for (const Draw *draw = &list->draws[run.first], *end = &list->draws[run.end]; draw < end;) {
        uint32_t count = draw->kind == DRAW_SPRITE && !(draw->flags & DRAW_SILHOUETTE)
                             ? paint_sprites(painter, list, draw, end, camera, alpha)
                             : 0;
        if (!count) {
            Point at = place_of(list, draw, alpha);
            paint_one(painter, list, draw, (Point){at.x - camera.x, at.y - camera.y}, text_hook,
                      lighting);
        }
        draw += max_u32(count, 1);
    }
}

// The slice counts through the draws that show, from the back.
static void paint_slice(Canvas canvas, const BlitPath *path, const DrawList *list, int32_t alpha,
                        TextHook text_hook, Slice slice) {
    Painter painter = painter_plain(canvas, path);
    memset(canvas.pixels, slice.number ? COLOUR_NONE : list->background,
           (size_t)canvas.stride * canvas.height);
    Lighting lighting;
    lighting_begin(&lighting, list);
    LayerZoom zoom = {.work_left = DRAW_MAX_WORK};
    uint32_t passed = 0;
    for (uint32_t layer = list->lowest_layer; layer < LAYER_COUNT; layer++) {
        painter.zoom = NULL;
        int32_t factor = zoom_factor(list->motion.zooms[layer], alpha);
        if (factor != ZOOM_ONE && !cart_has_cells(list->cart)) {
            zoom = zoom_of(factor, list->screen, zoom.work_left);
            painter.zoom = &zoom;
        }
        for (uint32_t i = list->first[layer]; i < list->end[layer]; i++) {
            DrawRun run = list->runs[i];
            uint32_t length = run.layer == layer ? run.end - run.first : 0;
            uint32_t first = max_u32(slice.first, passed);
            uint32_t end = min_u32(slice.end, passed + length);
            if (first < end) {
                run.end = run.first + end - passed;
                run.first += first - passed;
                paint_run(&painter, list, run, alpha, text_hook, &lighting);
            }
            passed += length;
        }
        lighting_fall(&lighting, canvas, text_hook.darken, text_hook.user);
    }
}

void render_layers(Canvas canvas, const BlitPath *path, const DrawList *list, int32_t alpha,
                   TextHook text_hook) {
    paint_slice(canvas, path, list, alpha, text_hook, (Slice){0, 0, list->count});
}

// A heavy frame is shared by draws and not by bands of the screen, where every thread would have to
// go through every draw. Unless a draw reads what is beneath it, each thread paints its share on a
// clear overlay, and the overlays are then stacked in order.
typedef struct {
    Renderer *renderer;
    const DrawList *list;
    int32_t alpha;
    uint32_t shares;
} Shared;

static void paint_share(void *user, Slice slice) {
    const Shared *frame = user;
    const Renderer *renderer = frame->renderer;
    paint_slice(slice.number ? renderer->overlays[slice.number - 1] : renderer->canvas,
                renderer->path, frame->list, frame->alpha, (TextHook){0}, slice);
}

static void stack_rows(void *user, Slice slice) {
    const Shared *frame = user;
    const Renderer *renderer = frame->renderer;
    const Painter painter = painter_plain(renderer->canvas, renderer->path);
    for (const Canvas *overlay = renderer->overlays;
         overlay < renderer->overlays + frame->shares - 1; overlay++) {
        // A copy goes by columns, so a few rows at a time stay in the cache.
        for (int y = (int)slice.first, rows = 0; (rows = min_int((int)slice.end - y, 8));
             y += rows) {
            DrawSource part = {0, overlay->stride, overlay->width, rows};
            paint_pixels(&painter, canvas_at(overlay, 0, y), &part, (Point){0, y}, 0);
        }
    }
}

// Each thread would have a limit of its own on the work of zooming.
static bool zooms(const Motion *motion) {
    return memcmp(motion->zooms, (ZoomTrack[LAYER_COUNT]){0}, sizeof motion->zooms) != 0;
}

static void render_pixels(Renderer *renderer, const DrawList *list, int32_t alpha) {
    enum { CANVAS = 1, OVERLAYS = 2 };
    uint64_t work = list->work + (uint64_t)list->count * WORK_OF_A_DRAW;
    Shared frame = {renderer, list, alpha, jobs_slices(list->workers, work, LEAST_WORK_A_THREAD)};
    if (frame.shares == 1 || list->shades || zooms(&list->motion)) {
        render_layers(renderer->canvas, renderer->path, list, alpha, (TextHook){0});
        return;
    }
    const Job jobs[] = {
        {paint_share, list->count, frame.shares, 0, CANVAS | OVERLAYS},
        {stack_rows, (uint32_t)renderer->canvas.height, frame.shares, OVERLAYS, CANVAS},
    };
    jobs_run(list->workers, jobs, COUNT_OF(jobs), &frame);
}

void render_page(Renderer *renderer, const DrawList *list, int32_t alpha) {
    render_layers(renderer->page.colours, renderer->path, list, alpha,
                  (TextHook){page_type, &renderer->page, page_darken});
    page_finish(&renderer->page);
}

void render(Renderer *renderer, const DrawList *list, int32_t alpha) {
    if (cart_has_cells(list->cart)) {
        render_page(renderer, list, alpha);
        typeface_draw_page(&renderer->page, renderer->canvas);
    } else {
        render_pixels(renderer, list, alpha);
    }
}
