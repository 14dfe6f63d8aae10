// Preloaded into a player: counts the whole process's allocations, and at exit writes to the file
// ALLOCATIONS_REPORT how many came before the first frame and how many after.
//
// The cart says when that is, by writing the line "counting" to its log.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *piece, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

static _Atomic int counts[2];
static _Atomic int is_counting;

void *malloc(size_t size) {
    counts[is_counting]++;
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    counts[is_counting]++;
    return __libc_calloc(count, size);
}

void *realloc(void *piece, size_t size) {
    counts[is_counting]++;
    return __libc_realloc(piece, size);
}

void *memalign(size_t alignment, size_t size) {
    counts[is_counting]++;
    return __libc_memalign(alignment, size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    return memalign(alignment, size);
}

int posix_memalign(void **piece, size_t alignment, size_t size) {
    *piece = memalign(alignment, size);
    return *piece == NULL;
}

ssize_t write(int fd, const void *bytes, size_t size) {
    is_counting |= size == 9 && !memcmp(bytes, "counting\n", size);
    return syscall(SYS_write, fd, bytes, size);
}
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)

__attribute__((destructor)) static void report(void) {
    char line[64];
    int size = snprintf(line, sizeof line, "counted: %d\nbefore: %d\nafter: %d\n", is_counting,
                        counts[0], counts[1]);
    const char *path = getenv("ALLOCATIONS_REPORT");
    int fd = path ? open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600) : -1;
    if (fd >= 0) {
        write(fd, line, (size_t)size);
    }
}
