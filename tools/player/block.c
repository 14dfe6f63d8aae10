#include "tools/player/block.h"

#include <sys/mman.h>

enum { PAGE_BYTES = 4 * KIB };

static const size_t BLOCK_BYTES = (size_t)BLOCK_MIB * MIB;

static uint8_t *block(void) {
#ifdef SANITIZED
    // At every exit the leak checker reads all static memory, which takes longer than most tests.
    void *mapped =
        mmap(NULL, BLOCK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ENSURE(mapped != MAP_FAILED);
    return mapped;
#else
    static _Alignas(PAGE_BYTES) uint8_t bytes[(size_t)BLOCK_MIB * MIB];
    return bytes;
#endif
}

Arena *block_arena(void) {
    static Arena arena;
    if (!arena.base) {
        arena_init(&arena, block(), BLOCK_BYTES);
        // With huge pages, touching one byte of a pool would cost two megabytes.
        madvise(arena.base, arena.capacity, MADV_NOHUGEPAGE);
    }
    return &arena;
}

// So many entities lie on more small pages than a CPU can remember, and pairs visit them at random.
void block_suit(const Arena *arena, const Cart *cart) {
    enum { MANY_ENTITIES = 1 << 17 };
    madvise(arena->base, arena->capacity,
            cart->settings.entities >= MANY_ENTITIES ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}
