#include "tools/os/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "tools/os/posix/descriptor.h"

int directory_lock(const char *path, Error *err) {
    enum { TRIES = 2500, PAUSE_US = 2000 };
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int i = 0; fd >= 0 && i < TRIES; i++) {
        if (flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
            return fd; // A file system that has no locks is used without.
        }
        usleep(PAUSE_US);
    }
    file_failed(err, path, "lock", fd < 0 ? errno : EBUSY);
    close(fd);
    return -1;
}

void directory_unlock(int lock) {
    if (lock >= 0) {
        flock(lock, LOCK_UN); // A child may have the descriptor too.
        close(lock);
    }
}

int numbered_locks_open(const char *path) {
    return open(path, O_RDWR | O_CLOEXEC);
}

void numbered_locks_close(int locks) {
    close(locks);
}

bool numbered_lock_take(int locks, uint64_t number) {
    struct flock lock = {.l_type = F_RDLCK, .l_start = (off_t)number, .l_len = 1};
    return fcntl(locks, F_OFD_SETLK, &lock) == 0;
}

bool numbered_locks_are_held(int locks, uint64_t first, uint64_t count) {
    struct flock lock = {.l_type = F_WRLCK, .l_start = (off_t)first, .l_len = (off_t)count};
    return count && fcntl(locks, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}
