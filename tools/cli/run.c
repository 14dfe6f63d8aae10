// `cartty run` and `cartty replay`.
#include <errno.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/cli/commands.h"
#include "tools/pack/compile.h"
#include "tools/pack/heap.h"
#include "tools/player/block.h"
#include "tools/player/destination.h"
#include "tools/player/files.h"
#include "tools/player/launcher/launcher.h"
#include "tools/player/output.h"
#include "tools/player/play.h"

// In a child, so that the player inherits neither the packer's heap nor its crashes.
static bool pack_apart(const Options *options, Bytes *image) {
    const char *dir = options->cart;
    Destinations results = destinations_of(options);
    int fd = memfd_create("cart", MFD_CLOEXEC);
    pid_t child = fd < 0 ? -1 : fork();
    if (child == 0) {
        _exit(pack_sparing(dir, results.paths, image) && write_all(fd, image->data, image->size)
                  ? EXIT_DONE
                  : EXIT_BAD);
    }
    int status = 0;
    Error err;
    if (child < 0 || waitpid(child, &status, 0) < 0) {
        output_message("%s: cannot start the packer: %s. Try `cartty pack`.", dir, strerror(errno));
        return false;
    }
    if (WIFSIGNALED(status)) {
        output_message("%s: the packer was stopped: %s.", dir, strsignal(WTERMSIG(status)));
    }
    bool ok =
        status == 0 && (file_load_open(fd, dir, block_arena(), image, &err) || !output_error(&err));
    close(fd);
    return ok;
}

int command_run(char **args) {
    Options options;
    Error err;
    if (!options_parse(&options, args, &err) ||
        (options.cart && !options_require_cart(&options, &err))) {
        return output_error(&err);
    }
    if (!options.cart || launcher_wants(options.cart)) {
        return launcher_run(&options);
    }
    struct stat status;
    if (options.watch || stat(options.cart, &status) != 0 || !S_ISDIR(status.st_mode)) {
        return play_file(&options, options.cart);
    }
    if (options.kiosk) {
        return usage_error("run", "a kiosk packs nothing, so run `cartty pack` first on",
                           options.cart);
    }
    if (options.profile) {
        compile_without_inlining();
    }
    Bytes image;
    return pack_apart(&options, &image) ? play_image(&options, options.cart, image) : EXIT_BAD;
}

// It is `cartty run --replay`, with no screen unless one is asked for.
int command_replay(char **args) {
    size_t count = 0;
    while (args[count]) {
        count++;
    }
    if (count < 2 || args[0][0] == '-' || args[1][0] == '-') {
        return usage_error("replay", "name a cart, then a replay, and then any options", NULL);
    }
    char *front[] = {"--backend=headless", args[0], "--replay"};
    char **all = heap_take(COUNT_OF(front) + count, sizeof *all);
    memcpy(all, front, sizeof front);
    memcpy(all + COUNT_OF(front), args + 1, count * sizeof *all);
    return command_run(all);
}
