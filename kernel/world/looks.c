#include "kernel/world/looks.h"

#include "kernel/base/sort.h"
#include "kernel/draw/work.h"
#include "kernel/host/constants.h"

static __attribute__((noinline)) void load_sheet(SheetCache *cache, Sheet *sheet,
                                                 const DrawList *list, uint32_t id) {
    int index = asset_find(list->cart, id);
    Asset asset = index < 0 ? (Asset){0} : asset_at(list->cart, (uint32_t)index);
    bool is_art = asset.kind == ASSET_ART;
    *sheet = (Sheet){.id = id};
    if (asset.kind != ASSET_SPRITE && !is_art) {
        cache->unknown_id = id;
        return;
    }
    Sprite s = sprite_of(asset.bytes);
    *sheet = (Sheet){
        .id = id,
        .frames = (uint32_t)s.frames,
        .frame_bytes = (uint32_t)(s.width * s.height) * (is_art ? ART_CELL_BYTES : 1),
        .work = work_of(list, is_art ? ART : BLIT, s.width, s.height),
        .kind = is_art ? DRAW_ART : DRAW_SPRITE,
        .first = {(uint32_t)(s.pixels - list->cart->image.data), s.width, s.width, s.height},
        .bytes = asset.bytes,
    };
}

inline const Sheet *sheet_find(SheetCache *cache, const DrawList *list, uint32_t id) {
    Sheet *sheet = &cache->sheets[id % COUNT_OF(cache->sheets)];
    if (UNLIKELY(sheet->id != id)) {
        load_sheet(cache, sheet, list, id);
    }
    return sheet;
}

int32_t sheet_frame(const Sheet *sheet, uint32_t animation, uint64_t time_ms, bool *finished) {
    *finished = false;
    if (sheet->frames && animation == ANIMATION_OF_ALL) {
        return (int32_t)(time_ms / ANIMATION_OF_ALL_STEP_MS % sheet->frames);
    }
    if (!sheet->frames || animation - 1 >= animation_count(sheet->bytes)) {
        return -1;
    }
    Animation found = animation_at(sheet->bytes, animation - 1);
    return (int32_t)frame_wrap(animation_frame(&found, time_ms, finished), sheet->frames);
}

inline void sheet_draw(const Sheet *sheet, DrawList *list, int frame, Point at, unsigned flips) {
    Point corner = {at.x - sheet->first.width / 2, at.y - sheet->first.height / 2};
    Draw *draw = draw_add(list, sheet->kind, corner, sheet->work);
    if (draw) {
        draw->flags = (uint16_t)flips;
        draw->source = sheet->first;
        draw->source.offset += frame_wrap(frame, sheet->frames) * sheet->frame_bytes;
    }
}

void looks_animate(World *world, SheetCache *cache, const DrawList *list) {
    const Set *set = world->builtins[BUILTIN_SPRITE];
    if (!set) {
        return;
    }
    Look *first = world_items(world, BUILTIN_SPRITE);
    for (Look *look = first, *end = first + set->count; look < end; look++) {
        if (look->animation) {
            uint64_t time_ms = (uint64_t)look->age++ * 1000 / list->cart->settings.tick_rate;
            bool finished = false;
            int32_t frame = sheet_frame(sheet_find(cache, list, look->asset), look->animation,
                                        time_ms, &finished);
            look->frame = frame < 0 ? look->frame : frame;
            look->finished = finished;
        }
    }
}

// Orders as the floats do. NaN counts as zero.
static uint32_t rank_of(float depth) {
    depth = depth < 0 || depth > 0 ? depth : 0;
    uint32_t bits = get_u32((const uint8_t *)&depth);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

static int layer_of(const Look *look) {
    return min_int(look->layer, LAYER_COUNT - 1);
}

// Fills the world's keys with the places of those that show.
static uint32_t gather(World *world, const Set *set, const Look *looks) {
    uint32_t count = 0;
    for (uint32_t place = 0; place < set->count; place++) {
        const Look *look = &looks[place];
        uint32_t slot = set->owners[place] & OWNER_SLOT;
        const Body *body = set->owners[place] & OWNER_LEAVING ? NULL : world_body(world, slot);
        if (body && !look->hidden) {
            uint64_t order = (uint64_t)layer_of(look) << 32 |
                             rank_of(look->by_y ? body->y + look->depth : look->depth);
            world->keys[count++] = order << SLOT_BITS | place;
        } else {
            world->entities[slot].was_shown = false;
            world->lacked_body |= !look->hidden && !(set->owners[place] & OWNER_LEAVING) &&
                                  (!world->builtins[BUILTIN_BODY] ||
                                   set_find_any(world->builtins[BUILTIN_BODY], slot) < 0);
        }
    }
    sort_keys(world->keys, world->spare_keys, count);
    return count;
}

void looks_draw(World *world, SheetCache *cache, DrawList *list) {
    const Set *set = world->builtins[BUILTIN_SPRITE];
    if (!set) {
        return;
    }
    const Look *looks = world_items(world, BUILTIN_SPRITE);
    uint32_t count = gather(world, set, looks);
    Box view = draw_view(list);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = (uint32_t)world->keys[i] % (1U << SLOT_BITS);
        const Look *look = &looks[place];
        uint32_t slot = set->owners[place] & OWNER_SLOT;
        Entity *entity = &world->entities[slot];
        const Body *body = world_body(world, slot);
        Point at = to_subpixels(body->x, body->y);
        Point from = entity->was_shown ? entity->shown_at : at;
        entity->shown_at = at;
        entity->was_shown = true;
        if (layer_of(look) != list->layer) {
            draw_set_layer(list, layer_of(look));
            view = draw_view(list);
        }
        const Sheet *sheet = sheet_find(cache, list, look->asset);
        Point pixel = {(at.x >> SUBPIXEL_BITS) + look->x, (at.y >> SUBPIXEL_BITS) + look->y};
        if (sheet->frames &&
            view_may_show(view, pixel, (Point){sheet->first.width, sheet->first.height})) {
            list->track = motion_track_from(&list->motion, from, at);
            sheet_draw(sheet, list, look->frame, pixel,
                       (look->flip_x ? CT_FLIP_X : 0) | (look->flip_y ? CT_FLIP_Y : 0));
        }
    }
    list->track = 0;
}
