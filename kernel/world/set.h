// kernel/world/set.h: one kind of component, as a sparse set. Its items lie in the cart's memory,
// in the order that they were added; the tables that say whose they are stay here. An item that
// leaves keeps its place until the tick ends, so pointers last that long.
#ifndef KERNEL_WORLD_SET_H
#define KERNEL_WORLD_SET_H

#include "kernel/world/layout.h"

// An owner is an entity's slot, with these above it.
enum {
    OWNER_SLOT = (1 << 24) - 1,
    OWNER_LEAVING = 1 << 24,
    OWNER_ARRIVED = 1 << 25, // This and the next: the cart has yet to be told.
    OWNER_DEPARTED = 1 << 26,
};

typedef struct {
    uint32_t *places; // For each slot, its item's place plus one, or zero.
    uint32_t *owners;
    uint32_t count;
    uint32_t leaving;
    uint32_t arrived;
    uint32_t departed;
    uint32_t cursor; // Where the search for those two goes on.
    Layout layout;
} Set;

static inline uint32_t set_address(const Set *set, uint32_t place) {
    return set->layout.address + place * set->layout.size_bytes;
}

// These give a place, or -1.
static inline int set_find_any(const Set *set, uint32_t slot) {
    return (int)set->places[slot] - 1;
}

static inline int set_find(const Set *set, uint32_t slot) {
    int place = set_find_any(set, slot);
    return place >= 0 && !(set->owners[place] & OWNER_LEAVING) ? place : -1;
}

int set_add(Set *set, uint32_t slot); // The place that it has already, if any.
void set_remove(Set *set, uint32_t slot);

// Clears `notice`, an owner's flag, on one item that has it. Adds the places looked at to `steps`.
int set_take_notice(Set *set, uint32_t notice, uint32_t *steps);

// Closes the gaps of those that left.
void set_compact(Set *set, uint8_t *memory);

#endif
