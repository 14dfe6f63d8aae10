// kernel/world/family.h: parents and children. A child keeps its distance from its parent, changed
// by however it moves itself. Entities are slots here, and -1 is none.
#ifndef KERNEL_WORLD_FAMILY_H
#define KERNEL_WORLD_FAMILY_H

#include "kernel/world/world.h"

static inline int family_parent(const World *world, uint32_t slot) {
    return (int)world->families[slot].parent - 1;
}

// In the order that they joined. `after` is -1 for the first, or else one of them.
int family_next_child(const World *world, uint32_t parent, int after);

// Walks the tree under `root`, parents first. Start from `root` itself.
int family_next_descendant(const World *world, uint32_t root, uint32_t slot);

// `parent` must not be `child`, nor descend from it.
void family_join(World *world, uint32_t child, uint32_t parent);
void family_leave(World *world, uint32_t child);

// Moves the descendants of one entity, or all children, to their places. Returns how many.
uint32_t family_follow(World *world, uint32_t root);
void family_follow_all(World *world);

#endif
