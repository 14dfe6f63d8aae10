// `cartty run` and `cartty replay`.
#include "tools/cli/commands.h"
#include "tools/pack/base/heap.h"
#include "tools/player/launcher/launcher.h"
#include "tools/player/run/destination.h"
#include "tools/workbench/workbench.h"

static bool pack_for_run(const void *task, Bytes *image) {
    const Options *options = task;
    Destinations results = destinations_of(options);
    Packer packer = {.checks = options->debug ? CHECKS_STOP : CHECKS_NONE,
                     .keeps_functions = options->profile};
    if (pack_sparing(&packer, options->cart, results.paths, image) != EXIT_DONE) {
        return false;
    }
    pack_to_suit(&packer, options->cart, options->replay ? options->replay : options->load_state,
                 image);
    return true;
}

static int run(char **args) {
    Options options;
    Error err;
    if (!options_parse(&options, args, &err) ||
        (options.cart && !options_require_cart(&options, &err))) {
        return print_error(&err);
    }
    if (!options.cart || launcher_is_remote(&options) || launcher_is_for_desktop(&options) ||
        (!options.invite && launcher_wants(options.cart))) {
        return launcher_run(&options, BUILT_TOOLS);
    }
    PlayDesc desc = {.options = &options, .tools = BUILT_TOOLS, .path = options.cart};
    bool packs =
        !options.watch && !options.invite && file_info(options.cart).kind == FILE_DIRECTORY;
    if (packs && options.kiosk) {
        return usage_error(
            &RUN_COMMAND,
            heap_format("a kiosk packs nothing, so run `cartty pack` first on '%s'", options.cart));
    }
    // In a child, so that the player inherits neither the packer's heap nor its crashes.
    if (packs && !child_make(pack_for_run, &options, "the packer", &desc.image, &err)) {
        if (err.code != ERR_NONE) {
            print_message("%s: %s", options.cart, err.message);
        }
        return EXIT_BAD;
    }
    return play(&desc).status;
}

// It is `cartty run --replay`, with no screen unless one is asked for.
static int replay(char **args) {
    size_t count = 0;
    while (args[count]) {
        count++;
    }
    if (count < 2 || args[0][0] == '-' || args[1][0] == '-') {
        return usage_error(&REPLAY_COMMAND, "name a cart, then a replay, and then any options");
    }
    char *front[] = {"--backend=headless", args[0], "--replay"};
    char **all = heap_take(COUNT_OF(front) + count, sizeof *all);
    memcpy(all, front, sizeof front);
    memcpy(all + COUNT_OF(front), args + 1, count * sizeof *all);
    return run(all);
}

static int join(char **args) {
    Options options;
    Error err;
    if (!options_parse(&options, args, &err)) {
        return print_error(&err);
    }
    return options.invite ? run(args)
                          : usage_error(&JOIN_COMMAND,
                                        "give an invite, which starts with cartty:// or ssh://");
}

const Command JOIN_COMMAND = {
    .name = "join",
    .arguments = "INVITE [options]",
    .summary = "play in somebody's shared game, or in an arcade",
    .details =
        "INVITE is what `cartty run --host` printed, or an arcade's ssh://[USER@]HOST[:PORT].",
    .syntax = &RUN_SYNTAX,
    .run = join,
};

const Command RUN_COMMAND = {
    .name = "run",
    .arguments = "[CART|DIR] [options]",
    .summary = "play a cart, or pack a game's folder and play that",
    .details =
        "With a folder of carts, or with nothing, it opens the launcher.\n"
        "Esc opens the menu, which lists the keys. F1 is the debug overlay, F10 the inspector.",
    .syntax = &RUN_SYNTAX,
    .run = run,
};

const Command REPLAY_COMMAND = {
    .name = "replay",
    .arguments = "CART FILE [options]",
    .summary = "check a replay that --record or a fault wrote",
    .details = "It runs headless, and names the first tick that differs. --backend auto shows it.",
    .syntax = &RUN_SYNTAX,
    .run = replay,
};
