// kernel/world/stored.h: the world as a section of the state. The components are stored with the
// cart's memory, so this holds what the kernel keeps about them: the entities, and whose each item
// is. See docs/stored-files.md.
#ifndef KERNEL_WORLD_STORED_H
#define KERNEL_WORLD_STORED_H

#include "kernel/world/world.h"

// Between ticks. A world that the cart has not touched writes nothing.
void world_write(const World *world, StreamOut *out);

// Replaces the world, once the cart's memory has its size. After a failure the world is not the one
// that was written, but it is sound.
void world_read(World *world, StreamIn *in);

#endif
