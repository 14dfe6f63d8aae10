#include "kernel/world/search.h"

#include "kernel/base/sort.h"

enum { OVERLAP_STEPS = 1, TEST_STEPS = 1, FIRST_TURN_STEPS = 128 };
enum { RAY_TEST_STEPS = 2, RAY_PIECE_STEPS = 2, RAY_PIECE_PIXELS = 32, RAY_MAX_PIECES = 64 };

#define NO_LIMIT (INT64_MAX / 2)

typedef struct {
    World *world;
    Wanted wanted;
    uint32_t count; // Of the world's keys.
} Search;

// For a shape whose box overlaps.
static void test_shape(void *user, const Shape *shape) {
    Search *search = user;
    const Wanted *wanted = &search->wanted;
    vm_charge(search->world->vm, OVERLAP_STEPS);
    if ((shape->layers & wanted->mask) && shape->place >= wanted->least &&
        shape->place != wanted->shape->place) {
        vm_charge(search->world->vm, TEST_STEPS);
        if (shapes_touch(wanted->shape, shape)) {
            search->world->keys[search->count++] = shape->place;
        }
    }
}

static void sort_found(const Search *search) {
    vm_charge(search->world->vm, search->count);
    sort_keys(search->world->keys, search->world->spare_keys, search->count);
}

uint32_t search_all(Collision *collision, Wanted wanted, uint32_t most) {
    if (collider_count(collision) == 0) {
        return 0;
    }
    collision_update(collision);
    Search search = {collision->world, wanted, 0};
    collision_visit(collision, wanted.shape->box, NO_LIMIT, test_shape, &search);
    if (most) {
        sort_found(&search);
    }
    return search.count;
}

// Goes on through the colliders in their own order. True when it has enough, or there are no more.
static bool search_in_order(const Collision *collision, Search *search, uint32_t most,
                            int64_t steps) {
    const Area box = search->wanted.shape->box;
    const uint32_t first = search->wanted.least;
    const uint32_t end = (uint32_t)min_i64(first + steps, collider_count(collision));
    uint32_t place = first;
    for (; place < end && search->count < most; place++) {
        const Shape *shape = &collision->grid.shapes[place];
        if (areas_overlap(shape->box, box) && collider_is_present(collision, place)) {
            test_shape(search, shape);
        }
    }
    search->wanted.least = place;
    return !collision_charge(collision, place - first) || search->count == most ||
           place >= collider_count(collision);
}

// The grids find few answers quickly, but must find all to know which come first. Going through the
// colliders in order is quick where the answers are many. So the two take turns, ever longer, and
// the whole costs a few times what the better one would. A loop that asks for a few at a time then
// passes each collider only once.
uint32_t search_first(Collision *collision, Wanted wanted, uint32_t most) {
    if (collider_count(collision) == 0 || most == 0) {
        return 0;
    }
    collision_update(collision);
    Search search = {collision->world, wanted, 0};
    for (int64_t steps = FIRST_TURN_STEPS;; steps *= 2) {
        Search by_grid = search;
        if (collision_visit(collision, wanted.shape->box, steps, test_shape, &by_grid)) {
            sort_found(&by_grid);
            return min_u32(by_grid.count, most);
        }
        if (search_in_order(collision, &search, most, steps)) {
            return search.count;
        }
    }
}

typedef struct {
    Vm *vm;
    const Shape *own;
    uint32_t mask;
    Ray ray;
    int place;
    RayHit hit;
} Cast;

static void find_hit(void *user, const Shape *shape) {
    Cast *cast = user;
    RayHit hit;
    vm_charge(cast->vm, RAY_TEST_STEPS);
    if ((shape->layers & cast->mask) && shape->place != cast->own->place &&
        !(shape->layers & cast->own->ignores) && !(shape->ignores & cast->own->layers) &&
        shape_meets_ray(shape, cast->ray, &hit) &&
        (hit.fraction < cast->hit.fraction ||
         (hit.fraction == cast->hit.fraction && (int)shape->place < cast->place))) {
        cast->place = (int)shape->place;
        cast->hit = hit;
    }
}

// A little larger than that part of the ray, to allow for rounding.
static Area area_along(Ray ray, float from, float to) {
    float margin = 1 + (__builtin_fabsf(ray.from.x) + __builtin_fabsf(ray.from.y) +
                        __builtin_fabsf(ray.by.x) + __builtin_fabsf(ray.by.y)) *
                           1e-6F;
    return (Area){ray.from.x + ray.by.x * (ray.by.x < 0 ? to : from) - margin,
                  ray.from.y + ray.by.y * (ray.by.y < 0 ? to : from) - margin,
                  ray.from.x + ray.by.x * (ray.by.x < 0 ? from : to) + margin,
                  ray.from.y + ray.by.y * (ray.by.y < 0 ? from : to) + margin};
}

int search_ray(Collision *collision, Ray ray, uint32_t mask, const Shape *own, RayHit *hit) {
    if (collider_count(collision) == 0) {
        return -1;
    }
    collision_update(collision);
    Cast cast = {collision->world->vm, own, mask, ray, -1, {.fraction = 2}};
    float length = __builtin_fabsf(ray.by.x) + __builtin_fabsf(ray.by.y);
    int pieces = floor_within(length / RAY_PIECE_PIXELS, RAY_MAX_PIECES - 1) + 1;
    for (int i = 0; i < pieces && cast.hit.fraction >= (float)i / (float)pieces &&
                    collision_charge(collision, RAY_PIECE_STEPS);
         i++) {
        Area area = area_along(ray, (float)i / (float)pieces, (float)(i + 1) / (float)pieces);
        collision_visit(collision, area, NO_LIMIT, find_hit, &cast);
    }
    *hit = cast.hit;
    return cast.place;
}
