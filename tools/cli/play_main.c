// cartty-play: the player alone, for boards, servers and exported games.
#include "tools/os/process.h"
#include "tools/player/launcher/launcher.h"
#include "tools/player/run/inside.h"
#include "tools/workbench/workbench.h"

// `cartty export` knows a player by this.
static const char USAGE[] = "usage: cartty-play CART|DIR [options]";

// What an exported game's --help lists. Options for scripts and tests work too, but for the tools'.
static const char PLAYERS_OPTIONS[] =
    " --backend --host --players --name --spectate --data "
    "--record --replay --fps --mute --volume --audio-device --fullscreen "
    "--scale --glyphs --colors --help ";

static int help(void) {
    char buffer[PRINT_LINE_BYTES];
    Text text = TEXT_OVER(buffer);
    arguments_describe(&RUN_SYNTAX, &text);
    print_result("%s\n\n%s", USAGE, buffer);
    return EXIT_DONE;
}

static int help_player(const char *name, Bytes image) {
    char buffer[PRINT_LINE_BYTES];
    Text text = TEXT_OVER(buffer);
    Cart cart;
    if (cart_open(&cart, image, &(Error){0})) {
        text_add(&text, "%.*s. In the game, Esc opens the menu.\n", (int)cart.title.size,
                 cart.title.data);
    }
    text_add(&text, "usage: %s [options]\n", name);
    if (WITH_NET) {
        text_add(&text, "       %s INVITE [options]    joins a friend's game\n", name);
    }
    text_add(&text, "       %s --licences\n", name);
    for (size_t i = 0; i < RUN_SYNTAX.count; i++) {
        const Option *option = &RUN_SYNTAX.options[i];
        const char *found = strstr(PLAYERS_OPTIONS, option->name);
        if (found && found[strlen(option->name)] == ' ') {
            text_add(&text, "\n");
            arguments_describe(&(Syntax){.options = option, .count = 1}, &text);
        }
    }
    print_result("%s", buffer);
    return EXIT_DONE;
}

static const char *tool_asked_for(const Options *o) {
    return o->watch            ? "watch"
           : o->debug          ? "debug"
           : o->trace          ? "trace"
           : o->profile        ? "profile"
           : o->budgets[0]     ? "budget"
           : o->check_rollback ? "check-rollback"
                               : NULL;
}

static int play_own(Options *options, const char *name, const char *path, Bytes image) {
    Error err;
    if (options->help) {
        return help_player(name, image);
    }
    if (tool_asked_for(options)) {
        error_set(&err, ERR_USAGE,
                  "an exported game has none of the author's tools. Leave out --%s.",
                  tool_asked_for(options));
        return print_error(&err);
    }
    options->hides_tools = true;
    PlayDesc desc = {.options = options, .tools = &NO_TOOLS, .path = options->cart};
    if (options->invite) {
        return launcher_is_remote(options) ? launcher_run(options, &NO_TOOLS) : play(&desc).status;
    }
    if (options->cart) {
        error_set(&err, ERR_USAGE, "%s plays only its own game. Leave out %s.", name,
                  options->cart);
        return print_error(&err);
    }
    options->cart = name;
    options->is_exported = true;
    desc.path = path;
    desc.image = image;
    return play(&desc).status;
}

int main(int argc, char **argv) {
    if (argc == 2 && !strcmp(argv[1], "--version")) {
        print_result("cartty-play " CARTTY_VERSION);
        return EXIT_DONE;
    }
    const char *name = argc > 0 ? argv[0] : "";
    const char *path = process_own_path(name);
    Arena none = {0}; // A plain file is mapped.
    Bytes program = {0};
    Bytes image;
    Error err;
    bool has_cart = file_load(path, &none, &program, &err) && inside_find(program, &image);
    if (!has_cart) {
        file_unload(program, &none, 0);
    } else if (argc == 2 && (!strcmp(argv[1], "--licences") || !strcmp(argv[1], "--licenses"))) {
        return outlet_write(OUTLET_RESULTS, inside_licences(program, image), &err) ? EXIT_DONE
                                                                                   : EXIT_BAD;
    }
    Options options;
    if (!options_parse(&options, argv + (argc > 0), &err)) {
        return print_error(&err);
    }
    if (has_cart) {
        return play_own(&options, name, path, image);
    }
    if (launcher_is_remote(&options) || launcher_is_for_desktop(&options)) {
        return launcher_run(&options, BUILT_TOOLS);
    }
    if (!options_require_cart(&options, &err)) {
        return print_error(&err);
    }
    if (options.help) {
        return help();
    }
    PlayDesc desc = {.options = &options, .tools = BUILT_TOOLS, .path = options.cart};
    return !options.watch && !options.invite && file_info(options.cart).kind == FILE_DIRECTORY
               ? launcher_run(&options, BUILT_TOOLS)
               : play(&desc).status;
}
