// kernel/world/looks.h: animates the entities' sprites, and draws them.
#ifndef KERNEL_WORLD_LOOKS_H
#define KERNEL_WORLD_LOOKS_H

#include "kernel/draw/sheet.h"
#include "kernel/world/world.h"

void looks_animate(World *world, SheetCache *cache, const DrawList *list);

// By layer, then depth, then age. What no frame of this tick can show is left out.
void looks_draw(World *world, SheetCache *cache, DrawList *list);

#endif
