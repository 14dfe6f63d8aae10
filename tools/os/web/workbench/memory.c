// memory.h for the workbench, which maps a block for each build. WebAssembly's memory never
// shrinks, so what is given back is cleared and used again.
#include "tools/os/memory.h"

#include <stdlib.h>

enum { PAGE_BYTES = 64 * KIB, PAGES = 64 * KIB, SYSTEM_PAGE_BYTES = 4 * KIB };

static bool is_spare[PAGES];

static size_t pages_for(size_t size_bytes) {
    return size_bytes / PAGE_BYTES + (size_bytes % PAGE_BYTES != 0);
}

// The C library's first allocation takes all the memory that there is by then for its own.
__attribute__((constructor)) static void start_heap(void) {
    void *volatile first = malloc(1);
    free(first);
}

static size_t take_pages(size_t count) {
    for (size_t page = 0, run = 0; page < __builtin_wasm_memory_size(0); page++) {
        run = is_spare[page] ? run + 1 : 0;
        if (run == count) {
            memset(is_spare + page + 1 - count, false, count);
            return page + 1 - count;
        }
    }
    return __builtin_wasm_memory_grow(0, count);
}

void *memory_map(size_t size_bytes) {
    size_t first = size_bytes ? take_pages(pages_for(size_bytes)) : SIZE_MAX;
    return first == SIZE_MAX ? NULL
                             : (void *)(first * PAGE_BYTES); // NOLINT(performance-no-int-to-ptr)
}

// Most of a pool is never written, and writing zeros over that would make it cost memory.
static void clear(uint64_t *words) {
    uint64_t any = 0;
    for (size_t i = 0; i < SYSTEM_PAGE_BYTES / sizeof *words; i++) {
        any |= words[i];
    }
    if (any) {
        memset(words, 0, SYSTEM_PAGE_BYTES);
    }
}

void memory_unmap_used(const void *memory, size_t size_bytes, size_t used_bytes) {
    if (memory) {
        for (size_t at = 0; at < used_bytes; at += SYSTEM_PAGE_BYTES) {
            clear((uint64_t *)((const uint8_t *)memory + at));
        }
        memset(is_spare + (uintptr_t)memory / PAGE_BYTES, true, pages_for(size_bytes));
    }
}
