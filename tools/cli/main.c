// cartty: every command.
#include "tools/cli/commands.h"
#include "tools/os/signals.h"
#include "tools/pack/base/heap.h"
#include "tools/pack/base/report.h"
#include "tools/player/links/listener.h"
#include "tools/workbench/reload/watch.h"

static const Command *const COMMANDS[] = {&NEW_COMMAND,     &EDIT_COMMAND,   &RUN_COMMAND,
                                          &JOIN_COMMAND,    &REPLAY_COMMAND, &PACK_COMMAND,
                                          &EXPORT_COMMAND,  &INFO_COMMAND,   &LISTEN_COMMAND,
                                          &EXTRACT_COMMAND, &DOCTOR_COMMAND};

static const Command *find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (!strcmp(COMMANDS[i]->name, name)) {
            return COMMANDS[i];
        }
    }
    return NULL;
}

static bool asks_for_help(const char *arg) {
    return !strcmp(arg, "--help") || !strcmp(arg, "-h");
}

static const char *overview(void) {
    Buffer text = {0};
    buffer_format(&text, "usage: cartty COMMAND ...\n\n");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        buffer_format(&text, "  %-8s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    }
    buffer_format(&text,
                  "\n`cartty COMMAND --help` says more, and `cartty --version` which this is.");
    return buffer_string(&text);
}

static int help(const Command *command) {
    print_result("usage: cartty %s %s\n%s", command->name, command->arguments, command->summary);
    if (command->syntax) {
        char buffer[PRINT_LINE_BYTES];
        Text options = TEXT_OVER(buffer);
        arguments_describe(command->syntax, &options);
        print_result("\n%s", buffer);
    }
    if (*command->details) {
        print_result("\n%s", command->details);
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
        print_message("%s", overview());
        return EXIT_USAGE;
    }
    const Command *command = find(argv[1]);
    if (command) {
        return run(command, argv + 2);
    }
    if (argc >= 6 && !strcmp(argv[1], WATCH_PACK_ARGUMENT)) {
        return pack_for_watch((const char *const *)argv + 2);
    }
    if (WITH_NET && argc == 2 && !strcmp(argv[1], GATEWAY_ARGUMENT)) {
        return gateway_run();
    }
    if (argc == 3 && !strcmp(argv[1], "help") && find(argv[2])) {
        return help(find(argv[2]));
    }
    if (asks_for_help(argv[1]) || !strcmp(argv[1], "help") || !strcmp(argv[1], "--version")) {
        print_result("%s", strcmp(argv[1], "--version") ? overview() : "cartty " CARTTY_VERSION);
        return EXIT_DONE;
    }
    const char *names[COUNT_OF(COMMANDS) + 2] = {[COUNT_OF(COMMANDS)] = "--help", "--version"};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        names[i] = COMMANDS[i]->name;
    }
    Error err;
    error_set(&err, ERR_USAGE, "there is no command '%s'.%s `cartty --help` lists them.", argv[1],
              report_suggestion(bytes_of_string(argv[1]), names, COUNT_OF(names)));
    return print_error(&err);
}

int main(int argc, char **argv) {
    signals_let_writes_fail();
    int status = dispatch(argc, argv);
    heap_free_all();
    return status;
}
