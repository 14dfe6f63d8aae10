#include "tools/player/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "kernel/base/hash.h"
#include "kernel/cart/cart.h"

// Hidden, so that no packer takes it for an asset. Its writer holds a lock on it.
#define TEMPORARY_START ".cartty-"
#define TEMPORARY_END ".tmp"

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

// Reads all that fits. After a failure it gives -1, and errno says why.
static ssize_t read_all(int fd, void *into, size_t room_bytes) {
    size_t size = 0;
    ssize_t got = 0;
    while (size < room_bytes && (got = read(fd, (char *)into + size, room_bytes - size)) > 0) {
        size += (size_t)got;
    }
    return got < 0 ? -1 : (ssize_t)size;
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

bool file_load_open(int fd, const char *path, Arena *arena, Bytes *bytes, Error *err) {
    return load_open(fd, path, false, arena, bytes, err);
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
    if (bytes.size && bytes.data != arena->base + mark) {
        munmap((void *)bytes.data, bytes.size);
    }
    arena_rewind(arena, mark);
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

// Not by opendir, which uses the heap.
void directory_list(const char *path, void (*visit)(void *user, const char *name), void *user) {
    _Alignas(struct dirent64) char entries[4 * KIB];
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (ssize_t size = 0; fd >= 0 && (size = getdents64(fd, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; at < size; at += ((struct dirent64 *)(entries + at))->d_reclen) {
            const char *name = ((struct dirent64 *)(entries + at))->d_name;
            if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
                visit(user, name);
            }
        }
    }
    if (fd >= 0) {
        close(fd);
    }
}

// Through a symbolic link, it is the file behind it that is replaced.
static void find_target(const char *path, char target[PATH_MAX]) {
    if (!realpath(path, target)) {
        Text text = text_over(target, PATH_MAX);
        text_add(&text, "%s", path);
    }
}

// The length of the path up to its last slash, and with it.
static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

// A sweep may take the file between its making and its locking. Then it is made again.
static int open_temporary(NewFile *file, mode_t mode) {
    for (;;) {
        // With the time, since players in two containers can have one process id.
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        Text temporary = TEXT_OVER(file->temporary);
        text_add(&temporary, "%.*s" TEMPORARY_START "%lx-%d" TEMPORARY_END,
                 folder_length(file->target), file->target, (unsigned long)now.tv_nsec,
                 (int)getpid());
        int fd = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        struct stat status;
        if (fd < 0 || flock(fd, LOCK_EX) != 0 || fstat(fd, &status) != 0 || status.st_nlink) {
            return fd;
        }
        close(fd);
    }
}

// Only root can give a file away. A group that cannot be kept must not pass its rights to another.
static void keep_mode(int fd, const struct stat *old) {
    bool has_group =
        fchown(fd, old->st_uid, old->st_gid) == 0 || fchown(fd, (uid_t)-1, old->st_gid) == 0;
    mode_t mode = old->st_mode & ACCESSPERMS;
    fchmod(fd, has_group ? mode : (mode & ~(mode_t)S_IRWXG) | (mode & S_IRWXO) << 3);
}

bool new_file_open(NewFile *file, const char *path, Error *err) {
    *file = (NewFile){.fd = -1};
    struct stat old;
    bool replaces = stat(path, &old) == 0;
    if (replaces && !S_ISREG(old.st_mode)) {
        file->fd = open(path, O_WRONLY | O_CLOEXEC);
    } else if (strlen(path) >= sizeof file->target) {
        errno = ENAMETOOLONG;
    } else {
        find_target(path, file->target);
        file->fd = open_temporary(file, replaces ? 0600 : 0666);
        if (file->fd >= 0 && replaces) {
            keep_mode(file->fd, &old);
        }
    }
    file->name = file->fd >= 0 ? path : NULL;
    return file->fd >= 0 || file_failed(err, path, "write", errno);
}

void new_file_write(NewFile *file, const void *bytes, size_t size_bytes) {
    if (!file->failure && !write_all(file->fd, bytes, size_bytes)) {
        file->failure = errno;
    }
}

void new_file_discard(NewFile *file) {
    if (file->name) {
        close(file->fd);
        if (file->temporary[0]) {
            unlink(file->temporary);
        }
        file->name = NULL;
    }
}

static void remove_if_abandoned(void *directory, const char *name) {
    if (strncmp(name, TEMPORARY_START, strlen(TEMPORARY_START)) != 0 ||
        strcmp(strrchr(name, '.'), TEMPORARY_END) != 0) {
        return;
    }
    char buffer[PATH_MAX + NAME_MAX];
    Text path = TEXT_OVER(buffer);
    text_add(&path, "%s/%s", (const char *)directory, name);
    int fd = open(buffer, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    if (fd >= 0) {
        if (flock(fd, LOCK_SH | LOCK_NB) == 0) {
            unlink(buffer);
        }
        close(fd);
    }
}

void new_files_sweep(const char *directory) {
    directory_list(directory, remove_if_abandoned, (void *)directory);
}

void new_files_sweep_beside(const char *path) {
    char target[PATH_MAX];
    find_target(path, target);
    target[folder_length(target)] = '\0';
    new_files_sweep(*target ? target : ".");
}

// Or a power cut could undo the rename. Not every file system can do this.
static void sync_folder_of(char *path) {
    path[folder_length(path)] = '\0';
    int fd = open(*path ? path : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
}

bool new_file_commit(NewFile *file, Error *err) {
    const char *name = file->name;
    if (!file->failure && file->temporary[0]) {
        if (fsync(file->fd) == 0 && rename(file->temporary, file->target) == 0) {
            sync_folder_of(file->temporary);
            file->temporary[0] = '\0';
        } else {
            file->failure = errno;
        }
    }
    new_file_discard(file);
    return !file->failure || file_failed(err, name, "write", file->failure);
}

bool file_save(const char *path, Bytes bytes, Error *err) {
    NewFile file;
    if (!new_file_open(&file, path, err)) {
        return false;
    }
    new_file_write(&file, bytes.data, bytes.size);
    return new_file_commit(&file, err);
}

bool files_are_same(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

uint64_t file_stamp(const char *path) {
    struct stat s;
    if (stat(path, &s) != 0) {
        return 0;
    }
    const int64_t facts[] = {(int64_t)s.st_ino, s.st_size,        s.st_mtim.tv_sec,
                             s.st_mtim.tv_nsec, s.st_ctim.tv_sec, s.st_ctim.tv_nsec};
    return hash_bytes(facts, sizeof facts, 0);
}
