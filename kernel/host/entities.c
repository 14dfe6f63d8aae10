// Host calls about entities, their sprites, and particles.
#include "kernel/host/handlers.h"
#include "kernel/world/family.h"

enum { DESTROY_COST = 64, FAMILY_COST = 4, PARTICLE_COST = 32, BURST_BYTES = sizeof(Burst) };

static Handle handle_of(const World *world, int slot) {
    return slot < 0 ? 0 : pool_handle(&world->pool, (uint32_t)slot);
}

HANDLER(create) {
    Handle entity = world_create(&console->kit.world);
    if (!entity) {
        console_warn(console, WARN_ENTITIES,
                     "all %u entities are in use, so a new one was not made. Raise `entities` "
                     "under [memory] in cart.ini.",
                     console->cart->settings.entities);
    }
    return entity;
}

HANDLER(destroy) {
    World *world = &console->kit.world;
    int slot = world_find(world, a->entity);
    if (slot >= 0) {
        vm_charge(&console->vm, (uint64_t)world_destroy(world, (uint32_t)slot) * DESTROY_COST);
    }
}

HANDLER(alive) {
    return world_find(&console->kit.world, a->entity) >= 0;
}

HANDLER(entity_count) {
    return console->kit.world.pool.live - console->kit.world.doomed_count;
}

HANDLER(entity_limit) {
    return console->cart->settings.entities;
}

HANDLER(set_parent) {
    World *world = &console->kit.world;
    int child = world_find(world, a->child);
    int parent = world_find(world, a->parent);
    for (int up = parent; up >= 0; up = family_parent(world, (uint32_t)up)) {
        vm_charge(&console->vm, FAMILY_COST);
        if (up == child) {
            return false;
        }
    }
    if (child < 0 || (parent < 0 && a->parent)) {
        return false;
    }
    if (parent < 0) {
        family_leave(world, (uint32_t)child);
    } else if (parent != family_parent(world, (uint32_t)child)) {
        family_join(world, (uint32_t)child, (uint32_t)parent);
    }
    return true;
}

HANDLER(parent) {
    const World *world = &console->kit.world;
    int slot = world_find_any(world, a->child);
    return slot < 0 ? 0 : handle_of(world, family_parent(world, (uint32_t)slot));
}

HANDLER(next_child) {
    const World *world = &console->kit.world;
    int parent = world_find(world, a->parent);
    int child = world_find_any(world, a->after);
    if (parent < 0 ||
        (a->after && (child < 0 || family_parent(world, (uint32_t)child) != parent))) {
        return 0;
    }
    do {
        child = family_next_child(world, (uint32_t)parent, child);
        vm_charge(&console->vm, FAMILY_COST);
    } while (child >= 0 && world->entities[child].is_doomed);
    return handle_of(world, child);
}

HANDLER(teleport) {
    Kit *kit = &console->kit;
    int root = world_find(&kit->world, a->entity);
    Body *body = root < 0 ? NULL : world_body(&kit->world, (uint32_t)root);
    if (!body) {
        return;
    }
    body->x = plain_float(a->x);
    body->y = plain_float(a->y);
    vm_charge(&console->vm, (uint64_t)family_follow(&kit->world, (uint32_t)root) * 4 * FAMILY_COST);
    for (int slot = root; slot >= 0;
         slot = family_next_descendant(&kit->world, (uint32_t)root, (uint32_t)slot)) {
        kit->world.entities[slot].was_shown = false;
        collision_suspect(&kit->collision, (uint32_t)slot);
    }
}

HANDLER(bounds) {
    Area area = {a->x, a->y, a->x + a->w, a->y + a->h};
    console->kit.world.bounds = a->w > 0 && a->h > 0 && area_is_sane(area) ? area : NO_BOUNDS;
}

HANDLER(pause_world) {
    console->kit.world.is_paused = a->on != 0;
}

HANDLER(world_paused) {
    return console->kit.world.is_paused;
}

static uint16_t scope_from(int scope) {
    return (uint16_t)clamp_int(scope, 0, UINT16_MAX);
}

HANDLER(scope) {
    console->kit.world.scope = scope_from(a->scope);
}

HANDLER(set_scope) {
    int slot = world_find(&console->kit.world, a->entity);
    if (slot >= 0) {
        console->kit.world.entities[slot].scope = scope_from(a->scope);
    }
}

HANDLER(destroy_scope) {
    World *world = &console->kit.world;
    vm_charge(&console->vm, world->pool.opened);
    for (uint32_t slot = 0; slot < world->pool.opened; slot++) {
        if (world->entities[slot].scope >= a->scope && pool_handle(&world->pool, slot) &&
            family_parent(world, slot) < 0) {
            vm_charge(&console->vm, (uint64_t)world_destroy(world, slot) * DESTROY_COST);
        }
    }
}

static void warn_of_animation(Console *console, Bytes sprite, Bytes name) {
    char buffer[200];
    Text names = TEXT_OVER(buffer);
    for (uint32_t i = 0; i < animation_count(sprite); i++) {
        Bytes other = animation_at(sprite, i).name;
        if (other.size) {
            text_add(&names, "%s%.*s", names.length ? ", " : "Choose among ",
                     (int)min_u32(other.size, 64), other.data);
        }
    }
    console_warn(console, WARN_ANIMATION, "the sprite has no animation '%.*s'. %s.",
                 (int)min_u32(name.size, 64), name.data,
                 names.length ? buffer : "Tag its frames, or name some in its file or in cart.ini");
}

HANDLER(find_animation) {
    const CachedSprite *sprite =
        sprite_cache_find(&console->kit.sprites, &console->list, a->sprite);
    Bytes name;
    if (!host_text(console, a->name, a->size, &name) || !sprite->frames) {
        return 0;
    }
    uint32_t count = animation_count(sprite->bytes);
    vm_charge(&console->vm, (uint64_t)count * (NAME_COST + name.size / VM_BYTES_PER_INSTRUCTION));
    for (uint32_t i = 0; i < count && vm_keep_going(&console->vm); i++) {
        if (bytes_equal(animation_at(sprite->bytes, i).name, name)) {
            return i + 1;
        }
    }
    if (name.size && !(console->log.warned >> WARN_ANIMATION & 1)) {
        warn_of_animation(console, sprite->bytes, name);
    }
    return name.size ? 0 : ANIMATION_OF_ALL;
}

HANDLER(animation_frame) {
    const CachedSprite *sprite =
        sprite_cache_find(&console->kit.sprites, &console->list, a->sprite);
    bool finished = false;
    uint64_t time_ms = (uint64_t)a->ticks * 1000 / console->cart->settings.tick_rate;
    return (uint32_t)max_int(
        cached_sprite_frame(sprite, (uint32_t)a->animation, time_ms, &finished), 0);
}

HANDLER(emit) {
    const uint8_t *in = vm_bytes(&console->vm, a->burst, BURST_BYTES);
    if (!in) {
        return;
    }
    Burst burst;
    memcpy(&burst, in, sizeof burst);
    uint32_t count = particles_emit(&console->kit.particles, (Vec){a->x, a->y}, &burst);
    vm_charge(&console->vm, (uint64_t)count * PARTICLE_COST);
    if ((int32_t)count < burst.count) {
        console_warn(console, WARN_PARTICLES,
                     "all %u particles are in use, and more were dropped. Raise `particles` under "
                     "[memory] in cart.ini.",
                     console->cart->settings.particles);
    }
}

HANDLER(clear_particles) {
    console->kit.particles.count = 0;
}
