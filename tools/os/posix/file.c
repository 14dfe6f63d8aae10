#include "tools/os/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernel/base/hash.h"
#include "kernel/cart/cart.h"
#include "tools/os/posix/descriptor.h"

_Static_assert(PATH_BYTES >= PATH_MAX && FILE_NAME_BYTES > NAME_MAX, "the system fills these");

FileInfo file_info(const char *path) {
    struct stat s;
    if (stat(path, &s) != 0) {
        return (FileInfo){0};
    }
    const int64_t facts[] = {(int64_t)s.st_ino, s.st_size,        s.st_mtim.tv_sec,
                             s.st_mtim.tv_nsec, s.st_ctim.tv_sec, s.st_ctim.tv_nsec};
    return (FileInfo){
        .kind = S_ISREG(s.st_mode)    ? FILE_PLAIN
                : S_ISDIR(s.st_mode)  ? FILE_DIRECTORY
                : S_ISFIFO(s.st_mode) ? FILE_PIPE
                                      : FILE_DEVICE,
        .size_bytes = (uint64_t)s.st_size,
        .written_at = s.st_mtime,
        .identity = hash_bytes(&s.st_ino, sizeof s.st_ino, s.st_dev),
        .stamp = hash_bytes(facts, sizeof facts, 0),
    };
}

bool file_is_absent(const char *path) {
    struct stat status;
    return lstat(path, &status) != 0 && (errno == ENOENT || errno == ENOTDIR);
}

bool file_real_path(const char *path, Path *real) {
    return realpath(path, real->text) != NULL;
}

static bool read_stream(int fd, const char *path, Arena *arena, Bytes *bytes, Error *err) {
    size_t room = 0;
    uint8_t *start = arena_free_space(arena, &room);
    ssize_t size = read_all(fd, start, room);
    *bytes = (Bytes){start, (uint32_t)max_i64(size, 0)};
    arena_keep(arena, "piped files", bytes->size);
    return (size >= 0 && bytes->size < room) ||
           file_failed(err, path, "read", size < 0 ? errno : EFBIG);
}

// A file that shrinks meanwhile ends in zeros, which its checksum shows.
static void *map_copy(int fd, size_t size) {
    void *copy = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (copy != MAP_FAILED && read_all(fd, copy, size) < 0) {
        munmap(copy, size);
        return MAP_FAILED;
    }
    return copy;
}

static bool load_open(int fd, const char *path, bool copies, Arena *arena, Bytes *bytes,
                      Error *err) {
    struct stat status;
    if (fstat(fd, &status) != 0) {
        return file_failed(err, path, "read", errno);
    }
    if (!S_ISREG(status.st_mode) || status.st_size == 0) {
        return read_stream(fd, path, arena, bytes, err);
    }
    if (status.st_size > CART_MAX_BYTES) {
        return file_failed(err, path, "read", EFBIG);
    }
    size_t size = (size_t)status.st_size;
    void *mapped = copies ? map_copy(fd, size) : mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    *bytes = mapped == MAP_FAILED ? (Bytes){0} : (Bytes){mapped, (uint32_t)size};
    return mapped != MAP_FAILED || file_failed(err, path, "read", errno);
}

static bool load(const char *path, const char *name, bool copies, Arena *arena, Bytes *bytes,
                 Error *err) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return file_failed(err, name, "open", errno);
    }
    bool ok = load_open(fd, name, copies, arena, bytes, err);
    close(fd);
    return ok;
}

bool file_load(const char *path, Arena *arena, Bytes *bytes, Error *err) {
    return load(path, path, false, arena, bytes, err);
}

bool file_load_copy(const char *path, const char *name, Arena *arena, Bytes *bytes, Error *err) {
    return load(path, name, true, arena, bytes, err);
}

bool file_read_start(const char *path, uint8_t *into, uint32_t room, Bytes *bytes, Error *err) {
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        return file_failed(err, path, "open", errno);
    }
    ssize_t size = read_all(fd, into, room);
    int cause = errno;
    close(fd);
    *bytes = (Bytes){into, (uint32_t)max_i64(size, 0)};
    return size >= 0 || file_failed(err, path, "read", cause);
}

void file_unload(Bytes bytes, Arena *arena, size_t mark) {
    if (bytes.size && (uintptr_t)bytes.data != (uintptr_t)arena->base + mark) {
        munmap((void *)bytes.data, bytes.size);
    }
    arena_rewind(arena, mark);
}

bool file_append(const char *path, Bytes more, Error *err) {
    int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0) {
        return file_failed(err, path, "write", errno);
    }
    bool ok = write_all(fd, more.data, more.size) || file_failed(err, path, "write", errno);
    close(fd);
    return ok;
}

bool file_rename(const char *path, const char *new_path, Error *err) {
    return rename(path, new_path) == 0 || file_failed(err, path, "rename", errno);
}

void file_remove(const char *path) {
    remove(path);
}

void share_with_team(int fd, const char *folder) {
    struct stat above;
    struct stat own;
    if (stat(folder, &above) == 0 &&
        (above.st_mode & (S_ISGID | S_IWGRP | S_ISVTX)) == (S_ISGID | S_IWGRP) &&
        fstat(fd, &own) == 0 && own.st_gid == above.st_gid && (own.st_mode & S_IRGRP)) {
        fchmod(fd, (own.st_mode & ALLPERMS) | S_IWGRP);
    }
}

static bool make_one_directory(const char *path, bool is_private) {
    if (mkdir(path, is_private ? 0700 : 0777) != 0) {
        return errno == EEXIST;
    }
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fd >= 0) {
        Path above;
        Text text = TEXT_OVER(above.text);
        text_add(&text, "%s/..", path);
        share_with_team(fd, above.text);
        close(fd);
    }
    return true;
}

bool directory_make(const char *path, bool is_private, Error *err) {
    Path part;
    Text text = TEXT_OVER(part.text);
    text_add(&text, "%s/", path);
    for (char *slash = part.text; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (access(part.text, F_OK) != 0 && !make_one_directory(part.text, is_private)) {
            return file_failed(err, part.text, "make the folder", errno);
        }
        *slash = '/';
    }
    return true;
}

// Not by opendir, which uses the heap.
bool directory_list(const char *path, DirectoryVisitor *visit, void *user, Error *err) {
    _Alignas(struct dirent64) char entries[4 * KIB];
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0) {
        return file_failed(err, path, "open", errno);
    }
    ssize_t size = 0;
    while ((size = getdents64(fd, entries, sizeof entries)) > 0) {
        for (ssize_t at = 0; at < size; at += ((struct dirent64 *)(entries + at))->d_reclen) {
            const char *name = ((struct dirent64 *)(entries + at))->d_name;
            if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
                visit(user, name);
            }
        }
    }
    bool ok = size == 0 || file_failed(err, path, "read", errno);
    close(fd);
    return ok;
}
