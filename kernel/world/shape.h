// kernel/world/shape.h: a collider where it is in the world, and the exact tests between such.
// Shapes that only touch do not overlap.
#ifndef KERNEL_WORLD_SHAPE_H
#define KERNEL_WORLD_SHAPE_H

#include "kernel/world/world.h"

typedef struct {
    Area box;
    uint32_t layers; // Zero for what can touch nothing.
    uint32_t ignores;
    uint32_t place : 31;   // Among the colliders.
    uint32_t is_round : 1; // The circle within the box.
} Shape;

typedef void ShapeVisitor(void *user, const Shape *shape);

typedef struct {
    Vec from;
    Vec by;
} Ray;

typedef struct {
    float fraction; // Of the ray's length.
    Vec normal;     // Zero when the ray starts inside.
} RayHit;

// Larger coordinates count as nowhere, which keeps every difference and square finite.
#define SHAPE_LIMIT 1e9F

static inline bool area_is_sane(Area a) {
    return a.left >= -SHAPE_LIMIT && a.left <= a.right && a.right <= SHAPE_LIMIT &&
           a.top >= -SHAPE_LIMIT && a.top <= a.bottom && a.bottom <= SHAPE_LIMIT;
}

ALWAYS_INLINE Shape shape_of(const World *world, uint32_t place) {
    const Collider *c = (const Collider *)world_items(world, BUILTIN_COLLIDER) + place;
    uint32_t owner = world->builtins[BUILTIN_COLLIDER]->owners[place];
    const Body *body = owner & OWNER_LEAVING ? NULL : world_body(world, owner & OWNER_SLOT);
    if (!body) {
        return (Shape){.place = place};
    }
    bool is_round = c->radius > 0;
    Vec at = {body->x + c->x, body->y + c->y};
    Vec half = is_round ? (Vec){c->radius, c->radius} : (Vec){c->w / 2, c->h / 2};
    Area box = {at.x - half.x, at.y - half.y, at.x + half.x, at.y + half.y};
    return area_is_sane(box) ? (Shape){box, c->layers ? c->layers : 1, c->ignores, place, is_round}
                             : (Shape){.place = place};
}

static inline bool areas_overlap(Area a, Area b) {
#ifdef __wasm_simd128__
    typedef float Floats __attribute__((vector_size(16)));
    Floats starts = {a.left, a.top, b.left, b.top}, ends = {b.right, b.bottom, a.right, a.bottom};
    return __builtin_wasm_all_true_i32x4(starts < ends);
#else
    return (a.left < b.right) & (b.left < a.right) & (a.top < b.bottom) & (b.top < a.bottom);
#endif
}

bool shapes_overlap_round(const Shape *a, const Shape *b);

// For shapes whose boxes overlap.
static inline bool shapes_touch(const Shape *a, const Shape *b) {
    return !(a->ignores & b->layers) && !(b->ignores & a->layers) &&
           (!(a->is_round | b->is_round) || shapes_overlap_round(a, b));
}

bool shape_meets_ray(const Shape *shape, Ray ray, RayHit *hit);

#endif
