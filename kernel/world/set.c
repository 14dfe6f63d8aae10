#include "kernel/world/set.h"

static void set_flags(Set *set, uint32_t place, uint32_t flags) {
    uint32_t was = set->owners[place];
    set->leaving += !!(flags & OWNER_LEAVING) - !!(was & OWNER_LEAVING);
    set->arrived += !!(flags & OWNER_ARRIVED) - !!(was & OWNER_ARRIVED);
    set->departed += !!(flags & OWNER_DEPARTED) - !!(was & OWNER_DEPARTED);
    set->owners[place] = (was & OWNER_SLOT) | flags;
}

int set_add(Set *set, uint32_t slot) {
    if (!set->places[slot]) {
        if (set->count == set->layout.capacity) {
            return -1;
        }
        set->owners[set->count] = slot;
        set->places[slot] = ++set->count;
    }
    uint32_t place = set->places[slot] - 1;
    set_flags(set, place, set->layout.is_watched ? OWNER_ARRIVED : 0);
    return (int)place;
}

void set_remove(Set *set, uint32_t slot) {
    int place = set_find(set, slot);
    if (place >= 0) {
        set_flags(set, (uint32_t)place,
                  OWNER_LEAVING | (set->layout.is_watched ? OWNER_DEPARTED : 0));
    }
}

int set_take_notice(Set *set, uint32_t notice, uint32_t *steps) {
    if ((notice == OWNER_ARRIVED ? set->arrived : set->departed) == 0) {
        set->cursor = 0;
        return -1;
    }
    for (; !(set->owners[set->cursor] & notice); ++*steps) {
        set->cursor = (set->cursor + 1) % set->count;
    }
    set_flags(set, set->cursor, set->owners[set->cursor] & ~(OWNER_SLOT | notice));
    return (int)set->cursor;
}

void set_compact(Set *set, uint8_t *memory) {
    set->cursor = 0;
    if (set->leaving == 0) {
        return;
    }
    uint32_t kept = 0;
    while (!(set->owners[kept] & OWNER_LEAVING)) {
        kept++;
    }
    for (uint32_t place = kept; place < set->count;) {
        for (; place < set->count && (set->owners[place] & OWNER_LEAVING); place++) {
            set->places[set->owners[place] & OWNER_SLOT] = 0;
        }
        uint8_t *to = memory + set_address(set, kept);
        uint32_t first = place;
        for (; place < set->count && !(set->owners[place] & OWNER_LEAVING); place++) {
            set->owners[kept] = set->owners[place];
            set->places[set->owners[place] & OWNER_SLOT] = ++kept;
        }
        memmove(to, memory + set_address(set, first),
                (size_t)(place - first) * set->layout.size_bytes);
    }
    set->count = kept;
    set->leaving = set->departed = 0;
}
