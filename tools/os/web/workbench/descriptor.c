// The C library's own calls for reading a file, since libsndfile opens its files by itself. It has
// one open at a time.
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/os/web/workbench/script.h"

enum { DESCRIPTOR = 3 };

static struct {
    Path path;
    off_t at;
} opened;

static off_t size_of_opened(void) {
    return (off_t)file_info(opened.path.text).size_bytes;
}

// The C library's `open` cannot be replaced alone, so libsndfile is built to call this.
int descriptor_open(const char *path, int flags, ...) {
    errno = (flags & O_ACCMODE) != O_RDONLY      ? EROFS
            : opened.path.text[0]                ? EMFILE
            : file_info(path).kind != FILE_PLAIN ? ENOENT
                                                 : 0;
    if (errno) {
        return -1;
    }
    opened.path = path_normal(path);
    opened.at = 0;
    return DESCRIPTOR;
}

int close(int fd) {
    if (fd == DESCRIPTOR) {
        opened.path.text[0] = '\0';
    }
    return 0;
}

ssize_t read(int fd, void *into, size_t size) {
    (void)fd;
    uint32_t got = page_copy(opened.path.text, (uint32_t)min_i64(opened.at, INT32_MAX), into, size);
    opened.at += got;
    return (ssize_t)got;
}

// The header has a macro of this name.
off_t(lseek)(int fd, off_t offset, int whence) {
    (void)fd;
    offset += whence == SEEK_SET ? 0 : whence == SEEK_CUR ? opened.at : size_of_opened();
    if (offset < 0) {
        errno = EINVAL;
        return -1;
    }
    return opened.at = offset;
}

off_t __wasilibc_tell(int fd) { // NOLINT(bugprone-reserved-identifier): that macro's.
    (void)fd;
    return opened.at;
}

int fstat(int fd, struct stat *status) {
    (void)fd;
    *status = (struct stat){.st_mode = S_IFREG, .st_size = size_of_opened()};
    return 0;
}
