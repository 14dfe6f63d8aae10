#include "tests/support/block.h"

Arena *block_arena(void) {
    static Arena arena;
    if (!arena.base) {
        arena = block_map();
    }
    return &arena;
}

const Workers *shared_workers(uint32_t count) {
    static const Workers *pools[JOBS_MAX_THREADS + 1];
    const Workers **pool = &pools[min_u32(count, JOBS_MAX_THREADS)];
    return *pool = *pool ? *pool : workers_start(count);
}
