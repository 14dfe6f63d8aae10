// kernel/base/pool.h: slot bookkeeping for objects that carts refer to by handle.
// Callers keep the objects in a parallel array. A handle holds a slot and that slot's generation,
// so one that outlives its object reaches nothing.
#ifndef KERNEL_BASE_POOL_H
#define KERNEL_BASE_POOL_H

#include "kernel/base/arena.h"
#include "kernel/base/stream.h"

typedef uint32_t Handle; // Zero is never live.

typedef struct {
    uint32_t generation; // Odd while live.
    uint32_t next_free;
} PoolSlot;

typedef struct {
    PoolSlot *slots;
    uint32_t capacity;
    uint32_t slot_bits;
    uint32_t opened; // Slots from here on were never used, and are poisoned.
    uint32_t live;
    uint32_t first_free; // A slot plus one, or zero.
} Pool;

enum { POOL_MAX_CAPACITY = 1 << 20 };

// Check the arena afterwards.
void pool_init(Pool *pool, Arena *arena, const char *name, uint32_t capacity);

Handle pool_take(Pool *pool);                 // Zero when full.
bool pool_release(Pool *pool, Handle handle); // False unless live.

// Zero unless live.
static inline Handle pool_handle(const Pool *pool, uint32_t slot) {
    bool live = slot < pool->opened && pool->slots[slot].generation % 2 == 1;
    return live ? pool->slots[slot].generation << pool->slot_bits | slot : 0;
}

// The slot, or -1.
static inline int pool_find(const Pool *pool, Handle handle) {
    uint32_t slot = handle & ((1U << pool->slot_bits) - 1);
    return handle != 0 && pool_handle(pool, slot) == handle ? (int)slot : -1;
}

void pool_clear(Pool *pool); // Makes it as new, so that old handles may come back.
void pool_write(const Pool *pool, StreamOut *out);
void pool_read(Pool *pool, StreamIn *in); // Leaves it clear after a failure.

#endif
