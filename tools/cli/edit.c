// `cartty edit`.
#include "tools/cli/commands.h"
#include "tools/os/clock.h"
#include "tools/os/memory.h"
#include "tools/os/signals.h"
#include "tools/workbench/editors/panes/panes.h"

// For the manual: see `make docs`.
#define LIST_KEYS_ARGUMENT "--list-keys"

static const char *problem_of(const Options *options) {
    FileKind kind = options->cart ? file_info(options->cart).kind : FILE_NONE;
    if (!options->cart || !*options->cart) {
        return "name a game's folder, or a new one";
    }
    if (kind != FILE_NONE && kind != FILE_DIRECTORY) {
        return heap_format("'%s' is a file. Name the game's folder", options->cart);
    }
    if (options->backend.value == BACKEND_HEADLESS) {
        return "the workbench needs a window, a terminal or a framebuffer";
    }
    return options->kiosk || options->replay || options->host || options->invite ||
                   options->check_rollback
               ? "invites, --host, --kiosk, --replay and --check-rollback are for `cartty run` alone"
               : NULL;
}

// Xlib ends the process when its connection drops.
static void rescue(int status, void *user) {
    (void)status;
    Editor *editor = *(Editor **)user;
    if (editor) {
        recovery_write(&editor->recovery, &editor->project, &(Error){0});
    }
}

static int work(const Options *options) {
    Editor *editor = heap_take(1, sizeof *editor);
    Editor **open = memory_map(sizeof editor); // It is read after the heap has gone.
    Error err;
    signals_catch();
    if (!editor_open(editor, &PANES, options, (StageParts){0}, &err)) {
        return print_error(&err);
    }
    if (open) {
        *open = editor;
        process_on_exit(rescue, open);
    }
    for (int64_t deadline_ns = 0; !editor->is_over;) {
        editor_wait(editor, deadline_ns);
        deadline_ns = editor_step(editor, monotonic_ns());
    }
    if (open) {
        *open = NULL;
    }
    return editor_close(editor);
}

static int edit(char **args) {
    Options options;
    Error err;
    if (args[0] && !strcmp(args[0], LIST_KEYS_ARGUMENT)) {
        return print_text("%s\n", panes_manual()) ? EXIT_DONE : EXIT_BAD;
    }
    if (!options_parse(&options, args, &err)) {
        return print_error(&err);
    }
    if (problem_of(&options)) {
        return usage_error(&EDIT_COMMAND, problem_of(&options));
    }
    char *dir = heap_format("%s", options.cart);
    for (size_t end = strlen(dir); end > 1 && dir[end - 1] == '/';) {
        dir[--end] = '\0';
    }
    options.cart = dir;
    bool is_new = file_is_absent(dir);
    if (is_new && !directory_make(dir, false, &err)) {
        return print_error(&err);
    }
    int status = work(&options);
    if (is_new) {
        file_remove(dir); // Only if it is still empty.
    }
    return status;
}

const Command EDIT_COMMAND = {
    .name = "edit",
    .arguments = "DIR [options]",
    .summary = "edit a game's sprites, maps, sounds and code, and play it",
    .details =
        "In an empty or new folder, it offers a template. The options are those of `cartty run`.\n"
        "Ctrl-K lists the keys. Ctrl-R plays, Ctrl-S saves and Ctrl-Q quits.",
    .syntax = &RUN_SYNTAX,
    .run = edit,
};
