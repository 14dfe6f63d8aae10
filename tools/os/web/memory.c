// memory.h for an exported page, which takes what it needs once.
#include "tools/os/memory.h"

void *memory_map(size_t size_bytes) {
    enum { PAGE_BYTES = 64 * KIB };
    size_t first = __builtin_wasm_memory_grow(0, (size_bytes + PAGE_BYTES - 1) / PAGE_BYTES);
    return first == SIZE_MAX ? NULL
                             : (void *)(first * PAGE_BYTES); // NOLINT(performance-no-int-to-ptr)
}

void memory_unmap_used(const void *memory, size_t size_bytes, size_t used_bytes) {
    (void)memory, (void)size_bytes, (void)used_bytes;
}
