// `cartty pack` and `cartty run`.
#include "tools/pack/pack.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/cli/commands.h"
#include "tools/dev/watch.h"
#include "tools/pack/compile.h"
#include "tools/pack/config.h"
#include "tools/pack/progress.h"
#include "tools/player/block.h"
#include "tools/player/files.h"
#include "tools/player/launcher/launcher.h"
#include "tools/player/output.h"
#include "tools/player/play.h"

bool is_authors_file(const char *dir, const char *path, const char *extension) {
    char folder[PATH_MAX];
    char file[PATH_MAX];
    return strcmp(path_extension(path), extension) != 0 && realpath(dir, folder) &&
           realpath(path, file) && strstr(file, heap_format("%s/", folder)) == file;
}

int command_pack(char **args) {
    const char *dir = NULL;
    const char *path = NULL;
    for (; *args; args++) {
        if (!strcmp(*args, "-o")) {
            path = *++args;
            if (!path || !*path) {
                return usage_error("pack", "-o needs a file's name", NULL);
            }
        } else if (!strcmp(*args, "--verbose")) {
            progress_tell_all();
        } else if (**args == '-' || dir) {
            return usage_error("pack", "unexpected argument", *args);
        } else {
            dir = *args;
        }
    }
    if (!dir) {
        return usage_error("pack", "name a game's folder", NULL);
    }
    if (path && is_authors_file(dir, path, "cart")) {
        return usage_error("pack", "the cart would replace the game's own file", path);
    }
    Bytes image;
    if (!pack_folder(dir, &image)) {
        return EXIT_BAD;
    }
    path = path ? path : heap_format("%s.cart", config_folder_name(dir));
    signal(SIGXFSZ, SIG_IGN); // So that the write fails, and is cleaned up.
    Error err;
    if (!file_save(path, image, &err)) {
        return output_error(&err);
    }
    output_result("%s", path);
    return EXIT_DONE;
}

static void tell_watcher(const char *path) {
    uint64_t stamp = file_stamp(path);
    write_all(WATCH_INPUTS_FD, &stamp, sizeof stamp);
    write_all(WATCH_INPUTS_FD, path, strlen(path) + 1);
}

int command_pack_for_watch(const char *dir) {
    fcntl(WATCH_CART_FD, F_SETFD, FD_CLOEXEC);
    fcntl(WATCH_INPUTS_FD, F_SETFD, FD_CLOEXEC);
    source_observe(tell_watcher);
    source_note(dir);
    Bytes image;
    return pack_folder(dir, &image) && write_all(WATCH_CART_FD, image.data, image.size) ? EXIT_DONE
                                                                                        : EXIT_BAD;
}

// In a child, so that the player inherits neither the packer's heap nor its crashes.
static bool pack_apart(const char *dir, Bytes *image) {
    int fd = memfd_create("cart", MFD_CLOEXEC);
    pid_t child = fd < 0 ? -1 : fork();
    if (child == 0) {
        _exit(pack_folder(dir, image) && write_all(fd, image->data, image->size) ? EXIT_DONE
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
    return pack_apart(options.cart, &image) ? play_image(&options, image) : EXIT_BAD;
}
