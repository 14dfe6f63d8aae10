#include "tools/os/posix/descriptor.h"

#include <errno.h>
#include <unistd.h>

static const char *remedy_for(int cause) {
    switch (cause) {
    case ENOENT:
    case ENOTDIR: return "Check the path.";
    case EISDIR: return "Name a file.";
    case EACCES:
    case EPERM:
    case EROFS: return "Check the permissions.";
    case ENOSPC:
    case EDQUOT: return "Free some space.";
    case EFBIG: return "Use a smaller file.";
    default: return "Check the file and its disk.";
    }
}

bool file_failed(Error *err, const char *path, const char *verb, int cause) {
    return error_set(err, ERR_FILE, "%s: cannot %s: %s. %s", path, verb, strerror(cause),
                     remedy_for(cause));
}

ssize_t read_all(int fd, void *into, size_t room_bytes) {
    size_t size = 0;
    ssize_t got = 0;
    while (size < room_bytes && (got = read(fd, (char *)into + size, room_bytes - size)) > 0) {
        size += (size_t)got;
    }
    return got < 0 ? -1 : (ssize_t)size;
}

bool write_all(int fd, const void *bytes, size_t size_bytes) {
    for (const uint8_t *at = bytes; size_bytes > 0;) {
        ssize_t written = write(fd, at, size_bytes);
        if (written < 0) {
            return false;
        }
        at += written;
        size_bytes -= (size_t)written;
    }
    return true;
}
