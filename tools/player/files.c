#include "tools/player/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "kernel/base/hash.h"
#include "kernel/cart/cart.h"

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

static bool read_stream(int fd, const char *path, Arena *arena, Bytes *bytes, Error *err) {
    size_t room = 0;
    uint8_t *start = arena_free_space(arena, &room);
    size_t size = 0;
    ssize_t got = 0;
    while (size < room && (got = read(fd, start + size, room - size)) > 0) {
        size += (size_t)got;
    }
    arena_keep(arena, "piped files", size);
    *bytes = (Bytes){start, (uint32_t)size};
    return got == 0 || file_failed(err, path, "read", got < 0 ? errno : EFBIG);
}

bool file_load_open(int fd, const char *path, Arena *arena, Bytes *bytes, Error *err) {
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
    void *mapped = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
    *bytes = mapped == MAP_FAILED ? (Bytes){0} : (Bytes){mapped, (uint32_t)status.st_size};
    return mapped != MAP_FAILED || file_failed(err, path, "read", errno);
}

bool file_load(const char *path, Arena *arena, Bytes *bytes, Error *err) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return file_failed(err, path, "open", errno);
    }
    bool ok = file_load_open(fd, path, arena, bytes, err);
    close(fd);
    return ok;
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

bool new_file_open(NewFile *file, const char *path, Error *err) {
    *file = (NewFile){.fd = -1};
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        file->fd = open(path, O_WRONLY | O_CLOEXEC);
    } else if (strlen(path) >= sizeof file->target) {
        errno = ENAMETOOLONG;
    } else {
        // Through a symbolic link, it is the file behind it that is replaced.
        if (!realpath(path, file->target)) {
            memcpy(file->target, path, strlen(path) + 1);
        }
        // With the time, since players in two containers can have one process id.
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        Text temporary = TEXT_OVER(file->temporary);
        text_add(&temporary, "%s.%lx.%d.tmp", file->target, (unsigned long)now.tv_nsec,
                 (int)getpid());
        file->fd = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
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

bool new_file_is_abandoned(const char *name) {
    const char *end = strrchr(name, '.');
    const char *dot = end ? memrchr(name, '.', (size_t)(end - name)) : NULL;
    char *after = NULL;
    long pid = dot && !strcmp(end, ".tmp") ? strtol(dot + 1, &after, 10) : 0;
    return pid > 0 && after == end && kill((pid_t)pid, 0) != 0 && errno == ESRCH;
}

// Or a power cut could undo the rename. Not every file system can do this.
static void sync_folder_of(char *path) {
    char *slash = strrchr(path, '/');
    if (slash) {
        slash[1] = '\0';
    }
    int fd = open(slash ? path : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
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

bool file_can_be_saved(const char *path, Error *err) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)) {
        return true; // Opening and closing it would end its reader.
    }
    NewFile file;
    bool ok = new_file_open(&file, path, err);
    new_file_discard(&file);
    return ok;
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
