// kernel/world/bodies.h: what a tick does to bodies and lifetimes.
#ifndef KERNEL_WORLD_BODIES_H
#define KERNEL_WORLD_BODIES_H

#include "kernel/world/world.h"

void bodies_move(World *world);
void lifetimes_pass(World *world);

#endif
