// kernel/world/looks.h: animates the entities' sprites, and draws them. A Look is the component
// that carts know as CtSprite; in the kernel, a Sprite is the asset that it shows.
#ifndef KERNEL_WORLD_LOOKS_H
#define KERNEL_WORLD_LOOKS_H

#include "kernel/draw/sprite_cache.h"
#include "kernel/world/world.h"

void looks_animate(World *world, SpriteCache *cache, const DrawList *list);

// By layer, then depth, then age. What no frame of this tick can show is left out.
void looks_draw(World *world, SpriteCache *cache, DrawList *list);

#endif
