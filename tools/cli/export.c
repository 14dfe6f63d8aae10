// `cartty export`.
#include "tools/cli/export.h"

#include "tools/cli/commands.h"
#include "tools/os/environment.h"
#include "tools/os/memory.h"
#include "tools/pack/files/output.h"
#include "tools/pack/pack.h"
#include "tools/player/run/destination.h"

typedef struct {
    const char *cart;
    const char *web;
    const char *native;
    const char *player;
} ExportArguments;

static const Option OPTIONS[] = {
    {"--web", OPTION_TEXT, offsetof(ExportArguments, web), "FILE.html", 0, 0,
     "a page that works offline, and in an iframe"},
    {"--native", OPTION_TEXT, offsetof(ExportArguments, native), "FILE", 0, 0,
     "an executable for Linux"},
    {"--player", OPTION_TEXT, offsetof(ExportArguments, player), "FILE", 0, 0,
     "the cartty-play to make that from, such as a cross-built one"},
};

static const Syntax SYNTAX = {OPTIONS, COUNT_OF(OPTIONS), offsetof(ExportArguments, cart), 1};

// Whoever got a Linux program by one of these names could not open it.
static bool check_native_name(const char *path, Error *err) {
    static const struct {
        const char *endings;
        const char *what;
    } FOREIGN[] = {{"exe msi bat", "for Windows"},
                   {"app dmg pkg", "for macOS"},
                   {"apk ipa", "for a phone"},
                   {"html htm wasm", "for a browser"}};
    const char *dot = strrchr(path, '.');
    Bytes ending = dot ? bytes_of_string(dot + 1) : BYTES_OF("");
    while (ending.size && strchr("/ ", ending.data[ending.size - 1])) {
        ending.size--;
    }
    for (size_t i = 0; i < COUNT_OF(FOREIGN); i++) {
        for (Bytes rest = bytes_of_string(FOREIGN[i].endings); rest.size;) {
            Bytes word = word_take(&rest);
            if (word_is(ending, heap_format("%.*s", WORD_ARGS(word)))) {
                return error_set(
                    err, ERR_USAGE,
                    "%s: that name is %s, and --native makes a program for Linux only. "
                    "Export a page, which plays everywhere: --web %.*s.html",
                    path, FOREIGN[i].what, (int)(dot - path), path);
            }
        }
    }
    return !word_is(ending, "cart") ||
           error_set(
               err, ERR_USAGE,
               "%s: that name is a cart's. Make one with `cartty pack`, or leave out the ending.",
               path);
}

static const char *problem_of(const ExportArguments *asked) {
    if (!asked->cart) {
        return "name a cart";
    }
    if (!asked->web == !asked->native) {
        return "choose either --web or --native";
    }
    if (asked->player && !asked->native) {
        return "--player goes with --native";
    }
    return files_are_same(asked->cart, asked->web ? asked->web : asked->native)
               ? "the export would replace the cart"
               : NULL;
}

// As a player would, so that what cannot start is refused here and not in front of strangers.
// Gives the exit status.
static int load(const char *path, const char *output, Cart *cart, Arena *block) {
    Bytes image = {0};
    Error err;
    bool is_folder = file_info(path).kind == FILE_DIRECTORY;
    int status = is_folder
                     ? pack_sparing(&(Packer){0}, path, (const char *[]){output, NULL}, &image)
                     : EXIT_DONE;
    if (status != EXIT_DONE) {
        return status;
    }
    bool ok = (is_folder || file_load(path, block, &image, &err)) &&
              (pack_try_out(image, cart, block, &err) || error_in_file(&err, path));
    return ok ? EXIT_DONE : print_error(&err);
}

static int export_game(char **args) {
    ExportArguments asked = {0};
    Error err;
    if (!arguments_read(&SYNTAX, args, &asked, &err)) {
        return print_error(&err);
    }
    if (problem_of(&asked)) {
        return usage_error(&EXPORT_COMMAND, problem_of(&asked));
    }
    if (asked.native && !check_native_name(asked.native, &err)) {
        return print_error(&err);
    }
    const char *path = asked.web ? asked.web : asked.native;
    Arena block = block_map();
    Cart cart;
    int status = load(asked.cart, path, &cart, &block);
    if (status != EXIT_DONE) {
        return status;
    }
    if (!destination_check(path, asked.web ? RESULT_PAGE : RESULT_PROGRAM, &cart, &err)) {
        return print_error(&err);
    }
    Packer packer = {0};
    bool ok = asked.web || IS_PAGE ? export_web(&packer, &cart, block.dirty, path)
                                   : export_native(&packer, &cart, asked.player, path);
    output_report(&packer);
    if (!ok) {
        return EXIT_BAD;
    }
    print_result("%s", path);
    return EXIT_DONE;
}

const Command EXPORT_COMMAND = {
    .name = "export",
    .arguments = "CART --web FILE.html | --native FILE",
    .summary = "make one file that plays without Cartty",
    .details =
        "CART may be a game's folder. Its sprite called icon, such as assets/icon.png, is the icon.",
    .syntax = &SYNTAX,
    .run = export_game,
};
