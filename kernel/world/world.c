#include "kernel/world/world.h"

#include "kernel/world/family.h"

static const struct {
    char name[NAME_BYTES];
    uint32_t size_bytes;
} BUILTIN_LAYOUTS[BUILTINS] = {
    {"CtBody", sizeof(Body)},   {"CtCollider", sizeof(Collider)},
    {"CtSprite", sizeof(Look)}, {"CtLifetime", sizeof(Lifetime)},
    {"CtOffset", sizeof(Vec)},  {"CtSpriteStyle", sizeof(LookStyle)},
};

void world_init(World *world, Vm *vm, const Settings *settings, Arena *arena) {
    uint32_t count = settings->entities;
    ENSURE(count <= 1U << SLOT_BITS);
    *world = (World){
        .vm = vm,
        .tick_rate = settings->tick_rate,
        .tick_seconds = 1 / (float)settings->tick_rate,
        .set_capacity = settings->components,
        .bounds = NO_BOUNDS,
    };
    pool_init(&world->pool, arena, "entities", count);
    world->entities = ARENA_ARRAY(arena, "entities", Entity, count);
    world->families = ARENA_ARRAY(arena, "entities", Family, count);
    world->doomed = ARENA_ARRAY(arena, "entities", uint32_t, count);
    world->keys = ARENA_ARRAY(arena, "entities", uint64_t, count);
    world->spare_keys = ARENA_ARRAY(arena, "entities", uint64_t, count);
    world->sets = ARENA_ARRAY(arena, "components", Set, world->set_capacity);
    for (uint32_t i = 0; world->sets && i < world->set_capacity; i++) {
        world->sets[i].places = ARENA_ARRAY(arena, "components", uint32_t, count);
        world->sets[i].owners = ARENA_ARRAY(arena, "components", uint32_t, count);
    }
}

static uint64_t end_of(const Layout *layout) {
    return layout->address + (uint64_t)layout->size_bytes * layout->capacity;
}

static const char *check_layout(const World *world, const Layout *layout) {
    if (layout->size_bytes > SET_MAX_ITEM_BYTES || layout->field_count > SET_MAX_FIELDS ||
        layout->name[NAME_BYTES - 1]) {
        return "a component may have 64 KiB, 32 fields and a name of 31 bytes";
    }
    if (layout->capacity > world->pool.capacity || layout->address % sizeof(float) ||
        layout->address == 0 || layout->address < world->vm->desc.guard_bytes ||
        end_of(layout) > world->vm->memory_size) {
        return "its items must lie in the cart's memory, aligned to 4 bytes, and be no more than "
               "`entities`";
    }
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (!field_is_valid(&layout->fields[i], layout->size_bytes)) {
            return "a field must lie within the item, with a known type and a name of up to 31 bytes";
        }
    }
    for (uint32_t i = 0; i < world->set_count; i++) {
        const Layout *other = &world->sets[i].layout;
        if (!memcmp(other->name, layout->name, NAME_BYTES)) {
            return "another component has that name";
        }
        if (other->address < end_of(layout) && layout->address < end_of(other)) {
            return "its items overlap those of another component";
        }
    }
    return NULL;
}

const char *world_declare(World *world, const Layout *layout) {
    ENSURE(world->set_count < world->set_capacity);
    const char *problem = check_layout(world, layout);
    Set *set = &world->sets[world->set_count];
    for (int i = 0; i < BUILTINS && !problem; i++) {
        if (!memcmp(BUILTIN_LAYOUTS[i].name, layout->name, NAME_BYTES)) {
            if (BUILTIN_LAYOUTS[i].size_bytes != layout->size_bytes) {
                return "the console's component of that name has another size";
            }
            world->builtins[i] = set;
        }
    }
    if (!problem) {
        *set = (Set){.places = set->places, .owners = set->owners, .layout = *layout};
        world->set_count++;
    }
    return problem;
}

Handle world_create(World *world) {
    Handle entity = pool_take(&world->pool);
    if (entity) {
        world->entities[world_find_any(world, entity)] = (Entity){.scope = world->scope};
    }
    return entity;
}

static void doom(World *world, uint32_t slot) {
    if (!world->entities[slot].is_doomed) {
        world->entities[slot].is_doomed = true;
        world->doomed[world->doomed_count++] = slot;
        for (uint32_t i = 0; i < world->set_count; i++) {
            set_remove(&world->sets[i], slot);
        }
    }
}

uint32_t world_destroy(World *world, uint32_t slot) {
    uint32_t first = world->doomed_count;
    doom(world, slot);
    for (uint32_t i = first; i < world->doomed_count && world->child_count; i++) {
        uint32_t parent = world->doomed[i];
        for (int child = family_next_child(world, parent, -1); child >= 0;
             child = family_next_child(world, parent, child)) {
            doom(world, (uint32_t)child);
        }
    }
    return world->doomed_count - first;
}

void world_reap(World *world) {
    for (uint32_t i = 0; i < world->set_count; i++) {
        set_compact(&world->sets[i], world->vm->memory);
    }
    for (uint32_t i = 0; i < world->doomed_count; i++) {
        uint32_t slot = world->doomed[i];
        family_leave(world, slot);
        pool_release(&world->pool, pool_handle(&world->pool, slot));
        world->entities[slot] = (Entity){0};
    }
    world->doomed_count = 0;
}
