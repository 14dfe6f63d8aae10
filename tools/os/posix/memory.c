#include "tools/os/memory.h"

#include <sys/mman.h>
#include <unistd.h>

void *memory_map(size_t size_bytes) {
    void *memory = mmap(NULL, size_bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) {
        return NULL;
    }
    // With huge pages, touching one byte of a pool would cost two megabytes.
    madvise(memory, size_bytes, MADV_NOHUGEPAGE);
    return memory;
}

void memory_unmap_used(const void *memory, size_t size_bytes, size_t used_bytes) {
    (void)used_bytes;
    if (memory && size_bytes) {
        munmap((void *)memory, size_bytes);
    }
}

static bool protect(void *memory, size_t size_bytes, bool is_code) {
    if (is_code) {
        __builtin___clear_cache(memory, (char *)memory + size_bytes);
    }
    return mprotect(memory, size_bytes, PROT_READ | (is_code ? PROT_EXEC : PROT_WRITE)) == 0;
}

const ArenaPages *memory_pages(void) {
    static const ArenaPages PAGES = {protect, memory_map, memory_unmap};
    return &PAGES;
}

int64_t memory_of_machine(void) {
    return (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}
