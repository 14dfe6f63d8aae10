// Host calls that declare, add, find and go through components.
#include "kernel/host/handlers.h"

// CtQuery, in words.
enum {
    QUERY_MAX = 6,
    QUERY_NEXT = 0,
    QUERY_END,
    QUERY_IDS,
    QUERY_ITEMS = QUERY_IDS + QUERY_MAX,
    QUERY_WORDS = QUERY_ITEMS + QUERY_MAX
};

HANDLER(declare) {
    World *world = &console->kit.world;
    Layout layout = {.capacity = a->capacity, .address = a->items, .is_watched = a->watched != 0};
    if (!layout_read(&layout, &console->vm, a->layout)) {
        return 0;
    }
    if (world->set_count == world->set_capacity) {
        console_warn(console, WARN_COMPONENTS,
                     "there is room for %u kinds of component, so nothing can have %.*s. Raise "
                     "`components` under [memory] in cart.ini.",
                     world->set_capacity, NAME_BYTES - 1, layout.name);
        return 0;
    }
    collision_outdate(&console->kit.collision); // It may have another array to watch.
    const char *problem = world_declare(world, &layout);
    if (problem) {
        char buffer[sizeof console->failure];
        Text message = TEXT_OVER(buffer);
        text_add(&message, "the component %.*s is refused: %s", NAME_BYTES - 1, layout.name,
                 problem);
        host_fault(console, text_bytes(&message));
    }
    return problem ? 0 : world->set_count;
}

static Set *set_of(Console *console, uint32_t component) {
    World *world = &console->kit.world;
    return component - 1 < world->set_count ? &world->sets[component - 1] : NULL;
}

// For a component that comes or goes.
static void tell_collision(Console *console, const Set *set, uint32_t slot) {
    Set *const *builtins = console->kit.world.builtins;
    if (set == builtins[BUILTIN_BODY] || set == builtins[BUILTIN_COLLIDER]) {
        collision_suspect(&console->kit.collision, slot);
    }
}

HANDLER(component_add) {
    World *world = &console->kit.world;
    Set *set = set_of(console, a->component);
    int slot = world_find(world, a->entity);
    if (!set || slot < 0) {
        return 0;
    }
    if (set == world->builtins[BUILTIN_SPRITE] && set_find_any(set, (uint32_t)slot) < 0) {
        world->entities[slot].was_shown = false;
    }
    int place = set_add(set, (uint32_t)slot);
    if (place < 0) {
        console_warn(console, WARN_COMPONENT_FULL,
                     "all %u of %s are in use, so another was not added. Raise the number where it "
                     "is declared.",
                     set->layout.capacity, set->layout.name);
        return 0;
    }
    vm_charge(&console->vm, set->layout.size_bytes / VM_BYTES_PER_INSTRUCTION);
    memset(console->vm.memory + set_address(set, (uint32_t)place), 0, set->layout.size_bytes);
    tell_collision(console, set, (uint32_t)slot);
    return set_address(set, (uint32_t)place);
}

HANDLER(component_remove) {
    Set *set = set_of(console, a->component);
    int slot = world_find(&console->kit.world, a->entity);
    if (set && slot >= 0) {
        tell_collision(console, set, (uint32_t)slot);
        set_remove(set, (uint32_t)slot);
    }
}

HANDLER(component_find) {
    const World *world = &console->kit.world;
    const Set *set = set_of(console, a->component);
    int slot = world_find_any(world, a->entity);
    if (!set || slot < 0) {
        return 0;
    }
    console->kit.pairs.asked |= 1U << (a->component - 1) % 32;
    int place = set_find_any(set, (uint32_t)slot);
    if (place < 0) {
        if (a->how == CT_FIND_EXPECTED && !world->entities[slot].is_doomed) {
            console_warn(console, WARN_COMPONENT_MISSING,
                         "ct_get asked for the %s of an entity that has none, and got a blank one. "
                         "Add it with ct_add, or look with ct_try.",
                         set->layout.name);
        }
        return 0;
    }
    uint32_t owner = set->leaving ? set->owners[place] : 0; // Mostly, that spares a cache miss.
    bool counts = !(owner & OWNER_LEAVING) || a->how == CT_FIND_EXPECTED ||
                  (a->how == CT_FIND_UNANNOUNCED && (owner & OWNER_DEPARTED));
    return counts ? set_address(set, (uint32_t)place) : 0;
}

HANDLER(component_count) {
    const Set *set = set_of(console, a->component);
    return set ? set->count - (a->with_removed ? 0 : set->leaving) : 0;
}

static Handle owner_at(const Console *console, const Set *set, uint32_t place) {
    return pool_handle(&console->kit.world.pool, set->owners[place] & OWNER_SLOT);
}

HANDLER(component_owner) {
    const Set *set = set_of(console, a->component);
    bool is_there =
        set && (uint32_t)a->index < set->count && !(set->owners[a->index] & OWNER_LEAVING);
    return is_there ? owner_at(console, set, (uint32_t)a->index) : 0;
}

HANDLER(component_notice) {
    Set *set = set_of(console, a->component);
    uint32_t steps = 0;
    int place =
        set ? set_take_notice(set, a->departed ? OWNER_DEPARTED : OWNER_ARRIVED, &steps) : -1;
    vm_charge(&console->vm, steps);
    return place < 0 ? 0 : owner_at(console, set, (uint32_t)place);
}

// Fills in the places of all but the first.
static bool has_all(Set *const *sets, uint32_t count, uint32_t slot, int *places) {
    for (uint32_t i = 1; i < count; i++) {
        places[i] = set_find(sets[i], slot);
        if (places[i] < 0) {
            return false;
        }
    }
    return true;
}

HANDLER(query_next) {
    uint8_t *query = vm_bytes(&console->vm, a->query, QUERY_WORDS * sizeof(uint32_t));
    uint32_t count = (uint32_t)a->count;
    if (!query || count - 1 >= QUERY_MAX) {
        return 0;
    }
    Set *sets[QUERY_MAX];
    for (uint32_t i = 0; i < count; i++) {
        sets[i] = set_of(console, get_u32(query + 4 * (QUERY_IDS + i)));
        if (!sets[i]) {
            return 0;
        }
    }
    uint32_t first = get_u32(query + 4 * QUERY_NEXT);
    uint32_t end = min_u32(first ? get_u32(query + 4 * QUERY_END) : UINT32_MAX, sets[0]->count);
    int places[QUERY_MAX];
    uint32_t place = first;
    while (place < end && ((sets[0]->owners[place] & OWNER_LEAVING) ||
                           !has_all(sets, count, sets[0]->owners[place] & OWNER_SLOT, places))) {
        place++;
    }
    vm_charge(&console->vm, (uint64_t)(place - first) * count);
    if (place >= end) {
        return 0;
    }
    places[0] = (int)place;
    put_u32(query + 4 * QUERY_NEXT, place + 1);
    put_u32(query + 4 * QUERY_END, end);
    for (uint32_t i = 0; i < count; i++) {
        put_u32(query + 4 * (QUERY_ITEMS + i), set_address(sets[i], (uint32_t)places[i]));
    }
    return owner_at(console, sets[0], place);
}
