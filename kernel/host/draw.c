// Host calls that draw shapes and sprites.
#include "kernel/draw/warp.h"
#include "kernel/host/drawing.h"

enum { WARP_BYTES = 40, FLIPS = CT_FLIP_X | CT_FLIP_Y };

// Shapes have many corners, and are too few for inlining this to pay.
static __attribute__((noinline)) Point point_of(float x, float y) {
    return to_point(x, y);
}

HANDLER(clear) {
    draw_clear(&console->list, colour_index(console, a->colour));
}

HANDLER(point) {
    add_coloured(console, DRAW_RECT, point_of(a->x, a->y), FILL, (Point){1, 1}, a->colour, 0);
}

#define BOX_HANDLER(name, kind, rate, flags)                                                     \
    HANDLER(name) {                                                                              \
        add_coloured(console, kind, point_of(a->x, a->y), rate, point_of(a->w, a->h), a->colour, \
                     flags);                                                                     \
    }
BOX_HANDLER(rect, DRAW_RECT, FILL, 0)
BOX_HANDLER(rect_outline, DRAW_RECT, FILL, DRAW_OUTLINE)
BOX_HANDLER(ellipse, DRAW_ELLIPSE, SHAPE, 0)
BOX_HANDLER(ellipse_outline, DRAW_ELLIPSE, SHAPE, DRAW_OUTLINE)

static void add_circle(Console *console, Point centre, int radius, int colour, uint16_t flags) {
    add_coloured(console, DRAW_ELLIPSE, (Point){centre.x - radius, centre.y - radius}, SHAPE,
                 (Point){2 * radius + 1, 2 * radius + 1}, colour, flags);
}

HANDLER(circle) {
    add_circle(console, point_of(a->x, a->y), to_pixel(a->radius), a->colour, 0);
}

HANDLER(circle_outline) {
    add_circle(console, point_of(a->x, a->y), to_pixel(a->radius), a->colour, DRAW_OUTLINE);
}

static int extent(int a, int b, int c) {
    return max_int(a, max_int(b, c)) - min_int(a, min_int(b, c)) + 1;
}

static void add_triangle(Console *console, Point p, Point q, Point r, int colour, uint16_t flags) {
    Point size = {extent(p.x, q.x, r.x), extent(p.y, q.y, r.y)};
    Draw *draw = add_coloured(console, DRAW_TRIANGLE, p, SHAPE, size, colour, flags);
    if (draw) {
        draw->corners[0] = (Point){q.x - p.x, q.y - p.y};
        draw->corners[1] = (Point){r.x - p.x, r.y - p.y};
    }
}

HANDLER(line) {
    Point end = point_of(a->x1, a->y1);
    add_triangle(console, point_of(a->x0, a->y0), end, end, a->colour, DRAW_OUTLINE);
}

#define TRIANGLE_HANDLER(name, flags)                                         \
    HANDLER(name) {                                                           \
        add_triangle(console, point_of(a->x0, a->y0), point_of(a->x1, a->y1), \
                     point_of(a->x2, a->y2), a->colour, flags);               \
    }
TRIANGLE_HANDLER(triangle, 0)
TRIANGLE_HANDLER(triangle_outline, DRAW_OUTLINE)

// `part` lies within the frame.
static DrawSource source_of(const Console *console, const Sprite *sprite, int frame, Box part) {
    const uint8_t *first =
        sprite_frame(sprite, frame) + (size_t)part.top * sprite->width + part.left;
    return (DrawSource){(uint32_t)(first - console->cart->image.data), sprite->width,
                        part.right - part.left, part.bottom - part.top};
}

static void add_blit(Console *console, DrawKind kind, DrawSource source, Point at, int flags) {
    Draw *draw =
        add(console, kind, at, blit_rate(&console->list), (Point){source.width, source.height});
    if (draw) {
        draw->flags = (uint16_t)(flags & FLIPS);
        draw->source = source;
    }
}

static __attribute__((noinline)) void add_any_sprite(Console *console, const Args_sprite *a) {
    const CachedSprite *sprite =
        sprite_cache_find(&console->kit.sprites, &console->list, a->sprite);
    uint32_t work = cached_sprite_work(sprite, &console->list);
    if (!sprite->frames) {
        host_find_asset(console, a->sprite, ASSET_SPRITE, "sprite"); // For its warning.
    } else if (draw_prepare(&console->list, work)) {
        vm_charge(&console->vm, work);
        cached_sprite_append(sprite, &console->list, frame_wrap(a->frame, sprite->frames),
                             point_of(a->x, a->y), a->flags & FLIPS, work);
    }
}

// With the rare cases apart, the usual one calls nothing and saves no registers.
HANDLER(sprite) {
    DrawList *list = &console->list;
    const CachedSprite *sprite = sprite_cache_place(&console->kit.sprites, a->sprite);
    uint32_t work = cached_sprite_work(sprite, list);
    Point at;
    if (UNLIKELY(!floor_near(a->x, a->y, COORD_LIMIT, &at)) || UNLIKELY(sprite->id != a->sprite) ||
        UNLIKELY((uint32_t)a->frame >= sprite->frames) || !draw_can_append(list, work)) {
        add_any_sprite(console, a);
        return;
    }
    vm_charge(&console->vm, work);
    cached_sprite_append(sprite, list, (uint32_t)a->frame, at, a->flags & FLIPS, work);
}

static Box asked_box(int left, int top, int width, int height) {
    return box_at(clamp_int(left, -COORD_LIMIT, COORD_LIMIT),
                  clamp_int(top, -COORD_LIMIT, COORD_LIMIT), clamp_int(width, 0, COORD_LIMIT),
                  clamp_int(height, 0, COORD_LIMIT));
}

// Whatever of the rectangle lies outside the frame is transparent.
HANDLER(sprite_part) {
    Sprite sprite;
    host_find_sprite(console, a->sprite, "sprite_part", &sprite);
    Box asked = asked_box(a->left, a->top, a->w, a->h);
    Box part = box_overlap(asked, box_at(0, 0, sprite.width, sprite.height));
    if (box_is_empty(part)) {
        return;
    }
    Point at = point_of(a->x, a->y);
    at.x += a->flags & CT_FLIP_X ? asked.right - part.right : part.left - asked.left;
    at.y += a->flags & CT_FLIP_Y ? asked.bottom - part.bottom : part.top - asked.top;
    add_blit(console, DRAW_SPRITE, source_of(console, &sprite, a->frame, part), at, a->flags);
}

// `whole` is what the CtWarp at `in` takes a part of.
static void add_warp(Console *console, DrawSource whole, const uint8_t *in, Point at,
                     uint16_t flags) {
    Box asked = asked_box(get_i32(in), get_i32(in + 4), get_i32(in + 8), get_i32(in + 12));
    Box part = box_overlap(asked, box_at(0, 0, whole.width, whole.height));
    if (box_is_empty(part)) {
        return;
    }
    WarpDesc desc = {(double)get_f32(in + 16) - (part.left - asked.left),
                     (double)get_f32(in + 20) - (part.top - asked.top),
                     get_f32(in + 24),
                     get_f32(in + 28),
                     get_f32(in + 32),
                     get_f32(in + 36)};
    Warp warp = {.source = {whole.offset + (uint32_t)(part.top * whole.stride + part.left),
                            whole.stride, box_size(part).x, box_size(part).y}};
    Point corner;
    uint32_t stored =
        warp_plan(&warp, &desc, &corner) ? draw_store(&console->list, &warp, sizeof warp) : 0;
    if (stored) {
        Draw *draw =
            add(console, DRAW_WARP, (Point){at.x + corner.x, at.y + corner.y}, WARP, warp.size);
        if (draw) {
            draw->flags = flags;
            draw->warp = stored;
        }
    }
}

HANDLER(sprite_warp) {
    const uint8_t *in = vm_bytes(&console->vm, a->warp, WARP_BYTES);
    Sprite sprite;
    if (in && host_find_sprite(console, a->sprite, "sprite_warp", &sprite)) {
        Box frame = box_at(0, 0, sprite.width, sprite.height);
        add_warp(console, source_of(console, &sprite, a->frame, frame), in, point_of(a->x, a->y),
                 0);
    }
}

// Copies the cart's pixels into the list's data. The offset is zero if there are none to draw.
static DrawSource copy_pixels(Console *console, uint32_t address, int w, int h) {
    uint64_t size_bytes = (uint64_t)w * (uint64_t)h;
    const uint8_t *pixels = w > 0 && h > 0 ? vm_bytes(&console->vm, address, size_bytes) : NULL;
    if (!pixels) {
        return (DrawSource){0};
    }
    vm_charge(&console->vm, size_bytes / VM_BYTES_PER_INSTRUCTION);
    return (DrawSource){draw_store(&console->list, pixels, size_bytes), w, w, h};
}

HANDLER(pixels) {
    DrawSource source = copy_pixels(console, a->pixels, a->w, a->h);
    if (source.offset) {
        add_blit(console, DRAW_PIXELS, source, point_of(a->x, a->y), 0);
    }
}

HANDLER(pixels_warp) {
    const uint8_t *in = vm_bytes(&console->vm, a->warp, WARP_BYTES);
    DrawSource source = in ? copy_pixels(console, a->pixels, a->w, a->h) : (DrawSource){0};
    if (source.offset) {
        add_warp(console, source, in, point_of(a->x, a->y), DRAW_COPIED);
    }
}

HANDLER(cell) {
    const DrawList *list = &console->list;
    if (!cart_has_cells(console->cart)) {
        console_warn(console, WARN_MODE,
                     "ct_cell draws nothing on a screen of pixels. Use ct_text, "
                     "or set `mode = cells` under [screen] in cart.ini.");
        return;
    }
    Point at = {clamp_int(a->x, -COORD_LIMIT, COORD_LIMIT),
                clamp_int(a->y, -COORD_LIMIT, COORD_LIMIT)};
    Draw *draw = add(console, DRAW_CELL, at, FILL, (Point){1, 1});
    if (draw) {
        draw->colour = list->remap[(uint8_t)a->fg];
        draw->flags = list->bold ? DRAW_BOLD : 0;
        draw->cell.codepoint = a->codepoint;
        draw->cell.bg = list->remap[(uint8_t)a->bg];
    }
}
