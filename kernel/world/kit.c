#include "kernel/world/kit.h"

#include "kernel/world/bodies.h"
#include "kernel/world/family.h"

void kit_init(Kit *kit, Vm *vm, const Cart *cart, bool has_world, bool edits_tiles, Arena *arena) {
    *kit = (Kit){.collision.world = &kit->world};
    if (has_world) {
        world_init(&kit->world, vm, &cart->settings, arena);
        collision_init(&kit->collision, &kit->world, arena);
        pairs_init(&kit->pairs, &kit->collision, arena);
        particles_init(&kit->particles, &cart->settings, arena);
    }
    if (edits_tiles) {
        tiles_init(&kit->tiles, cart, arena);
    }
}

void kit_move(Kit *kit) {
    if (!kit->world.is_paused) {
        bodies_move(&kit->world);
        lifetimes_pass(&kit->world);
        collision_outdate(&kit->collision);
    }
    particles_step(&kit->particles, kit->world.is_paused);
}

void kit_follow(Kit *kit) {
    if (kit->world.child_count) {
        family_follow_all(&kit->world);
        collision_outdate(&kit->collision);
    }
}

void kit_animate(Kit *kit, const DrawList *list) {
    if (!kit->world.is_paused) {
        looks_animate(&kit->world, &kit->sprites, list);
    }
}

void kit_draw(Kit *kit, DrawList *list) {
    draw_reset_pen(list);
    looks_draw(&kit->world, &kit->sprites, list);
    particles_draw(&kit->particles, &kit->sprites, list);
}

void kit_end_tick(Kit *kit) {
    world_reap(&kit->world);
    collision_outdate(&kit->collision);
    pairs_forget(&kit->pairs);
}
