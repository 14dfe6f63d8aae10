#include "tools/os/new_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/os/clock.h"
#include "tools/os/posix/descriptor.h"

// Hidden, so that no packer takes it for an asset. Its writer holds a lock on it.
#define TEMPORARY_START ".cartty-"
#define TEMPORARY_END ".tmp"

// With a slash at its end.
static Path directory_of(Path path) {
    char *slash = strrchr(path.text, '/');
    if (!slash) {
        return (Path){"./"};
    }
    slash[1] = '\0';
    return path;
}

// A sweep may take the file between its making and its locking. Then it is made again.
static int open_temporary(NewFile *file, mode_t mode) {
    for (;;) {
        Text temporary = TEXT_OVER(file->temporary.text);
        text_add(&temporary, "%s" TEMPORARY_START "%llx" TEMPORARY_END,
                 directory_of(file->target).text, (unsigned long long)random_number());
        int fd = open(file->temporary.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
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
    *file = (NewFile){.handle = -1};
    struct stat old;
    bool replaces = stat(path, &old) == 0;
    if (replaces && !S_ISREG(old.st_mode)) {
        file->handle = open(path, O_WRONLY | O_CLOEXEC);
    } else if (strlen(path) >= sizeof file->target - FILE_NAME_BYTES) {
        errno = ENAMETOOLONG;
    } else {
        // Through a symbolic link, it is the file behind it that is replaced.
        if (!file_real_path(path, &file->target)) {
            memcpy(file->target.text, path, strlen(path) + 1);
        }
        file->handle = open_temporary(file, replaces ? 0600 : 0666);
        if (file->handle >= 0 && replaces) {
            keep_mode(file->handle, &old);
        } else if (file->handle >= 0) {
            share_with_team(file->handle, directory_of(file->target).text);
        }
    }
    file->name = file->handle >= 0 ? path : NULL;
    return file->handle >= 0 || file_failed(err, path, "write", errno);
}

void new_file_write(NewFile *file, const void *bytes, size_t size_bytes) {
    if (!file->failure && !write_all(file->handle, bytes, size_bytes)) {
        file->failure = errno;
    }
}

void new_file_discard(NewFile *file) {
    if (file->name) {
        close(file->handle);
        if (file->temporary.text[0]) {
            unlink(file->temporary.text);
        }
        file->name = NULL;
    }
}

static void remove_if_abandoned(void *directory, const char *name) {
    if (strncmp(name, TEMPORARY_START, strlen(TEMPORARY_START)) != 0 ||
        strcmp(strrchr(name, '.'), TEMPORARY_END) != 0) {
        return;
    }
    char buffer[PATH_BYTES + FILE_NAME_BYTES];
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
    directory_list(directory, remove_if_abandoned, (void *)directory, &(Error){0});
}

// Or a power cut could undo the rename. Not every file system can do this.
static void sync_directory(const char *path) {
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
}

bool new_file_commit(NewFile *file, Error *err) {
    const char *name = file->name;
    if (!file->failure && file->temporary.text[0]) {
        if (fsync(file->handle) == 0 && rename(file->temporary.text, file->target.text) == 0) {
            sync_directory(directory_of(file->target).text);
            file->temporary.text[0] = '\0';
        } else {
            file->failure = errno;
        }
    }
    new_file_discard(file);
    return !file->failure || file_failed(err, name, "write", file->failure);
}

void new_file_rewrite_start(NewFile *file, Bytes start) {
    if (pwrite(file->handle, start.data, start.size, 0) < 0 && errno != ESPIPE) {
        file->failure = errno;
    }
}

void new_file_make_executable(NewFile *file) {
    struct stat status;
    if (file->temporary.text[0] && fstat(file->handle, &status) == 0) {
        fchmod(file->handle, status.st_mode | (status.st_mode & 0444) >> 2);
    }
}

bool new_file_try(const char *path, Error *err) {
    FileKind kind = file_info(path).kind;
    if (kind == FILE_PIPE) {
        return true; // Opening and closing it would end its reader.
    }
    if (kind == FILE_PLAIN && access(path, W_OK) != 0 && errno != ETXTBSY) {
        return file_failed(err, path, "write", errno);
    }
    NewFile file;
    bool ok = new_file_open(&file, path, err);
    new_file_discard(&file);
    if (ok && file.temporary.text[0]) {
        new_files_sweep(directory_of(file.target).text);
    }
    return ok;
}
