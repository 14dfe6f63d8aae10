#include "kernel/world/collision.h"

#include "kernel/base/sort.h"

enum { SPARE_PAIRS = 4096, BUILD_WORK = 16, RAY_PIECE_PIXELS = 32, RAY_MAX_PIECES = 64 };

void collision_init(Collision *collision, World *world, Arena *arena) {
    uint32_t count = world->pool.capacity;
    *collision = (Collision){.world = world, .pairs.capacity = 2 * count + SPARE_PAIRS};
    broad_init(&collision->grid, count, arena);
    collision->is_loose = ARENA_ARRAY(arena, "collision", bool, count);
    Pairs *pairs = &collision->pairs;
    pairs->keys = ARENA_ARRAY(arena, "collision", uint64_t, pairs->capacity);
    pairs->spare_keys = ARENA_ARRAY(arena, "collision", uint64_t, pairs->capacity);
}

void collision_end_tick(Collision *collision) {
    collision_outdate(collision);
    memset(collision->watched, 0, sizeof collision->watched);
    collision->next_watched = 0;
    collision->pairs.count = collision->pairs.taken = collision->pairs.end = 0;
}

// The budget is charged for answers, not for this work, so that tuning it makes no cart fault. It
// must still let the player quit. False when the cart has to stop.
static bool note_work(Collision *collision, uint64_t work) {
    collision->work += work;
    if (LIKELY(collision->work < VM_POLL_INTERVAL)) {
        return true;
    }
    collision->work = 0;
    return vm_poll(collision->world->vm);
}

static uint32_t collider_count(const Collision *collision) {
    const Set *colliders = collision->world->builtins[BUILTIN_COLLIDER];
    return colliders ? colliders->count : 0;
}

static void build(Collision *collision) {
    uint32_t count = collider_count(collision);
    const World *world = collision->world;
    Shape *shapes = collision->grid.shapes;
    for (uint32_t place = 0; place < count; place++) {
        shapes[place] = shape_of(world, place);
    }
    broad_build(&collision->grid, count);
    while (collision->loose_count) {
        collision->is_loose[collision->loose[--collision->loose_count]] = false;
    }
    collision->is_built = true;
    collision->built_count = count;
    note_work(collision, (uint64_t)count * BUILD_WORK);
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
    if (watched[(collision->next_watched - 1) % COLLISION_WATCHED] != slot + 1) {
        uint32_t *oldest = &watched[collision->next_watched++ % COLLISION_WATCHED];
        check_watched(collision, *oldest);
        *oldest = slot + 1;
    }
}

static void bring_up_to_date(Collision *collision) {
    for (int i = 0; i < COLLISION_WATCHED; i++) {
        check_watched(collision, collision->watched[i]);
    }
    if (!collision->is_built ||
        collider_count(collision) - collision->built_count > COLLISION_MAX_LOOSE) {
        build(collision);
    }
}

static bool is_present(const Collision *collision, uint32_t place) {
    return !(collision->world->builtins[BUILTIN_COLLIDER]->owners[place] & OWNER_LEAVING);
}

// Whether the grid still speaks for a shape in it.
static bool is_current(const Collision *collision, const Shape *shape) {
    return !collision->is_loose[shape->place] && is_present(collision, shape->place);
}

static void visit_loose(Collision *collision, BroadVisitor *visit, void *user) {
    uint32_t count = collision->loose_count + collider_count(collision) - collision->built_count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = i < collision->loose_count
                             ? collision->loose[i]
                             : collision->built_count + i - collision->loose_count;
        Shape shape = shape_of(collision->world, place);
        visit(user, &shape);
    }
    note_work(collision, 4 * count);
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

static void find_overlap_in_grid(void *user, const Shape *shape) {
    if (is_current(((Search *)user)->collision, shape)) {
        find_overlap(user, shape);
    }
}

uint32_t collision_overlaps(Collision *collision, const Shape *shape, uint32_t mask,
                            uint32_t least) {
    if (collider_count(collision) == 0) {
        return 0;
    }
    bring_up_to_date(collision);
    Search search = {collision, shape, mask, least, 0};
    uint32_t work = broad_search(&collision->grid, shape->box, 0, find_overlap_in_grid, &search);
    visit_loose(collision, find_overlap, &search);
    sort_keys(collision->world->keys, collision->world->spare_keys, search.count);
    note_work(collision, work + 8 * (uint64_t)search.count);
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

static void find_hit_in_grid(void *user, const Shape *shape) {
    if (is_current(((Cast *)user)->collision, shape)) {
        find_hit(user, shape);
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
        note_work(collision,
                  8 * (uint64_t)broad_search(&collision->grid, area, 0, find_hit_in_grid, &cast));
    }
    *hit = cast.hit;
    return cast.place;
}

static bool can_lead(const Pairs *pairs, const Shape *first, const Shape *second) {
    return (first->layers & pairs->masks[0]) && (second->layers & pairs->masks[1]);
}

// Where either could come first, the older one does.
static bool leads(const Pairs *pairs, const Shape *first, const Shape *second) {
    return can_lead(pairs, first, second) &&
           (first->place < second->place || !can_lead(pairs, second, first));
}

static void add_pair(Pairs *pairs, uint32_t first, uint32_t second) {
    if (pairs->count < pairs->capacity) {
        pairs->keys[pairs->count] = (uint64_t)first << SLOT_BITS | second;
    }
    pairs->count++;
}

typedef struct {
    Pairs *pairs;
    const Shape *own;
    bool may_lead;
    bool may_follow;
} Pairing;

ALWAYS_INLINE void find_pair(void *user, const Shape *shape) {
    const Pairing *pairing = user;
    const Shape *own = pairing->own;
    bool own_leads = pairing->may_lead && leads(pairing->pairs, own, shape);
    if ((own_leads || (pairing->may_follow && leads(pairing->pairs, shape, own))) && shape != own &&
        shapes_touch(own, shape)) {
        add_pair(pairing->pairs, (own_leads ? own : shape)->place,
                 (own_leads ? shape : own)->place);
    }
}

static int rarer_side(const BroadGrid *grid, const Pairs *pairs) {
    int balance = 0;
    for (uint32_t i = 0; i < grid->count; i++) {
        uint32_t layers = grid->sorted[i].layers;
        balance += !!(layers & pairs->masks[0]) - !!(layers & pairs->masks[1]);
    }
    return balance > 0;
}

// Goes through the grid in its own order, which is kind to the cache. False when they do not fit.
static bool find_all_pairs(Collision *collision) {
    const BroadGrid *grid = &collision->grid;
    Pairs *pairs = &collision->pairs;
    // With one mask, each shape need only look at those after it.
    bool is_mutual = pairs->masks[0] == pairs->masks[1];
    int side = is_mutual ? 0 : rarer_side(grid, pairs);
    Pairing pairing = {pairs, NULL, side == 0, side == 1 || is_mutual};
    for (uint32_t i = 0; i < grid->count && pairs->count <= pairs->capacity; i++) {
        pairing.own = &grid->sorted[i];
        if ((pairing.own->layers & pairs->masks[side]) &&
            !note_work(collision, broad_search(grid, pairing.own->box, is_mutual ? i + 1 : 0,
                                               find_pair, &pairing))) {
            break;
        }
    }
    return pairs->count <= pairs->capacity;
}

// For a crowd with more pairs than there is room for: those of the next few colliders.
static void find_batch(Collision *collision) {
    Pairs *pairs = &collision->pairs;
    const World *world = collision->world;
    pairs->count = pairs->taken = 0;
    for (; pairs->count == 0 && pairs->next_first < pairs->end && !world->vm->trap;
         pairs->next_first++) {
        Shape own = shape_of(world, pairs->next_first);
        uint32_t count = own.layers & pairs->masks[0]
                             ? collision_overlaps(collision, &own, pairs->masks[1], 0)
                             : 0;
        for (uint32_t i = 0; i < count && world->keys[i] < pairs->end; i++) {
            Shape other = shape_of(world, (uint32_t)world->keys[i]);
            if (leads(pairs, &own, &other)) {
                add_pair(pairs, own.place, other.place);
            }
        }
    }
}

void collision_begin_pairs(Collision *collision, uint32_t first_mask, uint32_t second_mask) {
    Pairs *pairs = &collision->pairs;
    pairs->masks[0] = first_mask;
    pairs->masks[1] = second_mask;
    pairs->count = pairs->taken = pairs->next_first = pairs->end = 0;
    if (collider_count(collision) == 0) {
        return;
    }
    build(collision);
    if (find_all_pairs(collision)) {
        sort_keys(pairs->keys, pairs->spare_keys, pairs->count);
    } else {
        pairs->count = 0;
        pairs->end = collision->built_count;
    }
}

bool collision_next_pair(Collision *collision, uint32_t places[2]) {
    Pairs *pairs = &collision->pairs;
    for (;;) {
        if (pairs->taken == pairs->count) {
            find_batch(collision);
        }
        if (pairs->count == 0) {
            return false;
        }
        uint64_t key = pairs->keys[pairs->taken++];
        places[0] = (uint32_t)(key >> SLOT_BITS);
        places[1] = (uint32_t)key % (1U << SLOT_BITS);
        if (is_present(collision, places[0]) && is_present(collision, places[1])) {
            return true;
        }
    }
}
