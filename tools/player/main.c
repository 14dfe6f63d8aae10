// cartty-play: the player alone, for boards, servers and exported games.
#include <sys/stat.h>

#include "tools/player/block.h"
#include "tools/player/files.h"
#include "tools/player/inside.h"
#include "tools/player/launcher/launcher.h"
#include "tools/player/output.h"
#include "tools/player/play.h"

// `cartty export` knows a player by this.
static const char USAGE[] = "usage: cartty-play CART|DIR [options]";

// Returns this program's path, or NULL when it has no cart.
static const char *find_own_cart(const char *name, Bytes *image) {
    Arena *arena = block_arena();
    Bytes program = {0};
    Error err;
    const char *path = "/proc/self/exe";
    if (!file_load(path, arena, &program, &err) && strchr(name, '/')) {
        file_load(path = name, arena, &program, &err); // A small system may have no /proc.
    }
    if (inside_find(program, image)) {
        return path;
    }
    file_unload(program, arena, 0);
    return NULL;
}

static int help(const char *usage) {
    output_result("%s\n", usage);
    options_print_help();
    return EXIT_DONE;
}

static int play_own(Options *options, const char *name, const char *path, Bytes image) {
    Error err;
    if (options->help) {
        Text usage = TEXT_OVER(err.message);
        text_add(&usage, "usage: %s [options]", name);
        return help(err.message);
    }
    if (options->cart || options->watch) {
        error_set(&err, ERR_USAGE, "%s plays only its own game. Leave out %s.", name,
                  options->cart ? options->cart : "--watch");
        return output_error(&err);
    }
    options->cart = name;
    options->is_exported = true;
    return play_image(options, path, image);
}

int main(int argc, char **argv) {
    if (argc == 2 && !strcmp(argv[1], "--version")) {
        output_result("cartty-play " CARTTY_VERSION);
        return EXIT_DONE;
    }
    Options options;
    Error err;
    Bytes image;
    if (!options_parse(&options, argv + (argc > 0), &err)) {
        return output_error(&err);
    }
    const char *own_path = argc > 0 ? find_own_cart(argv[0], &image) : NULL;
    if (own_path) {
        return play_own(&options, argv[0], own_path, image);
    }
    if (!options_require_cart(&options, &err)) {
        return output_error(&err);
    }
    if (options.help) {
        return help(USAGE);
    }
    struct stat status;
    return !options.watch && stat(options.cart, &status) == 0 && S_ISDIR(status.st_mode)
               ? launcher_run(&options)
               : play_file(&options, options.cart);
}
