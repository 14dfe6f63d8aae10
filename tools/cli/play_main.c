// cartty-play: the player alone, for boards, servers and exported games.
#include "tools/os/process.h"
#include "tools/player/launcher/launcher.h"
#include "tools/player/run/inside.h"
#include "tools/workbench/workbench.h"

// `cartty export` knows a player by this.
static const char USAGE[] = "usage: cartty-play CART|DIR [options]";

static bool find_own_cart(const char *path, Bytes *image) {
    Arena none = {0}; // A plain file is mapped.
    Bytes program = {0};
    if (file_load(path, &none, &program, &(Error){0}) && inside_find(program, image)) {
        return true;
    }
    file_unload(program, &none, 0);
    return false;
}

static int help(const char *usage) {
    char buffer[PRINT_LINE_BYTES];
    Text text = TEXT_OVER(buffer);
    arguments_describe(&RUN_SYNTAX, &text);
    print_result("%s\n\n%s", usage, buffer);
    return EXIT_DONE;
}

static int play_own(Options *options, const char *name, PlayDesc *desc) {
    Error err;
    if (options->help) {
        Text usage = TEXT_OVER(err.message);
        text_add(&usage, "usage: %s [options]", name);
        return help(err.message);
    }
    if (options->cart || options->watch) {
        error_set(&err, ERR_USAGE, "%s plays only its own game. Leave out %s.", name,
                  options->cart ? options->cart : "--watch");
        return print_error(&err);
    }
    options->cart = name;
    options->is_exported = true;
    return play(desc).status;
}

int main(int argc, char **argv) {
    if (argc == 2 && !strcmp(argv[1], "--version")) {
        print_result("cartty-play " CARTTY_VERSION);
        return EXIT_DONE;
    }
    Options options;
    Error err;
    if (!options_parse(&options, argv + (argc > 0), &err)) {
        return print_error(&err);
    }
    const char *name = argc > 0 ? argv[0] : "";
    PlayDesc desc = {.options = &options, .tools = BUILT_TOOLS, .path = process_own_path(name)};
    if (launcher_is_remote(&options)) {
        return launcher_run(&options, BUILT_TOOLS);
    }
    if (!options.invite && find_own_cart(desc.path, &desc.image)) {
        return play_own(&options, name, &desc);
    }
    if (launcher_is_for_desktop(&options)) {
        return launcher_run(&options, BUILT_TOOLS);
    }
    if (!options_require_cart(&options, &err)) {
        return print_error(&err);
    }
    if (options.help) {
        return help(USAGE);
    }
    desc.path = options.cart;
    return !options.watch && !options.invite && file_info(options.cart).kind == FILE_DIRECTORY
               ? launcher_run(&options, BUILT_TOOLS)
               : play(&desc).status;
}
