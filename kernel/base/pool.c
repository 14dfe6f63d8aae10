#include "kernel/base/pool.h"

void pool_init(Pool *pool, Arena *arena, const char *name, uint32_t capacity) {
    ENSURE(capacity <= POOL_MAX_CAPACITY);
    *pool = (Pool){.slots = ARENA_ARRAY(arena, name, PoolSlot, capacity), .capacity = capacity};
    while (1U << pool->slot_bits < capacity) {
        pool->slot_bits++;
    }
    poison(pool->slots, pool->slots ? capacity * sizeof *pool->slots : 0);
}

Handle pool_take(Pool *pool) {
    uint32_t slot = pool->opened;
    if (pool->first_free) {
        slot = pool->first_free - 1;
        pool->first_free = pool->slots[slot].next_free;
    } else if (pool->opened < pool->capacity) {
        pool->opened++;
        unpoison(&pool->slots[slot], sizeof *pool->slots);
    } else {
        return 0;
    }
    pool->slots[slot].generation++;
    pool->slots[slot].next_free = 0;
    pool->live++;
    return pool_handle(pool, slot);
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

void pool_clear(Pool *pool) {
    if (pool->opened) {
        memset(pool->slots, 0, pool->opened * sizeof *pool->slots);
        poison(pool->slots, pool->opened * sizeof *pool->slots);
    }
    pool->opened = pool->live = pool->first_free = 0;
}

void pool_write(const Pool *pool, StreamOut *out) {
    stream_put_u32(out, pool->opened);
    stream_put_u32(out, pool->first_free);
    stream_put(out, pool->slots, pool->opened * sizeof *pool->slots);
}

static bool is_sound(Pool *pool) {
    uint32_t last_generation = UINT32_MAX >> pool->slot_bits;
    for (uint32_t slot = 0; slot < pool->opened; slot++) {
        if (pool->slots[slot].generation > (uint64_t)last_generation + 1) {
            return false;
        }
        pool->live += pool->slots[slot].generation % 2;
    }
    // A free list that is longer than there are free slots runs in a circle.
    uint32_t left = pool->opened - pool->live;
    for (uint32_t next = pool->first_free; next; next = pool->slots[next - 1].next_free) {
        if (left-- == 0 || next > pool->opened || pool->slots[next - 1].generation % 2 ||
            pool->slots[next - 1].generation > last_generation) {
            return false;
        }
    }
    return true;
}

void pool_read(Pool *pool, StreamIn *in) {
    pool_clear(pool);
    pool->opened = stream_get_up_to(in, pool->capacity);
    pool->first_free = stream_get_u32(in);
    unpoison(pool->slots, pool->opened * sizeof *pool->slots);
    stream_get(in, pool->slots, pool->opened * sizeof *pool->slots);
    if (!stream_require(in, is_sound(pool))) {
        pool_clear(pool);
    }
}
