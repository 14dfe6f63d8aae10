#include "kernel/world/collision.h"

#include "kernel/base/sort.h"

enum { BUILD_WORK = 16, RAY_PIECE_PIXELS = 32, RAY_MAX_PIECES = 64 };

void collision_init(Collision *collision, World *world, Arena *arena) {
    uint32_t count = world->pool.capacity;
    *collision = (Collision){.world = world};
    broad_init(&collision->grid, count, arena);
    collision->is_loose = ARENA_ARRAY(arena, "collision", bool, count);
}

void collision_end_tick(Collision *collision) {
    collision_outdate(collision);
    memset(collision->watched, 0, sizeof collision->watched);
}

bool collision_note_work(Collision *collision, uint64_t work) {
    collision->work += work;
    if (LIKELY(collision->work < VM_POLL_INTERVAL)) {
        return true;
    }
    collision->work = 0;
    return vm_poll(collision->world->vm);
}

void collision_build(Collision *collision) {
    uint32_t count = collider_count(collision);
    broad_build(&collision->grid, collision->world, count);
    while (collision->loose_count) {
        collision->is_loose[collision->loose[--collision->loose_count]] = false;
    }
    collision->is_built = true;
    collision->built_count = count;
    collision_note_work(collision, (uint64_t)count * BUILD_WORK);
}

static bool shapes_are_same(const Shape *a, const Shape *b) {
    return a->box.left == b->box.left && a->box.top == b->box.top && a->box.right == b->box.right &&
           a->box.bottom == b->box.bottom && a->layers == b->layers && a->ignores == b->ignores &&
           a->is_round == b->is_round;
}

static void check_watched(Collision *collision, uint32_t watched) {
    if (!watched || !collision->is_built || collision->built_count == 0) {
        return;
    }
    uint32_t place =
        (uint32_t)set_find_any(collision->world->builtins[BUILTIN_COLLIDER], watched - 1);
    if (place >= collision->built_count || collision->is_loose[place]) {
        return;
    }
    Shape now = shape_of(collision->world, place);
    if (shapes_are_same(&now, &collision->grid.shapes[place])) {
        return;
    }
    if (collision->loose_count == COLLISION_MAX_LOOSE) {
        collision_outdate(collision);
    } else {
        collision->is_loose[place] = true;
        collision->loose[collision->loose_count++] = place;
    }
}

void collision_watch(Collision *collision, uint32_t slot) {
    uint32_t *watched = collision->watched;
    int at = 0;
    while (at < COLLISION_WATCHED - 1 && watched[at] != slot + 1) {
        at++;
    }
    if (watched[at] != slot + 1) {
        check_watched(collision, watched[at]);
    }
    for (; at > 0; at--) {
        watched[at] = watched[at - 1];
    }
    watched[0] = slot + 1;
}

static void bring_up_to_date(Collision *collision) {
    for (int i = 0; i < COLLISION_WATCHED; i++) {
        check_watched(collision, collision->watched[i]);
    }
    if (!collision->is_built ||
        collider_count(collision) - collision->built_count > COLLISION_MAX_LOOSE) {
        collision_build(collision);
    }
}

typedef void ShapeVisitor(void *user, const Shape *shape);

typedef struct {
    Collision *collision;
    Area box;
    ShapeVisitor *visit;
    void *user;
} Sieve;

// Passes on those whose boxes overlap, and for which the grid still speaks.
ALWAYS_INLINE void sift(void *user, uint32_t first, uint32_t end) {
    const Sieve *sieve = user;
    Collision *collision = sieve->collision;
    for (const Shape *shape = collision->grid.sorted + first; shape < collision->grid.sorted + end;
         shape++) {
        if (areas_overlap(shape->box, sieve->box) && !collision->is_loose[shape->place] &&
            collider_is_present(collision, shape->place)) {
            sieve->visit(sieve->user, shape);
        }
    }
    collision_note_work(collision, 1 + 4 * (uint64_t)(end - first));
}

static void visit_grid(Collision *collision, Area box, ShapeVisitor *visit, void *user) {
    broad_search(&collision->grid, box, 0, sift, &(Sieve){collision, box, visit, user});
}

static void visit_loose(Collision *collision, ShapeVisitor *visit, void *user) {
    uint32_t count = collision->loose_count + collider_count(collision) - collision->built_count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = i < collision->loose_count
                             ? collision->loose[i]
                             : collision->built_count + i - collision->loose_count;
        Shape shape = shape_of(collision->world, place);
        visit(user, &shape);
    }
    collision_note_work(collision, 4 * count);
}

typedef struct {
    Collision *collision;
    const Shape *own;
    uint32_t mask;
    uint32_t least;
    uint32_t count;
} Search;

static void find_overlap(void *user, const Shape *shape) {
    Search *search = user;
    if ((shape->layers & search->mask) && shape->place >= search->least &&
        shape->place != search->own->place && areas_overlap(shape->box, search->own->box) &&
        shapes_touch(search->own, shape)) {
        search->collision->world->keys[search->count++] = shape->place;
    }
}

uint32_t collision_overlaps(Collision *collision, const Shape *shape, uint32_t mask,
                            uint32_t least) {
    if (collider_count(collision) == 0) {
        return 0;
    }
    bring_up_to_date(collision);
    Search search = {collision, shape, mask, least, 0};
    visit_grid(collision, shape->box, find_overlap, &search);
    visit_loose(collision, find_overlap, &search);
    sort_keys(collision->world->keys, collision->world->spare_keys, search.count);

    return search.count;
}

typedef struct {
    Collision *collision;
    const Shape *own;
    uint32_t mask;
    Ray ray;
    int place;
    RayHit hit;
} Cast;

static void find_hit(void *user, const Shape *shape) {
    Cast *cast = user;
    RayHit hit;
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

int collision_cast(Collision *collision, Ray ray, uint32_t mask, const Shape *own, RayHit *hit) {
    if (collider_count(collision) == 0) {
        return -1;
    }
    bring_up_to_date(collision);
    Cast cast = {collision, own, mask, ray, -1, {.fraction = 2}};
    visit_loose(collision, find_hit, &cast);
    float length = __builtin_fabsf(ray.by.x) + __builtin_fabsf(ray.by.y);
    int pieces = floor_within(length / RAY_PIECE_PIXELS, RAY_MAX_PIECES - 1) + 1;
    for (int i = 0; i < pieces && cast.hit.fraction >= (float)i / (float)pieces; i++) {
        Area area = area_along(ray, (float)i / (float)pieces, (float)(i + 1) / (float)pieces);
        visit_grid(collision, area, find_hit, &cast);
    }
    *hit = cast.hit;
    return cast.place;
}
