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

// So many entities lie on more small pages than a CPU can remember, and pairs visit them at random.
void block_suit(const Arena *arena, const Cart *cart) {
    enum { MANY_ENTITIES = 1 << 17 };
    madvise(arena->base, arena->capacity,
            cart->settings.entities >= MANY_ENTITIES ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}
