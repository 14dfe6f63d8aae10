// tools/os/memory.h: address space, straight from the system. It comes zeroed, and a page that is
// never written costs nothing, so a pool can be reserved at its limit. The player carves all that a
// cart needs from one block of it, and never uses the heap.
#ifndef TOOLS_OS_MEMORY_H
#define TOOLS_OS_MEMORY_H

#include "kernel/base/arena.h"

// NULL when the system refuses. An exported page never gets its memory back.
void *memory_map(size_t size_bytes);

// Each is harmless on NULL, or with no size. Past `used_bytes`, all is still zero.
void memory_unmap_used(const void *memory, size_t size_bytes, size_t used_bytes);
static inline void memory_unmap(const void *memory, size_t size_bytes) {
    memory_unmap_used(memory, size_bytes, size_bytes);
}

const ArenaPages *memory_pages(void); // NULL where there is no machine code.

int64_t memory_of_machine(void); // In bytes.

// A block that could not be mapped has no room, which whoever takes from it reports.
static inline Arena block_of(size_t size_bytes) {
    void *memory = memory_map(size_bytes);
    Arena block;
    arena_init(&block, memory, memory ? size_bytes : 0);
    block.pages = memory_pages();
    return block;
}

// Of the size that the build has chosen for a cart.
#define block_map() block_of((size_t)BLOCK_MIB *MIB)

// For a backend's or a renderer's buffers alone. A page has too few addresses for more whole
// blocks.
#define screen_block_map() block_of((size_t)SCREEN_BLOCK_MIB *MIB)
#ifndef SCREEN_BLOCK_MIB
#define SCREEN_BLOCK_MIB BLOCK_MIB
#endif

static inline void block_unmap(Arena *block) {
    arena_release(block);
    memory_unmap_used(block->base, block->capacity, block->dirty);
    *block = (Arena){0};
}

#endif
