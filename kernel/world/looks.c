#include "kernel/world/looks.h"

#include "kernel/base/sort.h"
#include "kernel/cart/constants.h"
#include "kernel/world/style.h"

void looks_animate(World *world, SpriteCache *cache, const DrawList *list) {
    const Set *set = world->builtins[BUILTIN_SPRITE];
    if (!set) {
        return;
    }
    Look *first = world_items(world, BUILTIN_SPRITE);
    for (Look *look = first, *end = first + set->count; look < end; look++) {
        if (UNLIKELY(look->flash_ticks)) {
            look->flash_ticks--;
        }
        if (look->animation) {
            uint64_t time_ms = (uint64_t)look->age++ * 1000 / list->cart->settings.tick_rate;
            bool finished = false;
            int32_t frame = cached_sprite_frame(sprite_cache_find(cache, list, look->asset),
                                                look->animation, time_ms, &finished);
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

static uint32_t work_of_look(const Look *look, const CachedSprite *sprite) {
    return UNLIKELY(look->flash_ticks) ? sprite->remapped_work : sprite->work;
}

// What one slice of the sprites keeps to itself.
typedef struct {
    _Alignas(ARENA_ALIGN) uint32_t first; // Where its slice starts.
    uint32_t count;
    uint64_t work; // If all were in view.
    bool lacked_body;
    bool is_sorted;
    SpriteCache cache;
    DrawList list;
} Share;

typedef struct {
    World *world;
    const DrawList *list;
    const uint64_t *keys;
    Share shares[JOBS_MAX_THREADS];
} SpriteJob;

enum { LOOKS = 1, ENTITIES = 2, KEYS = 4, DRAWS = 8 };
enum { LEAST_LOOKS_A_THREAD = 4096 };

static void gather_slice(void *user, Slice slice) {
    SpriteJob *shared = user;
    const World world = *shared->world; // A copy, which no store can be thought to change.
    const Set *set = world.builtins[BUILTIN_SPRITE];
    const Set *bodies = world.builtins[BUILTIN_BODY];
    const Look *looks = world_items(&world, BUILTIN_SPRITE);
    Share *share = &shared->shares[slice.number];
    uint64_t *key = world.keys + slice.first;
    uint64_t work = 0;
    uint64_t last = 0;
    bool is_sorted = true;
    for (uint32_t place = slice.first; place < slice.end; place++) {
        const Look *look = &looks[place];
        uint32_t slot = set->owners[place] & OWNER_SLOT;
        bool is_wanted = !look->hidden && !(set->owners[place] & OWNER_LEAVING);
        const Body *body = is_wanted ? world_body(&world, slot) : NULL;
        if (body) {
            uint64_t order = (uint64_t)layer_of(look) << 32 |
                             rank_of(look->by_y ? body->y + look->depth : look->depth);
            *key++ = order << SLOT_BITS | place;
            is_sorted &= order >= last;
            last = order;
            work += work_of_look(look, sprite_cache_find(&share->cache, shared->list, look->asset));
        } else {
            world.entities[slot].was_shown = false;
            share->lacked_body |= is_wanted && (!bodies || set_find_any(bodies, slot) < 0);
        }
    }
    share->first = slice.first;
    share->count = (uint32_t)(key - world.keys) - slice.first;
    share->work = work;
    share->is_sorted = is_sorted;
}

// Fills the world's keys with the places of those that show, and adds up their work.
static uint32_t gather(SpriteJob *shared, uint32_t slices, uint64_t *work) {
    World *world = shared->world;
    Job job = {gather_slice, world->builtins[BUILTIN_SPRITE]->count, slices, LOOKS,
               KEYS | ENTITIES};
    jobs_run(world->workers, &job, 1, shared);
    uint32_t count = 0;
    bool is_sorted = true;
    for (const Share *share = shared->shares; share < shared->shares + slices; share++) {
        if (share->first != count) {
            memmove(world->keys + count, world->keys + share->first,
                    share->count * sizeof(uint64_t));
        }
        is_sorted &= share->is_sorted &&
                     (!count || !share->count || world->keys[count - 1] < world->keys[count]);
        count += share->count;
        *work += share->work;
        world->lacked_body |= share->lacked_body;
    }
    if (!is_sorted) {
        sort_keys(world->keys, world->spare_keys, count);
    }
    return count;
}

static unsigned flips_of(const Look *look) {
    return (look->flip_x ? CT_FLIP_X : 0) | (look->flip_y ? CT_FLIP_Y : 0);
}

ALWAYS_INLINE void flash(Draw *draw, const Look *look) {
    if (UNLIKELY(look->flash_ticks) && draw) {
        draw->flags |= DRAW_SILHOUETTE;
        draw->colour = look->flash_colour;
    }
}

// NULL unless some entity has one.
static const Set *styles_in(const World *world) {
    const Set *styles = world->builtins[BUILTIN_STYLE];
    return styles && styles->count ? styles : NULL;
}

static __attribute__((noinline)) void draw_styled(DrawList *list, const Look *look,
                                                  const LookStyle *style,
                                                  const CachedSprite *sprite, Point pixel,
                                                  Track track) {
    StyledSprite styled;
    if (sprite->frames && style_plan(&styled, style, sprite, look->frame, flips_of(look), pixel) &&
        !box_is_empty(box_overlap(styled.box, draw_view(list)))) {
        list->track = motion_track_from(&list->motion, track.from, track.at);
        flash(style_draw(&styled, list), look);
    }
}

// All on the list's current layer.
static void draw_keys(const World *given, SpriteCache *cache, DrawList *list, const uint64_t *keys,
                      uint32_t count) {
    const World world = *given;
    const uint32_t *owners = world.builtins[BUILTIN_SPRITE]->owners;
    const Look *looks = world_items(&world, BUILTIN_SPRITE);
    const Set *styles = styles_in(&world);
    const Box view = draw_view(list);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = (uint32_t)keys[i] % (1U << SLOT_BITS);
        const Look *look = &looks[place];
        uint32_t slot = owners[place] & OWNER_SLOT;
        Entity *entity = &world.entities[slot];
        const Body *body = world_body(&world, slot);
        Point at = to_subpixels(body->x, body->y);
        Point from = entity->was_shown ? entity->shown_at : at;
        entity->shown_at = at;
        entity->was_shown = true;
        const CachedSprite *sprite = sprite_cache_find(cache, list, look->asset);
        Point pixel = {(at.x >> SUBPIXEL_BITS) + look->x, (at.y >> SUBPIXEL_BITS) + look->y};
        int styled = UNLIKELY(styles) ? set_find(styles, slot) : -1;
        if (UNLIKELY(styled >= 0)) {
            draw_styled(list, look, (const LookStyle *)world_items(&world, BUILTIN_STYLE) + styled,
                        sprite, pixel, (Track){0, at, from});
        } else if (sprite->frames &&
                   view_may_show(view, pixel, (Point){sprite->first.width, sprite->first.height})) {
            list->track = motion_track_from(&list->motion, from, at);
            flash(cached_sprite_draw(sprite, list, look->frame, pixel, flips_of(look),
                                     work_of_look(look, sprite)),
                  look);
        }
    }
}

static void draw_slice(void *user, Slice slice) {
    SpriteJob *shared = user;
    Share *share = &shared->shares[slice.number];
    share->first = slice.first;
    draw_list_branch(&share->list, shared->list, slice.first);
    draw_keys(shared->world, &share->cache, &share->list, shared->keys + slice.first,
              slice.end - slice.first);
}

// Threads can only add to a run that has begun, and only where no limit can be met. A style may
// begin another.
static void draw_layer(SpriteJob *shared, SpriteCache *cache, DrawList *list, const uint64_t *keys,
                       uint32_t count, uint64_t most_work) {
    enum { AT_A_TIME = 64 };
    const World *world = shared->world;
    if (jobs_slices(world->workers, count, LEAST_LOOKS_A_THREAD) == 1 || styles_in(world) ||
        !draw_list_has_room(list, count, most_work)) {
        draw_keys(world, cache, list, keys, count);
        return;
    }
    for (uint32_t some = 0; !list->run_limit && (some = min_u32(count, AT_A_TIME)); count -= some) {
        draw_keys(world, cache, list, keys, some);
        keys += some;
    }
    uint32_t slices = jobs_slices(world->workers, count, LEAST_LOOKS_A_THREAD);
    shared->keys = keys;
    jobs_run(world->workers, &(Job){draw_slice, count, slices, LOOKS | KEYS, DRAWS | ENTITIES}, 1,
             shared);
    const DrawList trunk = *list;
    for (const Share *share = shared->shares; share < shared->shares + slices; share++) {
        draw_list_join(list, &trunk, &share->list, share->first);
        cache->unknown_id = share->cache.unknown_id ? share->cache.unknown_id : cache->unknown_id;
    }
}

static int layer_of_key(uint64_t key) {
    return (int)(key >> (32 + SLOT_BITS));
}

static uint32_t end_of_layer(const uint64_t *keys, uint32_t first, uint32_t end) {
    for (int layer = layer_of_key(keys[first]); first < end;) {
        uint32_t middle = (first + end) / 2;
        if (layer_of_key(keys[middle]) == layer) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return end;
}

void looks_draw(World *world, SpriteCache *cache, DrawList *list) {
    const Set *set = world->builtins[BUILTIN_SPRITE];
    if (!set) {
        return;
    }
    SpriteJob shared; // Only the shares in use are worth filling in.
    shared.world = world, shared.list = list;
    uint32_t slices = jobs_slices(world->workers, set->count, LEAST_LOOKS_A_THREAD);
    for (uint32_t i = 0; i < slices; i++) {
        shared.shares[i].cache = *cache;
        shared.shares[i].lacked_body = false;
    }
    uint64_t most_work = list->work;
    uint32_t count = gather(&shared, slices, &most_work);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        end = end_of_layer(world->keys, first, count);
        if (layer_of_key(world->keys[first]) != list->layer) {
            draw_set_layer(list, layer_of_key(world->keys[first]));
        }
        draw_layer(&shared, cache, list, world->keys + first, end - first, most_work);
    }
    list->track = 0;
}
