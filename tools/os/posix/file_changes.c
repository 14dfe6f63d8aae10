#include "tools/os/file_changes.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernel/base/hash.h"
#include "tools/os/file.h"

uint64_t file_hash(const char *path, uint64_t most_bytes) {
    FileInfo info = file_info(path);
    int fd = info.kind == FILE_PLAIN && info.size_bytes <= most_bytes
                 ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
                 : -1;
    if (fd < 0) {
        return 0;
    }
    Hasher hasher;
    hasher_begin(&hasher);
    uint8_t piece[64 * KIB];
    ssize_t got = 0;
    for (uint64_t at = 0; at <= most_bytes && (got = read(fd, piece, sizeof piece)) > 0;
         at += (uint64_t)got) {
        hasher_add(&hasher, piece, (size_t)got);
    }
    close(fd);
    return got == 0 ? hasher_end(&hasher) : 0;
}

int64_t file_changed_ns(const char *path) {
    struct stat status;
    return stat(path, &status) == 0
               ? (int64_t)status.st_ctim.tv_sec * 1000 * NS_PER_MS + status.st_ctim.tv_nsec
               : INT64_MAX;
}

void file_touch(const char *path) {
    utimensat(AT_FDCWD, path, NULL, 0);
}
