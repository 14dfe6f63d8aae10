// cartty: every command.
#include "tools/cli/commands.h"
#include "tools/pack/heap.h"
#include "tools/pack/report.h"
#include "tools/player/options.h"
#include "tools/player/output.h"

typedef struct {
    const char *name;
    const char *arguments;
    const char *help;
    int (*run)(char **args);
} Command;

static const Command COMMANDS[] = {
    {"run", "CART|DIR [options]", "play a cart, or pack a game's folder and play that",
     command_run},
    {"replay", "CART FILE [options]", "check a replay; with --backend auto, watch it",
     command_replay},
    {"pack", "DIR [-o GAME.cart]",
     "make a cart from a game's folder; --verbose names what is converted", command_pack},
    {"info", "CART [--json]", "show a cart's header, sizes, memory budget and assets",
     command_info},
    {"listen", "FILE [options]", "hear one sound; takes --wav, --volume and --audio-device",
     command_listen},
    {"extract", "CART NAME -o FILE", "write an asset, or PALETTE, as a PNG, a WAV or plain data",
     command_extract},
    {"doctor", "[options]", "show what this terminal, display and sound device can do",
     command_doctor},
};

static const Command *find(const char *name) {
    for (const Command *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS); command++) {
        if (!strcmp(command->name, name)) {
            return command;
        }
    }
    return NULL;
}

int usage_error(const char *command, const char *problem, const char *arg) {
    Error err;
    error_set(&err, ERR_USAGE, "%s%s. Usage: cartty %s %s", problem,
              arg ? heap_format(" '%s'", arg) : "", command, find(command)->arguments);
    return output_error(&err);
}

static bool asks_for_help(const char *arg) {
    return !strcmp(arg, "--help") || !strcmp(arg, "-h");
}

static const char *overview(void) {
    Buffer text = {0};
    buffer_format(&text, "usage: cartty COMMAND ...\n\n");
    for (const Command *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS); command++) {
        buffer_format(&text, "  %-7s %-19s %s\n", command->name, command->arguments, command->help);
    }
    buffer_format(&text, "\n`cartty run --help` lists the options.");
    return buffer_string(&text);
}

static int run(const Command *command, char **args) {
    for (char **arg = args; *arg; arg++) {
        if (asks_for_help(*arg)) {
            output_result("usage: cartty %s %s\n%s", command->name, command->arguments,
                          command->help);
            if (command->run == command_run) {
                output_result("%s", "");
                options_print_help();
            }
            return EXIT_DONE;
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
    if (asks_for_help(argv[1]) || !strcmp(argv[1], "help") || !strcmp(argv[1], "--version")) {
        output_result("%s", strcmp(argv[1], "--version") ? overview() : "cartty " CARTTY_VERSION);
        return EXIT_DONE;
    }
    const char *names[COUNT_OF(COMMANDS)];
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        names[i] = COMMANDS[i].name;
    }
    Error err;
    error_set(&err, ERR_USAGE, "there is no command '%s'.%s `cartty --help` lists them.", argv[1],
              report_suggestion(bytes_of_string(argv[1]), names, COUNT_OF(names)));
    return output_error(&err);
}

int main(int argc, char **argv) {
    int status = dispatch(argc, argv);
    heap_free_all();
    return status;
}
