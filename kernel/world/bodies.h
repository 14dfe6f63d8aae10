// kernel/world/bodies.h: what a tick does to bodies and lifetimes. Both lie in the cart's memory,
// and these run over them natively, so a cart spends none of its own instructions on moving a
// crowd.
#ifndef KERNEL_WORLD_BODIES_H
#define KERNEL_WORLD_BODIES_H

#include "kernel/world/world.h"

void bodies_move(World *world);
void lifetimes_pass(World *world);

#endif
