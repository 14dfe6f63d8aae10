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

void memory_unmap(const void *memory, size_t size_bytes) {
    if (memory && size_bytes) {
        munmap((void *)memory, size_bytes);
    }
}

int64_t memory_of_machine(void) {
    return (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}
