#include "tools/player/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "tools/player/files.h"

bool folder_make(const Folder *folder, Error *err) {
    Path path = folder_file(folder, "");
    if (!path.text[0]) {
        return error_set(err, ERR_FILE,
                         "there is no folder to save in. Set HOME or XDG_DATA_HOME to one.");
    }
    for (char *slash = path.text; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (access(path.text, F_OK) != 0 && mkdir(path.text, 0700) != 0 && errno != EEXIST) {
            return file_failed(err, path.text, "make the folder", errno);
        }
        *slash = '/';
    }
    return true;
}

// On the folder, since its files are replaced. It gives up, so that a player who was stopped while
// holding it cannot keep others from leaving.
int folder_lock(const Folder *folder, Error *err) {
    enum { TRIES = 2500, PAUSE_US = 2000 };
    if (!folder_make(folder, err)) {
        return -1;
    }
    int fd = open(folder->path.text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int i = 0; fd >= 0 && i < TRIES; i++) {
        if (flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
            return fd; // A file system that has no locks is used without.
        }
        usleep(PAUSE_US);
    }
    file_failed(err, folder->path.text, "lock", fd < 0 ? errno : EBUSY);
    close(fd);
    return -1;
}

void folder_unlock(int lock) {
    if (lock >= 0) {
        flock(lock, LOCK_UN); // A child may have the descriptor too.
        close(lock);
    }
}

bool folder_has(const Folder *folder, const char *name, int64_t *age_seconds) {
    Path path = folder_file(folder, name);
    struct stat status;
    if (stat(path.text, &status) != 0) {
        return false;
    }
    if (age_seconds) {
        *age_seconds = folder_time() - status.st_mtime;
    }
    return true;
}

bool folder_read(const Folder *folder, const char *name, uint8_t *into, uint32_t room, Bytes *file,
                 Error *err) {
    Path path = folder_file(folder, name);
    struct stat status;
    *file = (Bytes){0};
    // A link that leads nowhere is an error: its disk may only be missing for now.
    return (lstat(path.text, &status) != 0 && (errno == ENOENT || errno == ENOTDIR)) ||
           file_read_start(path.text, into, room, file, err);
}

bool folder_write(const Folder *folder, const char *name, Bytes file, Error *err) {
    Path path = folder_file(folder, name);
    return file_save(path.text, file, err);
}

bool folder_append(const Folder *folder, const char *name, Bytes more, Error *err) {
    Path path = folder_file(folder, name);
    int fd = open(path.text, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    bool ok = (fd >= 0 && write_all(fd, more.data, more.size)) ||
              file_failed(err, path.text, "write", errno);
    close(fd);
    return ok;
}

bool folder_move(const Folder *from, const char *name, const Folder *to, const char *new_name,
                 Error *err) {
    Path path = folder_file(from, name);
    Path new_path = folder_file(to, new_name);
    return rename(path.text, new_path.text) == 0 || file_failed(err, path.text, "rename", errno);
}

void folder_remove(const Folder *folder, const char *name) {
    Path path = folder_file(folder, name);
    unlink(path.text);
}

void folder_list(const Folder *folder, void (*visit)(void *user, const char *name), void *user) {
    directory_list(folder->path.text, visit, user);
}

int64_t folder_time(void) {
    return time(NULL);
}
