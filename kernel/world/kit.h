// kernel/world/kit.h: the console's own systems, and their order within a tick. The Kit gathers the
// entities, collision, particles and changed tiles, and is all that the console's tick needs to
// know of them.
#ifndef KERNEL_WORLD_KIT_H
#define KERNEL_WORLD_KIT_H

#include "kernel/cart/tile_edits.h"
#include "kernel/world/pairs.h"
#include "kernel/world/particles.h"

typedef struct {
    World world;
    Particles particles;
    TileEdits tiles;
    Collision collision;
    Pairs pairs;
    SpriteCache sprites;
} Kit;

// A cart that cannot make an entity, a particle or a changed tile is given no room for them, and no
// time is spent on them. Check the arena afterwards.
void kit_init(Kit *kit, Vm *vm, const Cart *cart, bool has_world, bool edits_tiles, Arena *arena);

static inline bool kit_has_world(const Kit *kit) {
    return kit->world.vm != NULL;
}

// In the order of a tick. The cart runs between them.
void kit_move(Kit *kit);
void kit_follow(Kit *kit);
void kit_animate(Kit *kit, const DrawList *list);
void kit_draw(Kit *kit, DrawList *list);
void kit_end_tick(Kit *kit);

#endif
