#include "kernel/base/pool.h"

void pool_init(Pool *pool, Arena *arena, const char *name, uint32_t capacity) {
    ENSURE(capacity <= POOL_MAX_CAPACITY);
    *pool = (Pool){.slots = ARENA_ARRAY(arena, name, PoolSlot, capacity), .capacity = capacity};
    while (1U << pool->slot_bits < capacity) {
        pool->slot_bits++;
    }
}

Handle pool_handle(const Pool *pool, uint32_t slot) {
    bool live = slot < pool->opened && pool->slots[slot].generation % 2 == 1;
    return live ? pool->slots[slot].generation << pool->slot_bits | slot : 0;
}

Handle pool_take(Pool *pool) {
    uint32_t slot = pool->opened;
    if (pool->first_free) {
        slot = pool->first_free - 1;
        pool->first_free = pool->slots[slot].next_free;
    } else if (pool->opened < pool->capacity) {
        pool->opened++;
    } else {
        return 0;
    }
    pool->slots[slot].generation++;
    pool->slots[slot].next_free = 0;
    pool->live++;
    return pool_handle(pool, slot);
}

int pool_find(const Pool *pool, Handle handle) {
    uint32_t slot = handle & ((1U << pool->slot_bits) - 1);
    return handle != 0 && pool_handle(pool, slot) == handle ? (int)slot : -1;
}

bool pool_release(Pool *pool, Handle handle) {
    int found = pool_find(pool, handle);
    if (found < 0) {
        return false;
    }
    PoolSlot *slot = &pool->slots[found];
    // A slot retires before its generation wraps, because wrapping would revive old handles.
    if (slot->generation++ < UINT32_MAX >> pool->slot_bits) {
        slot->next_free = pool->first_free;
        pool->first_free = (uint32_t)found + 1;
    }
    pool->live--;
    return true;
}
