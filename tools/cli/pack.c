// `cartty pack`, and the packing that --watch asks for.
#include "tools/pack/pack.h"

#include "kernel/history/envelope.h"
#include "tools/cli/commands.h"
#include "tools/os/new_file.h"
#include "tools/pack/files/config_file.h"
#include "tools/pack/files/output.h"
#include "tools/pack/files/source.h"
#include "tools/workbench/reload/watch.h"

// Looks among the files that a pack reads for those that the command is to write.
typedef struct {
    const char *const *results;
    const char *found;
    bool tells_watcher;
} InputCheck;

static void note_input(void *user, const char *path, bool is_read) {
    InputCheck *check = user;
    for (const char *const *result = check->results; *result && is_read; result++) {
        check->found = files_are_same(path, *result) ? *result : check->found;
    }
    if (check->tells_watcher) {
        uint64_t stamp = file_info(path).stamp;
        rerun_send(WATCH_INPUTS, (Bytes){(const uint8_t *)&stamp, sizeof stamp});
        rerun_send(WATCH_INPUTS, (Bytes){(const uint8_t *)path, (uint32_t)strlen(path) + 1});
    }
}

static int pack_checking(Packer *packer, const char *dir, InputCheck check, Bytes *image) {
    packer->observe = note_input;
    packer->user = &check;
    int status = pack_folder(packer, dir, image) ? EXIT_DONE : EXIT_BAD;
    packer->observe = NULL;
    packer->user = NULL;
    if (status == EXIT_DONE && check.found) {
        report_error(packer_where(packer, check.found), DESTINATION_IS_SOURCE);
        status = EXIT_USAGE;
    }
    output_report(packer);
    return status;
}

int pack_sparing(Packer *packer, const char *dir, const char *const *results, Bytes *image) {
    return pack_checking(packer, dir, (InputCheck){.results = results}, image);
}

static bool is_build_of(Bytes stored, Bytes image) {
    Cart cart;
    return cart_open(&cart, image, &(Error){0}) && envelope_names_build(stored, &cart);
}

void pack_to_suit(const Packer *packer, const char *dir, const char *stored, Bytes *image) {
    uint8_t room[STORED_MAX_ENVELOPE_BYTES];
    if (!stored || file_info(stored).kind != FILE_PLAIN) {
        return;
    }
    Bytes start = {room, (uint32_t)source_peek_start(stored, room, sizeof room)};
    for (Checks checks = CHECKS_NONE; checks < CHECKS_KINDS && !is_build_of(start, *image);
         checks++) {
        Packer other = {.checks = checks, .is_quiet = true};
        Bytes candidate;
        if (checks != packer->checks && pack_folder(&other, dir, &candidate) &&
            is_build_of(start, candidate)) {
            *image = candidate;
        }
    }
}

int pack_for_watch(const char *const *args) {
    enum { DIR, CHECKS, STATE, TRIED, RESULTS };
    const char *dir = args[DIR];
    Bytes given = rerun_receive();
    uint32_t palette_bytes = given.size ? 3U * given.data[0] : 0;
    uint32_t head_bytes = min_u32(1 + palette_bytes, given.size);
    Packer packer = {.checks = !strcmp(args[CHECKS], "stop")     ? CHECKS_STOP
                               : !strcmp(args[CHECKS], "report") ? CHECKS_REPORT
                                                                 : CHECKS_NONE,
                     .is_for_watch = true,
                     .is_tried_later = *args[TRIED] != '\0',
                     .running_palette = {given.data + 1, palette_bytes},
                     .drafts =
                         drafts_unflatten(bytes_slice(given, head_bytes, given.size - head_bytes))};
    Bytes image;
    int status =
        pack_checking(&packer, dir, (InputCheck){args + RESULTS, .tells_watcher = true}, &image);
    if (status == EXIT_DONE && *args[STATE]) {
        pack_to_suit(&packer, dir, args[STATE], &image);
    }
    return status == EXIT_DONE && rerun_send(WATCH_CART, image) ? EXIT_DONE : EXIT_BAD;
}

typedef struct {
    const char *dir;
    const char *output;
    bool is_verbose;
    bool is_debugging;
} PackArguments;

static const Option OPTIONS[] = {
    {"-o", OPTION_TEXT, offsetof(PackArguments, output), "GAME.cart", 0, 0,
     "where to write it; by default the folder's name plus .cart, here"},
    {"--debug", OPTION_FLAG, offsetof(PackArguments, is_debugging), "", 0, 0,
     "make overruns of arrays, and the like, faults"},
    {"--verbose", OPTION_FLAG, offsetof(PackArguments, is_verbose), "", 0, 0,
     "name each file that is converted or compiled, and not taken from the cache"},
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
    const char *path =
        asked.output ? asked.output : heap_format("%s.cart", config_folder_name(asked.dir));
    if (!destination_check(path, RESULT_CART, NULL, &err)) {
        return print_error(&err);
    }
    Bytes image;
    Packer packer = {.checks = asked.is_debugging ? CHECKS_STOP : CHECKS_NONE,
                     .is_verbose = asked.is_verbose};
    int status = pack_sparing(&packer, asked.dir, (const char *[]){path, NULL}, &image);
    if (status != EXIT_DONE) {
        return status;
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
