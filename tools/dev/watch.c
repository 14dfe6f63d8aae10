#include "tools/dev/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kernel/base/hash.h"
#include "kernel/cart/cart.h"
#include "tools/player/files.h"
#include "tools/player/words.h"

enum { MESSAGES, CART, INPUTS, FDS };

#define LOOK_NS (15 * NS_PER_MS)
#define LOOK_NS_A_FILE (NS_PER_MS / 10) // So that a large folder takes a few percent of a core.

// Of the inputs, as they were packed or as they are. Also counts them.
static uint64_t stamp_all(const Watch *watch, bool as_packed, int *count) {
    uint64_t all = watch->is_folder ? 0 : file_stamp(watch->path);
    for (Bytes rest = watch->inputs; rest.size > sizeof all && !rest.data[rest.size - 1];
         ++*count) {
        const char *path = (const char *)rest.data + sizeof all;
        uint64_t one = as_packed ? get_u64(rest.data) : file_stamp(path);
        all = hash_bytes(&one, sizeof one, all);
        uint32_t size = sizeof all + (uint32_t)strlen(path) + 1;
        rest = bytes_slice(rest, size, rest.size - size);
    }
    return all;
}

static Bytes map_whole(int fd) {
    off_t size = lseek(fd, 0, SEEK_END);
    void *at = size > 0 && size <= CART_MAX_BYTES
                   ? mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, fd, 0)
                   : MAP_FAILED;
    return at == MAP_FAILED ? BYTES_OF("") : (Bytes){at, (uint32_t)size};
}

void watch_free(Bytes image) {
    if (image.size) {
        munmap((void *)image.data, image.size);
    }
}

static void close_fds(Watch *watch) {
    for (int i = 0; i < FDS; i++) {
        if (watch->fds[i] >= 0) {
            close(watch->fds[i]);
        }
        watch->fds[i] = -1;
    }
}

static void stop_packer(Watch *watch) {
    if (watch->packer) {
        kill(-watch->packer, SIGTERM);
        kill(watch->packer, SIGTERM); // In case it has no group of its own yet.
        waitpid(watch->packer, NULL, 0);
        watch->packer = 0;
    }
    close_fds(watch);
}

void watch_open(Watch *watch, const Options *options, bool is_folder) {
    *watch = (Watch){.path = options->cart,
                     .is_folder = is_folder,
                     .results = destinations_of(options),
                     .fds = {-1, -1, -1}};
    watch->seen = stamp_all(watch, false, &(int){0});
    watch->stamp = ~watch->seen;
}

void watch_close(Watch *watch) {
    stop_packer(watch);
}

static _Noreturn void become_packer(const Watch *watch) {
    setpgid(0, 0);
    // First out of the way of the numbers that they are to have.
    int fds[FDS];
    for (int i = 0; i < FDS; i++) {
        fds[i] = fcntl(watch->fds[i], F_DUPFD_CLOEXEC, WATCH_INPUTS_FD + 1);
    }
    dup2(fds[MESSAGES], STDOUT_FILENO);
    dup2(fds[MESSAGES], STDERR_FILENO);
    dup2(fds[CART], WATCH_CART_FD);
    dup2(fds[INPUTS], WATCH_INPUTS_FD);
    const char *args[3 + COUNT_OF(watch->results.paths)] = {"cartty", WATCH_PACK_ARGUMENT,
                                                            watch->path};
    memcpy(args + 3, watch->results.paths, sizeof watch->results.paths);
    execv("/proc/self/exe", (char *const *)args);
    const char message[] = "cannot start the packer. Check that /proc is mounted.\n";
    _exit(write(STDERR_FILENO, message, sizeof message - 1) < 0 ? 2 : 1);
}

static WatchNews fail(Watch *watch, const char *what) {
    Text text = TEXT_OVER(watch->messages);
    text_add(&text, "%s: cannot %s: %s.\n", watch->path, what, strerror(errno));
    close_fds(watch);
    return WATCH_FAILED;
}

// A copy, since a mapped file that is written over changes under the player.
static WatchNews read_cart(Watch *watch, Bytes *image) {
    watch->fds[INPUTS] = open(watch->path, O_RDONLY | O_CLOEXEC);
    watch->fds[CART] = watch->fds[INPUTS] < 0 ? -1 : memfd_create("cart", MFD_CLOEXEC);
    if (watch->fds[CART] < 0 ||
        sendfile(watch->fds[CART], watch->fds[INPUTS], NULL, CART_MAX_BYTES) < 0) {
        return fail(watch, "read it");
    }
    *image = map_whole(watch->fds[CART]);
    watch->messages[0] = '\0';
    close_fds(watch);
    return WATCH_BUILT;
}

static WatchNews start_packer(Watch *watch) {
    bool ok = true;
    for (int i = 0; i < FDS; i++) {
        watch->fds[i] = memfd_create("pack", MFD_CLOEXEC);
        ok &= watch->fds[i] >= 0;
    }
    pid_t child = ok ? fork() : -1;
    if (child == 0) {
        become_packer(watch);
    }
    watch->packer = max_int(child, 0);
    return child < 0 ? fail(watch, "start the packer") : WATCH_NOTHING;
}

static void take_messages(Watch *watch, int status) {
    Bytes all = map_whole(watch->fds[MESSAGES]);
    Text text = TEXT_OVER(watch->messages);
    for (Bytes rest = all; rest.size;) {
        text_add_printable(&text, line_take(&rest));
        text_add(&text, "\n");
    }
    if (WIFSIGNALED(status)) {
        text_add(&text, "%s: the packer was stopped: %s.\n", watch->path,
                 strsignal(WTERMSIG(status)));
    }
    watch_free(all);
}

static WatchNews finish(Watch *watch, int status, Bytes *image) {
    watch->packer = 0;
    take_messages(watch, status);
    Bytes inputs = map_whole(watch->fds[INPUTS]);
    if (inputs.size) {
        watch_free(watch->inputs);
        watch->inputs = inputs;
        watch->stamp = stamp_all(watch, true, &(int){0});
    }
    *image = status == 0 ? map_whole(watch->fds[CART]) : BYTES_OF("");
    close_fds(watch);
    return status == 0 ? WATCH_BUILT : WATCH_FAILED;
}

WatchNews watch_poll(Watch *watch, int64_t now_ns, Bytes *image) {
    int status = 0;
    if (watch->packer && waitpid(watch->packer, &status, WNOHANG) == watch->packer) {
        return finish(watch, status, image);
    }
    if (now_ns < watch->next_look_ns) {
        return WATCH_NOTHING;
    }
    int count = 0;
    uint64_t now = stamp_all(watch, false, &count);
    watch->next_look_ns = now_ns + LOOK_NS + count * LOOK_NS_A_FILE;
    // Two looks must agree, so that a file is not read half written.
    bool has_settled = now == watch->seen;
    watch->seen = now;
    if (!has_settled || now == watch->stamp) {
        return WATCH_NOTHING;
    }
    stop_packer(watch);
    watch->stamp = now;
    return watch->is_folder ? start_packer(watch) : read_cart(watch, image);
}
