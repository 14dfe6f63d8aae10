// `cartty pack`, and the packing that --watch asks for.
#include "tools/pack/pack.h"

#include "tools/cli/commands.h"
#include "tools/os/new_file.h"
#include "tools/pack/formats/config.h"
#include "tools/pack/data/palette.h"
#include "tools/pack/files/progress.h"
#include "tools/workbench/reload/watch.h"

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
        uint64_t stamp = file_info(path).stamp;
        rerun_send(WATCH_INPUTS, (Bytes){(const uint8_t *)&stamp, sizeof stamp});
        rerun_send(WATCH_INPUTS, (Bytes){(const uint8_t *)path, (uint32_t)strlen(path) + 1});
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

int pack_for_watch(const char *dir, const char *const *results) {
    uint8_t palette[3 * PALETTE_MAX_COLOURS];
    palette_keep_indices(rerun_receive(palette, sizeof palette));
    inputs.tells_watcher = true;
    Bytes image;
    return pack_sparing(dir, results, &image) && rerun_send(WATCH_CART, image) ? EXIT_DONE : EXIT_BAD;
}

typedef struct {
const char *dir;
const char *output;
bool is_verbose;
} PackArguments;

static const Option OPTIONS[] = {
    {"-o", OPTION_TEXT, offsetof(PackArguments, output), "GAME.cart", 0, 0, "where to write it; by default the folder's name plus .cart, here"},
    {"--verbose", OPTION_FLAG, offsetof(PackArguments, is_verbose), "", 0, 0, "name each asset that is converted, and not taken from the cache"},
};

static const Syntax SYNTAX = {OPTIONS, COUNT_OF(OPTIONS), offsetof(PackArguments, dir), 1};

static int pack(char **args) {
    PackArguments asked = {0};
    Error err;
    if (!arguments_read(&SYNTAX, args, &asked, &err)) {
        return print_error(&err);
    }
    if (!asked.dir) {
        return usage_error(&PACK_COMMAND, "name a game's folder");
    }
    if (asked.is_verbose) {
        progress_tell_all();
    }
    const char *path = asked.output ? asked.output : heap_format("%s.cart", config_folder_name(asked.dir));
    if (!destination_check(path, RESULT_CART, NULL, &err)) {
        return print_error(&err);
    }
    Bytes image;
    if (!pack_sparing(asked.dir, (const char *[]){path, NULL}, &image)) {
        return EXIT_BAD;
    }
    if (!file_save(path, image, &err)) {
        return print_error(&err);
    }
    print_result("%s", path);
    return EXIT_DONE;
}

const Command PACK_COMMAND = {
    .name = "pack",
    .arguments = "DIR [-o GAME.cart]",
    .summary = "make a cart from a game's folder",
    .details = "",
    .syntax = &SYNTAX,
    .run = pack,
};
