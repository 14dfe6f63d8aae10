#include "kernel/draw/list.h"

#include "kernel/base/hash.h"
#include "kernel/cart/constants.h"
#include "kernel/draw/font.h"
#include "kernel/draw/shades.h"

enum { DATA_BASE_BYTES = 2 * MIB, DATA_BYTES_PER_DRAW = 128, DATA_ALIGN = 8 };

void draw_list_init(DrawList *list, const Cart *cart, const TileEdits *tiles, Arena *arena) {
    const Settings *settings = &cart->settings;
    *list = (DrawList){
        .cart = cart,
        .tiles = tiles,
        .screen = {(int32_t)settings->width, (int32_t)settings->height},
        .capacity = settings->draws,
        .data_capacity = DATA_BASE_BYTES + settings->draws * DATA_BYTES_PER_DRAW,
    };
    list->draws = ARENA_ARRAY(arena, "draws", Draw, list->capacity);
    list->runs = ARENA_ARRAY(arena, "draws", DrawRun, list->capacity);
    list->data = arena_take(arena, "draw data", list->data_capacity + SPRITE_PADDING_BYTES);
    motion_init(&list->motion, arena, settings->draws, settings->snap);
    draw_list_reset_palette(list);
}

void draw_list_reset_palette(DrawList *list) {
    Bytes palette = list->cart->palette;
    memset(list->palette, 0, sizeof list->palette);
    for (uint32_t i = 0; i < palette.size; i++) {
        list->palette[i / 3] = list->palette[i / 3] << 8 | palette.data[i];
    }
}

void draw_list_begin(DrawList *list) {
    list->count = list->run_count = 0;
    list->data_used = SPRITE_PADDING_BYTES;
    list->work = 0;
    list->dropped = DROPPED_NOTHING;
    memset(list->first, 0, sizeof list->first);
    memset(list->end, 0, sizeof list->end);
    list->run_limit = 0;
    list->lowest_layer = 0;
    list->background = 0;
    list->fade_colour = 0;
    list->fade = 0;
    list->shades = false;
    list->lights_in_view = 0;
    list->layer = 0;
    list->track = list->left_out = 0;
    list->font = cart_has_cells(list->cart) ? FONT_OF_CELLS : CT_FONT_SMALL;
    list->bold = false;
    list->text_outline = list->text_shadow = COLOUR_NONE;
    draw_reset_pen(list);
    motion_begin(&list->motion);
}

static void end_run(DrawList *list) {
    if (list->run_limit && draw_is_for_viewer(list)) {
        list->runs[list->run_count - 1].end = list->count;
    }
    list->run_limit = 0;
}

static void pen_changed(DrawList *list) {
    end_run(list);
    list->pen_at = 0;
}

void draw_list_end(DrawList *list) {
    draw_set_view(list, 0);
    end_run(list);
    motion_end(&list->motion);
}

void draw_list_colours(const DrawList *list, uint32_t rgb[256]) {
    uint32_t target = list->palette[list->fade_colour];
    for (int i = 0; i < 256; i++) {
        rgb[i] = rgb_blend(list->palette[i], target, list->fade);
    }
}

uint64_t draw_list_digest(const DrawList *list) {
    return draw_list_hash(list) + list->tiles->revision;
}

uint64_t draw_list_hash(const DrawList *list) {
    const Motion *motion = &list->motion;
    uint64_t digest = (uint64_t)list->fade << 24 | (uint32_t)list->fade_colour << 16 |
                      (uint32_t)list->background << 8 | list->lowest_layer;
    digest = hash_bytes(list->draws, list->count * sizeof(Draw), digest);
    digest = hash_bytes(list->runs, list->run_count * sizeof(DrawRun), digest);
    digest = hash_bytes(list->data, list->data_used, digest);
    digest = hash_bytes(list->first, sizeof list->first, digest);
    digest = hash_bytes(list->end, sizeof list->end, digest);
    digest = hash_bytes(list->palette, sizeof list->palette, digest);
    digest = hash_bytes(motion->cameras, sizeof motion->cameras, digest);
    digest = hash_bytes(motion->zooms, sizeof motion->zooms, digest);
    return hash_bytes(motion->tracks, motion->count * sizeof(Track), digest);
}

void draw_set_layer(DrawList *list, int layer) {
    end_run(list);
    list->layer = layer;
    list->track = 0;
}

void draw_set_view(DrawList *list, uint32_t views_left_out) {
    if (views_left_out != list->left_out) {
        end_run(list);
        list->left_out = views_left_out;
    }
}

void draw_clear(DrawList *list, uint8_t colour) {
    if (colour != COLOUR_NONE && list->layer >= list->lowest_layer && draw_is_for_viewer(list)) {
        end_run(list);
        list->lowest_layer = (uint8_t)list->layer;
        list->background = colour;
        list->first[list->layer] = 0;
        list->end[list->layer] = 0;
    }
}

void draw_set_clip(DrawList *list, Box clip) {
    list->pen.clip = box_overlap(clip, box_at(0, 0, list->screen.x, list->screen.y));
    pen_changed(list);
}

void draw_set_pattern(DrawList *list, uint16_t pattern) {
    list->pen.pattern = pattern;
    pen_changed(list);
}

// Eight entries of the table that changes nothing.
static uint64_t unmapped(int first) {
    return UINT64_C(0x0706050403020100) + UINT64_C(0x0101010101010101) * (uint64_t)first;
}

void draw_remap_changed(DrawList *list) {
    list->remap[COLOUR_NONE] = COLOUR_NONE;
    unsigned banks = 0;
    for (int i = 0; i < 256; i += 8) {
        banks |= (unsigned)(get_u64(list->remap + i) != unmapped(i)) << i / 16;
    }
    list->pen.remapped = (uint16_t)banks;
    list->pen.remap = 0;
    pen_changed(list);
}

void draw_remap_reset(DrawList *list) {
    for (int i = 0; i < 256; i += 8) {
        put_u64(list->remap + i, unmapped(i));
    }
    draw_remap_changed(list);
}

void draw_reset_pen(DrawList *list) {
    list->pen = (Pen){box_at(0, 0, list->screen.x, list->screen.y), PATTERN_SOLID, 0, 0};
    draw_remap_reset(list);
}

bool draw_list_has_room(const DrawList *list, uint32_t count, uint64_t total_work) {
    return count <= list->capacity - list->count && total_work <= DRAW_MAX_WORK &&
           count <= list->motion.capacity - list->motion.count &&
           range_fits(list->data_used, sizeof(Pen) + sizeof list->remap, list->data_capacity);
}

void draw_list_branch(DrawList *branch, const DrawList *trunk, uint32_t gap) {
    *branch = *trunk;
    branch->count += gap;
    branch->motion.count += gap;
}

void draw_list_join(DrawList *list, const DrawList *trunk, const DrawList *branch, uint32_t gap) {
    Motion *motion = &list->motion;
    uint32_t added = branch->count - trunk->count - gap;
    uint32_t unused = trunk->count + gap - list->count;
    for (uint32_t i = 0; unused && i < added; i++) {
        list->draws[list->count + i] = list->draws[list->count + unused + i];
        list->draws[list->count + i].track -= unused;
        motion->tracks[motion->count + i] = motion->tracks[motion->count + unused + i];
    }
    list->count += added;
    list->work += branch->work - trunk->work;
    motion->count += added;
    motion->slides |= branch->motion.slides;
}

Box draw_view(const DrawList *list) {
    int half = max_int(list->screen.x, list->screen.y) / 2 + 1;
    Box all = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (int view = 0; view < VIEW_COUNT; view++) {
        Point at = list->motion.placed[view][list->layer];
        int shrunk = -min_int(list->motion.zoomed[view][list->layer], 0);
        int margin =
            2 * ((list->motion.snap >> SUBPIXEL_BITS) + 1) + half * shrunk / (ZOOM_ONE - shrunk);
        Box own = box_at((at.x >> SUBPIXEL_BITS) - margin, (at.y >> SUBPIXEL_BITS) - margin,
                         list->screen.x + 2 * margin, list->screen.y + 2 * margin);
        all = (Box){min_int(all.left, own.left), min_int(all.top, own.top),
                    max_int(all.right, own.right), max_int(all.bottom, own.bottom)};
    }
    return all;
}

static void drop(DrawList *list, Dropped why) {
    if (list->dropped == DROPPED_NOTHING) {
        list->dropped = why;
    }
}

uint32_t draw_store(DrawList *list, const void *bytes, uint64_t size_bytes) {
    uint64_t padded = (size_bytes + DATA_ALIGN - 1) / DATA_ALIGN * DATA_ALIGN;
    uint32_t offset = list->data_used;
    if (!range_fits(offset, padded, list->data_capacity)) {
        drop(list, DROPPED_DATA);
        return 0;
    }
    memcpy(list->data + offset, bytes, (size_t)size_bytes);
    memset(list->data + offset + size_bytes, 0, (size_t)(padded - size_bytes));
    list->data_used += (uint32_t)padded;
    return offset;
}

static bool store_pen(DrawList *list) {
    Pen *pen = &list->pen;
    if (pen->remapped && !pen->remap) {
        pen->remap = draw_store(list, list->remap, sizeof list->remap);
    }
    if (!pen->remapped || pen->remap) {
        list->pen_at = draw_store(list, pen, sizeof *pen);
    }
    return list->pen_at != 0;
}

bool draw_start_run(DrawList *list, uint64_t work) {
    if (list->count == list->capacity || list->work + work > DRAW_MAX_WORK) {
        drop(list, list->count == list->capacity ? DROPPED_DRAWS : DROPPED_WORK);
        return false;
    }
    if (!list->pen_at && !store_pen(list)) {
        return false;
    }
    if (!list->end[list->layer]) {
        list->first[list->layer] = list->run_count;
    }
    list->runs[list->run_count++] =
        (DrawRun){list->count, list->count, (uint32_t)list->layer, list->pen_at};
    list->end[list->layer] = list->run_count;
    list->run_limit = list->capacity;
    return true;
}
