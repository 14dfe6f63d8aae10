#include "kernel/world/collision.h"

enum { BUILD_STEPS = 6, SUSPECT_STEPS = 8, LOOSE_LEVEL_STEPS = 2 };

// Building afresh is quicker than looking at more than this part of the colliders.
enum { COLLIDERS_A_SUSPECT = 2 };

void collision_init(Collision *collision, World *world, Arena *arena) {
    uint32_t count = world->pool.capacity;
    *collision = (Collision){.world = world};
    broad_init(&collision->grid, count, arena);
    loose_init(&collision->loose_grid, collision->grid.shapes, count, arena);
    collision->marks = ARENA_ARRAY(arena, "collision", uint8_t, count);
    collision->suspects = ARENA_ARRAY(arena, "collision", uint32_t, count);
    collision->loose = ARENA_ARRAY(arena, "collision", uint32_t, count);
}

void collision_outdate(Collision *collision) {
    if (!collision->is_built) {
        return;
    }
    while (collision->suspect_count) {
        collision->marks[collision->suspects[--collision->suspect_count]] = 0;
    }
    while (collision->loose_count) {
        uint32_t place = collision->loose[--collision->loose_count];
        loose_remove(&collision->loose_grid, place);
        collision->marks[place] = 0;
    }
    loose_forget_levels(&collision->loose_grid);
    collision->loose_steps = 0;
    collision->is_built = false;
    vm_watch(collision->world->vm, (VmWatch){0});
}

void collision_suspect(Collision *collision, uint32_t slot) {
    int place =
        collision->is_built ? set_find_any(collision->world->builtins[BUILTIN_COLLIDER], slot) : -1;
    if (place >= 0 && !(collision->marks[place] & COLLIDER_SUSPECT)) {
        collision->marks[place] |= COLLIDER_SUSPECT;
        collision->suspects[collision->suspect_count++] = (uint32_t)place;
    }
}

// The size is a constant where this is inlined, which spares a division.
ALWAYS_INLINE void suspect_items(Collision *collision, const Set *set, uint32_t item_bytes,
                                 uint32_t address, uint32_t size) {
    if (!set || address + size <= set->layout.address) {
        return;
    }
    uint32_t first = (max_u32(address, set->layout.address) - set->layout.address) / item_bytes;
    uint32_t end = min_u32((address + size - 1 - set->layout.address) / item_bytes + 1, set->count);
    if (first < end && end - first > 1 + collider_count(collision) / COLLIDERS_A_SUSPECT) {
        collision_outdate(collision);
        return;
    }
    // No single store reaches more than two, and the VM takes no charge in the middle of one.
    if (first + 2 < end) {
        vm_charge(collision->world->vm, end - first);
    }
    for (uint32_t place = first; place < end; place++) {
        collision_suspect(collision, set->owners[place] & OWNER_SLOT);
    }
}

static void note_store(void *user, uint32_t address, uint32_t size) {
    Collision *collision = user;
    Set *const *builtins = collision->world->builtins;
    suspect_items(collision, builtins[BUILTIN_BODY], sizeof(Body), address, size);
    suspect_items(collision, builtins[BUILTIN_COLLIDER], sizeof(Collider), address, size);
}

static void watch_arrays(Collision *collision) {
    const Set *colliders = collision->world->builtins[BUILTIN_COLLIDER];
    const Set *bodies = collision->world->builtins[BUILTIN_BODY];
    bodies = bodies ? bodies : colliders;
    vm_watch(collision->world->vm,
             (VmWatch){min_u32(set_address(bodies, 0), set_address(colliders, 0)),
                       max_u32(set_address(bodies, bodies->layout.capacity),
                               set_address(colliders, colliders->layout.capacity)),
                       note_store, collision});
}

void collision_build(Collision *collision) {
    collision_outdate(collision);
    collision->built_count = collider_count(collision);
    collision_charge(collision, (uint64_t)collision->built_count * BUILD_STEPS);
    broad_build(&collision->grid, collision->world, collision->built_count);
    collision->is_built = true;
    watch_arrays(collision);
}

static bool shapes_are_same(const Shape *a, const Shape *b) {
    return a->box.left == b->box.left && a->box.top == b->box.top && a->box.right == b->box.right &&
           a->box.bottom == b->box.bottom && a->layers == b->layers && a->ignores == b->ignores &&
           a->is_round == b->is_round;
}

static void check_suspect(Collision *collision, uint32_t place) {
    Shape *known = &collision->grid.shapes[place];
    Shape now = shape_of(collision->world, place);
    bool is_loose = collision->marks[place] & COLLIDER_LOOSE;
    collision->marks[place] &= ~COLLIDER_SUSPECT;
    if ((is_loose || place < collision->built_count) && shapes_are_same(&now, known)) {
        return;
    }
    if (is_loose) {
        loose_remove(&collision->loose_grid, place);
    } else {
        collision->marks[place] = COLLIDER_LOOSE;
        collision->loose[collision->loose_count++] = place;
    }
    *known = now;
    loose_add(&collision->loose_grid, place);
}

void collision_update(Collision *collision) {
    // The sorted grid is quicker to search, so it is built again once the other has cost as much.
    uint32_t count = collider_count(collision);
    if (!collision->is_built || collision->suspect_count > 1 + count / COLLIDERS_A_SUSPECT ||
        collision->loose_steps > (uint64_t)count * BUILD_STEPS) {
        collision_build(collision);
    }
    collision_charge(collision, (uint64_t)collision->suspect_count * SUSPECT_STEPS);
    while (collision->suspect_count) {
        check_suspect(collision, collision->suspects[--collision->suspect_count]);
    }
}

typedef struct {
    const Collision *collision;
    Area box;
    int64_t steps_left;
    ShapeVisitor *visit;
    void *user;
} BoxQuery;

static void pass_on(void *user, const Shape *shape) {
    const BoxQuery *query = user;
    if (collider_is_present(query->collision, shape->place)) {
        query->visit(query->user, shape);
    }
}

// False, now and from then on, when there are not so many left.
static bool take_steps(BoxQuery *query, uint64_t steps) {
    query->steps_left =
        query->steps_left >= (int64_t)steps ? query->steps_left - (int64_t)steps : -1;
    return query->steps_left >= 0;
}

ALWAYS_INLINE bool visit_run(void *user, uint32_t first, uint32_t end) {
    BoxQuery *query = user;
    const Collision *collision = query->collision;
    if (!take_steps(query, 1 + end - first)) {
        return false;
    }
    for (const Shape *shape = collision->grid.sorted + first; shape < collision->grid.sorted + end;
         shape++) {
        if (areas_overlap(shape->box, query->box) &&
            !(collision->loose_count && collision->marks[shape->place])) {
            pass_on(query, shape);
        }
    }
    return true;
}

// By their cells, unless they are fewer than those.
static void visit_loose(BoxQuery *query) {
    const Collision *collision = query->collision;
    const LooseGrid *grid = &collision->loose_grid;
    uint64_t level_steps = (uint64_t)__builtin_popcountll(grid->levels) * LOOSE_LEVEL_STEPS;
    uint64_t cells = level_steps < collision->loose_count && take_steps(query, level_steps)
                         ? loose_cells_near(grid, query->box)
                         : UINT64_MAX;
    if (cells < collision->loose_count) {
        if (take_steps(query, cells)) {
            loose_search(grid, query->box, &query->steps_left, pass_on, query);
        }
    } else if (take_steps(query, collision->loose_count)) {
        for (uint32_t i = 0; i < collision->loose_count; i++) {
            const Shape *shape = &grid->shapes[collision->loose[i]];
            if (shape->layers && areas_overlap(shape->box, query->box)) {
                pass_on(query, shape);
            }
        }
    }
}

bool collision_visit(Collision *collision, Area box, int64_t most_steps, ShapeVisitor *visit,
                     void *user) {
    BoxQuery query = {collision, box, most_steps, visit, user};
    broad_search(&collision->grid, box, 0, visit_run, &query);
    if (collision->loose_count) {
        int64_t had = query.steps_left;
        visit_loose(&query);
        collision->loose_steps += (uint64_t)(had - query.steps_left);
    }
    collision_charge(collision, (uint64_t)(most_steps - query.steps_left));
    return query.steps_left >= 0;
}
