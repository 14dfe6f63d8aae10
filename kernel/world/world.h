// kernel/world/world.h: entities and their components. Functions take slots, which world_find gives
// for handles. What is destroyed or removed is gone at once for every query, and its storage is
// taken back by world_reap, when the tick ends.
#ifndef KERNEL_WORLD_WORLD_H
#define KERNEL_WORLD_WORLD_H

#include "kernel/base/geometry.h"
#include "kernel/base/jobs.h"
#include "kernel/base/pool.h"
#include "kernel/cart/cart.h"
#include "kernel/vm/vm.h"
#include "kernel/world/builtin.h"
#include "kernel/world/set.h"

enum { SLOT_BITS = 18 }; // Enough for the most entities that a cart may have.

typedef struct {
    Point shown_at; // In subpixels.
    uint16_t scope;
    bool was_shown; // In the last tick, and has not teleported since.
    bool is_doomed;
} Entity;

typedef struct {
    float x, y;
} Vec;

// Entities are named by their slots plus one. Siblings form a ring.
typedef struct {
    uint32_t parent;
    uint32_t first_child;
    uint32_t next;
    uint32_t previous;
    Vec offset; // From the parent.
    Vec placed; // Where that last put it, which shows how it has moved since.
} Family;

typedef struct {
    float left, top, right, bottom;
} Area;

// Zeroed, it is the world of a cart that has none: nothing can be made in it.
typedef struct {
    Vm *vm;
    const Workers *workers;
    uint32_t tick_rate;
    float tick_seconds;
    Pool pool;
    Entity *entities;
    Family *families;
    uint32_t child_count;
    uint32_t *doomed;
    uint32_t doomed_count;
    Set *sets;
    uint32_t set_count;
    uint32_t set_capacity;
    Set *builtins[BUILTINS]; // NULL until declared.
    Area bounds;
    uint16_t scope; // Of what is made next.
    bool is_paused;
    bool lacked_body; // A sprite did. For a warning, and no part of the state.

    // Room to sort a key for each entity, within one call.
    uint64_t *keys;
    uint64_t *spare_keys;
} World;

#define NO_BOUNDS ((Area){-__builtin_inff(), -__builtin_inff(), __builtin_inff(), __builtin_inff()})

// Check the arena afterwards.
void world_init(World *world, Vm *vm, const Settings *settings, Arena *arena);

// What is wrong with the layout, or NULL when it has become the last set. There must be room.
const char *world_declare(World *world, const Layout *layout);

Handle world_create(World *world); // Zero when full.

// The slot, or -1. The second also finds what was destroyed in this tick.
static inline int world_find(const World *world, Handle entity) {
    int slot = pool_find(&world->pool, entity);
    return slot >= 0 && !world->entities[slot].is_doomed ? slot : -1;
}

static inline int world_find_any(const World *world, Handle entity) {
    return pool_find(&world->pool, entity);
}

// With its descendants. Returns how many went.
uint32_t world_destroy(World *world, uint32_t slot);
void world_reap(World *world);

// The items of a built-in set, which must be declared.
static inline void *world_items(const World *world, Builtin builtin) {
    return world->vm->memory + world->builtins[builtin]->layout.address;
}

// NULL when it has none.
static inline Body *world_body(const World *world, uint32_t slot) {
    const Set *bodies = world->builtins[BUILTIN_BODY];
    int place = bodies ? set_find(bodies, slot) : -1;
    return place < 0 ? NULL : (Body *)world_items(world, BUILTIN_BODY) + place;
}

#endif
