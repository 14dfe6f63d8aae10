// `cartty pack`, and the packing that --watch asks for.
#include "tools/pack/pack.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "tools/cli/commands.h"
#include "tools/dev/watch.h"
#include "tools/pack/config.h"
#include "tools/pack/palette.h"
#include "tools/pack/progress.h"
#include "tools/player/files.h"
#include "tools/player/output.h"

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
    uint8_t palette[3 * PALETTE_MAX_COLOURS];
    ssize_t size = pread(WATCH_PALETTE_FD, palette, sizeof palette, 0);
    palette_keep_indices((Bytes){palette, (uint32_t)max_i64(size, 0)});
    source_observe(tell_watcher);
    source_note(dir);
    Bytes image;
    return pack_folder(dir, &image) && write_all(WATCH_CART_FD, image.data, image.size) ? EXIT_DONE
                                                                                        : EXIT_BAD;
}
