#include "tools/player/block.h"

#include <sys/mman.h>

enum { PAGE_BYTES = 4 * KIB };

Arena *block_arena(void) {
    static _Alignas(PAGE_BYTES) uint8_t block[(size_t)BLOCK_MIB * MIB];
    static Arena arena;
    if (!arena.base) {
        // With huge pages, touching one byte of a pool would cost two megabytes.
        madvise(block, sizeof block, MADV_NOHUGEPAGE);
        arena_init(&arena, block, sizeof block);
    }
    return &arena;
}
