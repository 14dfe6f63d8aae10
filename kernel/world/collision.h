// kernel/world/collision.h: asks what touches what. Answers come in the order that the colliders
// were added, so nothing about the grid shows in them.
//
// The cart moves bodies by writing to them, which the console cannot see. So the grid is built when
// it is first needed, and the entities that the cart fetched lately are checked against it: those
// that have moved, like those added since, are loose, and are tested one by one.
#ifndef KERNEL_WORLD_COLLISION_H
#define KERNEL_WORLD_COLLISION_H

#include "kernel/world/broad.h"

enum { COLLISION_WATCHED = 8, COLLISION_MAX_LOOSE = 256 };

// None of it outlasts a tick, so it is no part of the state.
typedef struct {
    World *world;
    BroadGrid grid;
    bool is_built;
    uint32_t built_count;
    bool *is_loose;
    uint32_t loose[COLLISION_MAX_LOOSE];
    uint32_t loose_count;
    uint32_t watched[COLLISION_WATCHED]; // Slots plus one, the latest first.
    uint64_t work;                       // Since the host was last polled.

} Collision;

// Check the arena afterwards.
void collision_init(Collision *collision, World *world, Arena *arena);

// Any collider may have moved.
static inline void collision_outdate(Collision *collision) {
    collision->is_built = false;
}

void collision_end_tick(Collision *collision);

// The cart has been given a pointer to this entity's body or collider, or has lost one of them.
void collision_watch(Collision *collision, uint32_t slot);

// Fills the world's keys with the places, from `least` on, of what touches `shape` and is on a
// layer of `mask`, but for the shape's own place. Returns how many.
uint32_t collision_overlaps(Collision *collision, const Shape *shape, uint32_t mask,
                            uint32_t least);

// The place of the first collider along the ray, or -1. `own` is left out, as is what it ignores.
int collision_cast(Collision *collision, Ray ray, uint32_t mask, const Shape *own, RayHit *hit);

// For pairs.c.
void collision_build(Collision *collision);

// The budget is charged for answers, not for this work, so that tuning it makes no cart fault. It
// must still let the player quit. False when the cart has to stop.
bool collision_note_work(Collision *collision, uint64_t work);

static inline uint32_t collider_count(const Collision *collision) {
    const Set *colliders = collision->world->builtins[BUILTIN_COLLIDER];
    return colliders ? colliders->count : 0;
}

static inline bool collider_is_present(const Collision *collision, uint32_t place) {
    return !(collision->world->builtins[BUILTIN_COLLIDER]->owners[place] & OWNER_LEAVING);
}

#endif
