// kernel/world/collision.h: keeps track of where the colliders are, for search.h and pairs.h.
//
// The grid is built when it is first needed. The cart moves bodies by writing to them, so from then
// on the VM watches the arrays of bodies and colliders, and each collider that is written to
// becomes a suspect. The next query looks at the suspects. Those that have really changed, like
// those added since, are loose: the grid no longer speaks for them, and they go into a second one.
//
// The cart is charged for each step of all this, at a rate that keeps a whole budget of any kind of
// step to a fraction of a second. docs/cart-code.md states the rates.
#ifndef KERNEL_WORLD_COLLISION_H
#define KERNEL_WORLD_COLLISION_H

#include "kernel/world/loose.h"

enum { COLLIDER_SUSPECT = 1, COLLIDER_LOOSE = 2 };

// None of it outlasts a tick, so it is no part of the state.
typedef struct {
    World *world;
    BroadGrid grid; // Its `shapes` are kept up to date, and its `sorted` are not.
    LooseGrid loose_grid;
    bool is_built;
    uint32_t built_count;
    uint8_t *marks; // By place.
    uint32_t *suspects;
    uint32_t suspect_count;
    uint32_t *loose;
    uint32_t loose_count;
    uint64_t loose_steps; // What searching those has cost.
} Collision;

// Check the arena afterwards.
void collision_init(Collision *collision, World *world, Arena *arena);

// Any collider may have moved.
void collision_outdate(Collision *collision);

// The console has added, removed or changed this entity's body or collider.
void collision_suspect(Collision *collision, uint32_t slot);

// Either brings it up to date, and needs at least one collider. After the second, none is loose.
void collision_update(Collision *collision);
void collision_build(Collision *collision);

// Offers, once each and in no order, the colliders whose boxes overlap `box`. Gives up, and returns
// false, rather than take more than `most_steps`.
bool collision_visit(Collision *collision, Area box, int64_t most_steps, ShapeVisitor *visit,
                     void *user);

// False when the cart has to stop.
static inline bool collision_charge(const Collision *collision, uint64_t steps) {
    vm_charge(collision->world->vm, steps);
    return vm_keep_going(collision->world->vm);
}

static inline uint32_t collider_count(const Collision *collision) {
    const Set *colliders = collision->world->builtins[BUILTIN_COLLIDER];
    return colliders ? colliders->count : 0;
}

static inline bool collider_is_present(const Collision *collision, uint32_t place) {
    const Set *colliders = collision->world->builtins[BUILTIN_COLLIDER];
    return !colliders->leaving || !(colliders->owners[place] & OWNER_LEAVING);
}

#endif
