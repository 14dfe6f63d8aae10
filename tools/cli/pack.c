// `cartty pack`, and the packing that --watch asks for.
#include "tools/pack/pack.h"

#include <fcntl.h>

#include "tools/cli/commands.h"
#include "tools/dev/watch.h"
#include "tools/pack/config.h"
#include "tools/pack/progress.h"
#include "tools/player/destination.h"
#include "tools/player/files.h"
#include "tools/player/output.h"

static struct {
    const char *const *results;
    const char *found;
    bool tells_watcher;
} inputs;

static void note_input(const char *path, bool is_read) {
    for (const char *const *result = inputs.results; *result && is_read; result++) {
        inputs.found = files_are_same(path, *result) ? *result : inputs.found;
    }
    if (inputs.tells_watcher) {
        uint64_t stamp = file_stamp(path);
        write_all(WATCH_INPUTS_FD, &stamp, sizeof stamp);
        write_all(WATCH_INPUTS_FD, path, strlen(path) + 1);
    }
}

bool pack_sparing(const char *dir, const char *const *results, Bytes *image) {
    inputs.results = results;
    source_observe(note_input);
    source_note(dir);
    bool ok = pack_folder(dir, image);
    source_observe(NULL);
    return ok && (!inputs.found || report_error((Where){inputs.found, 0}, DESTINATION_IS_SOURCE));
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
    path = path ? path : heap_format("%s.cart", config_folder_name(dir));
    Error err;
    if (!destination_check(path, RESULT_CART, &err)) {
        return output_error(&err);
    }
    Bytes image;
    if (!pack_sparing(dir, (const char *[]){path, NULL}, &image)) {
        return EXIT_BAD;
    }
    if (!file_save(path, image, &err)) {
        return output_error(&err);
    }
    output_result("%s", path);
    return EXIT_DONE;
}

int command_pack_for_watch(const char *dir, const char *const *results) {
    fcntl(WATCH_CART_FD, F_SETFD, FD_CLOEXEC);
    fcntl(WATCH_INPUTS_FD, F_SETFD, FD_CLOEXEC);
    inputs.tells_watcher = true;
    Bytes image;
    return pack_sparing(dir, results, &image) && write_all(WATCH_CART_FD, image.data, image.size)
               ? EXIT_DONE
               : EXIT_BAD;
}
