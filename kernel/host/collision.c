// Host calls that ask what touches what.
#include "kernel/host/handlers.h"
#include "kernel/world/search.h"

enum { NO_PLACE = 1 << 30, FOUND_COST = 4 };

// As CtProbe and CtHit.
typedef struct {
    Handle entity;
    float x, y, w, h, radius;
    uint32_t mask;
} Probe;

typedef struct {
    Handle entity;
    Vec at;
    Vec normal;
    float fraction;
} Hit;

// Also of one that has been removed in this tick; NO_PLACE when there is none.
static uint32_t collider_place(const World *world, Handle entity) {
    const Set *colliders = world->builtins[BUILTIN_COLLIDER];
    int slot = world_find_any(world, entity);
    int place = colliders && slot >= 0 ? set_find_any(colliders, (uint32_t)slot) : -1;
    return place < 0 ? NO_PLACE : (uint32_t)place;
}

static Handle collider_owner(const World *world, uint32_t place) {
    return pool_handle(&world->pool, world->builtins[BUILTIN_COLLIDER]->owners[place] & OWNER_SLOT);
}

static Shape shape_of_entity(const World *world, Handle entity) {
    uint32_t place = collider_place(world, entity);
    return place == NO_PLACE ? (Shape){.place = NO_PLACE} : shape_of(world, place);
}

// Where a side has no length, the least that is more: so a point on a box's left or top is in it.
static float far_side(float near, float length) {
    if (near + length != near) {
        return near + length;
    }
    uint32_t bits = get_u32((const uint8_t *)&near);
    bits = near == 0 ? 1 : near > 0 ? bits + 1 : bits - 1;
    return get_f32((const uint8_t *)&bits);
}

// False when it can touch nothing.
static bool shape_of_probe(const World *world, const Probe *p, Shape *shape) {
    if (p->entity) {
        *shape = shape_of_entity(world, p->entity);
        return shape->layers != 0;
    }
    bool is_round = p->radius > 0;
    Area box = is_round
                   ? (Area){p->x - p->radius, p->y - p->radius, p->x + p->radius, p->y + p->radius}
                   : (Area){p->x, p->y, far_side(p->x, p->w), far_side(p->y, p->h)};
    *shape = (Shape){.box = box, .place = NO_PLACE, .is_round = is_round};
    return area_is_sane(box);
}

typedef uint32_t Searcher(Collision *collision, Wanted wanted, uint32_t most);

static uint32_t find_overlaps(Console *console, const Args_overlaps *a, Searcher *search) {
    const World *world = &console->kit.world;
    uint32_t capacity = (uint32_t)max_int(a->capacity, 0);
    const uint8_t *in = vm_bytes_to_read(&console->vm, a->probe, sizeof(Probe));
    if (!in || !vm_bytes_to_read(&console->vm, a->found, (uint64_t)capacity * sizeof(Handle))) {
        return 0;
    }
    Probe probe;
    memcpy(&probe, in, sizeof probe);
    Shape shape;
    if (!shape_of_probe(world, &probe, &shape)) {
        return 0;
    }
    Wanted wanted = {&shape, probe.mask, a->after ? collider_place(world, a->after) + 1 : 0};
    Part last = console_enter_part(console, PART_COLLISION);
    uint32_t count = search(&console->kit.collision, wanted, capacity);
    console_enter_part(console, last);
    uint32_t written = min_u32(count, capacity);
    vm_charge(&console->vm, (uint64_t)written * FOUND_COST);
    uint8_t *found = vm_bytes(&console->vm, a->found, written * sizeof(Handle));
    for (uint32_t i = 0; i < written; i++) {
        put_u32(found + i * sizeof(Handle), collider_owner(world, (uint32_t)world->keys[i]));
    }
    return count;
}

HANDLER(overlaps) {
    return find_overlaps(console, a, search_all);
}

HANDLER(first_overlaps) {
    return find_overlaps(console, &(Args_overlaps){a->probe, a->after, a->found, a->capacity},
                         search_first);
}

HANDLER(raycast) {
    const World *world = &console->kit.world;
    Ray ray = {{a->x0, a->y0}, {a->x1 - a->x0, a->y1 - a->y0}};
    Shape own = shape_of_entity(world, a->from);
    RayHit found;
    bool is_sane = area_is_sane((Area){a->x0, a->y0, a->x0, a->y0}) &&
                   area_is_sane((Area){a->x1, a->y1, a->x1, a->y1});
    Part last = console_enter_part(console, PART_COLLISION);
    int place = is_sane ? search_ray(&console->kit.collision, ray, a->mask, &own, &found) : -1;
    console_enter_part(console, last);
    Hit hit = {0, {plain_float(a->x1), plain_float(a->y1)}, {0, 0}, 1};
    if (place >= 0) {
        hit =
            (Hit){collider_owner(world, (uint32_t)place),
                  {ray.from.x + ray.by.x * found.fraction, ray.from.y + ray.by.y * found.fraction},
                  found.normal,
                  found.fraction};
    }
    // Only now, or the search would have cleared a collider there of suspicion before it changed.
    uint8_t *out = a->hit ? vm_bytes(&console->vm, a->hit, sizeof hit) : NULL;
    if (out) {
        memcpy(out, &hit, sizeof hit);
    }
    return hit.entity;
}

HANDLER(pairs_begin) {
    Part last = console_enter_part(console, PART_COLLISION);
    pairs_begin(&console->kit.pairs, a->first_mask, a->second_mask);
    console_enter_part(console, last);
}

HANDLER(pairs_next) {
    uint64_t handles = pairs_next(&console->kit.pairs);
    uint8_t *out = vm_bytes(&console->vm, a->pair, sizeof handles);
    if (handles && out) {
        memcpy(out, &handles, sizeof handles);
    }
    return handles != 0;
}

HANDLER(colliders_moved) {}
