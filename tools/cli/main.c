// cartty: every command.
#include <signal.h>

#include "tools/cli/commands.h"
#include "tools/dev/watch.h"
#include "tools/pack/heap.h"
#include "tools/pack/report.h"
#include "tools/player/options.h"
#include "tools/player/output.h"
#include "tools/player/words.h"

typedef struct {
    const char *name;
    const char *arguments;
    const char *summary;
    const char *details;
    const char *flags; // Divided by spaces. NULL for those of `run`.
    int (*run)(char **args);
} Command;

static const Command COMMANDS[] = {
    {"new", "DIR [--template NAME]", "start a game",
     "  --template NAME  blank: a face that moves (the default)\n"
     "                   platformer: enemies, coins, a title and a pause menu\n"
     "                   topdown: a garden, a dialogue and a gate\n"
     "                   cells: turns in a dark cave, in characters\n\n"
     "Then: cartty run DIR --watch",
     "--template", command_new},
    {"run", "[CART|DIR] [options]", "play a cart, or pack a game's folder and play that",
     "With a folder of carts, or with nothing, it opens the launcher.\n"
     "Esc opens the menu, which lists the keys. F1 is the debug overlay, F10 the inspector.",
     NULL, command_run},
    {"replay", "CART FILE [options]", "check a replay that --record or a fault wrote",
     "It runs headless, and names the first tick that differs. --backend auto shows it.", NULL,
     command_replay},
    {"pack", "DIR [-o GAME.cart]", "make a cart from a game's folder",
     "  -o GAME.cart  where to write it; by default the folder's name plus .cart, here\n"
     "  --verbose     name each asset that is converted, and not taken from the cache",
     "-o --verbose", command_pack},
    {"export", "CART --web FILE.html | --native FILE", "make one file that plays without Cartty",
     "  --web FILE.html  a page that works offline, and in an iframe\n"
     "  --native FILE    an executable\n"
     "  --player FILE    the cartty-play to make that from, such as a cross-built one\n\n"
     "CART may be a game's folder.",
     "--web --native --player", command_export},
    {"info", "CART [--json]", "show a cart's header, sizes, memory budget and assets",
     "  --json  the same for a script, with the assets' ids", "--json", command_info},
    {"listen", "FILE [options]", "hear one sound, without a cart",
     "  --wav F.wav          write it instead\n"
     "  --volume N           in percent\n"
     "  --audio-device NAME  one that `cartty doctor` lists",
     "", command_listen},
    {"extract", "CART NAME -o FILE", "write one of a cart's assets to a file",
     "NAME is a constant that `cartty info` lists, such as SPR_HERO, or PALETTE. Pictures,\n"
     "maps and fonts become PNGs, sounds WAVs, and data stays as it is.",
     "-o", command_extract},
    {"doctor", "[options]", "show what this terminal, display, sound and input can do",
     "--glyphs, --colors, --keys and --encoder try the test card as a poorer terminal would\nshow it.",
     "", command_doctor},
};

static const Command *find(const char *name) {
    for (const Command *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS); command++) {
        if (!strcmp(command->name, name)) {
            return command;
        }
    }
    return NULL;
}

static const char *suggest_flag(const Command *command, const char *arg) {
    Strings flags = {0};
    for (Bytes rest = bytes_of_string(command->flags ? command->flags : ""); rest.size;) {
        Bytes flag = word_take(&rest);
        *LIST_ADD(&flags) = heap_format("%.*s", WORD_ARGS(flag));
    }
    return arg && arg[0] == '-'
               ? report_suggestion((Bytes){(const uint8_t *)arg, (uint32_t)strcspn(arg, "=")},
                                   flags.items, flags.count)
               : "";
}

int usage_error(const char *command, const char *problem, const char *arg) {
    Error err;
    error_set(&err, ERR_USAGE, "%s%s.%s Usage: cartty %s %s", problem,
              arg ? heap_format(" '%s'", arg) : "", suggest_flag(find(command), arg), command,
              find(command)->arguments);
    return output_error(&err);
}

static bool asks_for_help(const char *arg) {
    return !strcmp(arg, "--help") || !strcmp(arg, "-h");
}

static const char *overview(void) {
    Buffer text = {0};
    buffer_format(&text, "usage: cartty COMMAND ...\n\n");
    for (const Command *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS); command++) {
        buffer_format(&text, "  %-8s %s\n", command->name, command->summary);
    }
    buffer_format(&text,
                  "\n`cartty COMMAND --help` says more, and `cartty --version` which this is.");
    return buffer_string(&text);
}

static int help(const Command *command) {
    output_result("usage: cartty %s %s\n%s\n\n%s", command->name, command->arguments,
                  command->summary, command->details);
    if (!command->flags) {
        output_result("%s", "");
        options_print_help();
    }
    return EXIT_DONE;
}

static int run(const Command *command, char **args) {
    for (char **arg = args; *arg; arg++) {
        if (asks_for_help(*arg)) {
            return help(command);
        }
    }
    return command->run(args);
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        output_message("%s", overview());
        return EXIT_USAGE;
    }
    const Command *command = find(argv[1]);
    if (command) {
        return run(command, argv + 2);
    }
    if (argc >= 3 && !strcmp(argv[1], WATCH_PACK_ARGUMENT)) {
        return command_pack_for_watch(argv[2], (const char *const *)argv + 3);
    }
    if (argc == 3 && !strcmp(argv[1], "help") && find(argv[2])) {
        return help(find(argv[2]));
    }
    if (asks_for_help(argv[1]) || !strcmp(argv[1], "help") || !strcmp(argv[1], "--version")) {
        output_result("%s", strcmp(argv[1], "--version") ? overview() : "cartty " CARTTY_VERSION);
        return EXIT_DONE;
    }
    const char *names[COUNT_OF(COMMANDS) + 2] = {[COUNT_OF(COMMANDS)] = "--help", "--version"};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        names[i] = COMMANDS[i].name;
    }
    Error err;
    error_set(&err, ERR_USAGE, "there is no command '%s'.%s `cartty --help` lists them.", argv[1],
              report_suggestion(bytes_of_string(argv[1]), names, COUNT_OF(names)));
    return output_error(&err);
}

int main(int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN); // So that such a write fails, and is cleaned up.
    int status = dispatch(argc, argv);
    heap_free_all();
    return status;
}
