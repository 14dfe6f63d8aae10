#include "tools/player/mapped.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/player/block.h"
#include "tools/player/files.h"
#include "tools/player/output.h"
#include "tools/player/signals.h"

static struct {
    const char *name;
    int fd;
    Bytes mapping; // None for a pipe, which is read into memory.
    struct stat found;
    struct sigaction earlier[SIGNALS_CRASH_COUNT];
} file;

static bool is_untouched(struct stat *now) {
    return !S_ISREG(file.found.st_mode) || fstat(file.fd, now) != 0 ||
           (now->st_size == file.found.st_size &&
            !memcmp(&now->st_mtim, &file.found.st_mtim, sizeof now->st_mtim));
}

static bool overwritten(Error *err) {
    return error_set(err, ERR_FILE,
                     "%s: the file was overwritten while it was played. Start it again. Replacing "
                     "a cart with `mv` does not disturb its game.",
                     file.name);
}

// A backend's own handler has put the screen back by now.
static void explain_crash(int number) {
    struct stat now;
    Error err;
    if (!is_untouched(&now)) {
        overwritten(&err);
        output_hold(false);
        _exit(output_error(&err));
    }
    for (int i = 0; i < SIGNALS_CRASH_COUNT; i++) {
        sigaction(SIGNALS_CRASHES[i], &file.earlier[i], NULL);
    }
    raise(number);
}

bool mapped_load(const char *path, const char *name, Bytes *image, Error *err) {
    file.name = name;
    file.fd = open(path, O_RDONLY | O_CLOEXEC);
    if (file.fd < 0 || fstat(file.fd, &file.found) != 0) {
        return file_failed(err, name, "open", errno);
    }
    struct sigaction action = {.sa_handler = explain_crash, .sa_flags = SA_ONSTACK};
    for (int i = 0; i < SIGNALS_CRASH_COUNT; i++) {
        sigaction(SIGNALS_CRASHES[i], &action, &file.earlier[i]);
    }
    if (!file_load_open(file.fd, name, block_arena(), image, err)) {
        return false;
    }
    file.mapping = S_ISREG(file.found.st_mode) && file.found.st_size ? *image : (Bytes){0};
    return true;
}

void mapped_let_go(void) {
    madvise((void *)file.mapping.data, file.mapping.size, MADV_DONTNEED);
}

bool mapped_check(const Cart *cart, Error *err) {
    struct stat now;
    Cart again;
    if (is_untouched(&now)) {
        return true;
    }
    if (now.st_size != file.found.st_size || !cart_open(&again, cart->image, err) ||
        again.checksum != cart->checksum) {
        return overwritten(err);
    }
    file.found = now; // It was only touched.
    return true;
}
