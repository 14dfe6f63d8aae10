// cartty-play: the player alone, for boards, servers and exported games.
#include "tools/player/output.h"
#include "tools/player/play.h"

int main(int argc, char **argv) {
    if (argc == 2 && !strcmp(argv[1], "--version")) {
        output_result("cartty-play " CARTTY_VERSION);
        return EXIT_DONE;
    }
    Options options;
    Error err;
    if (!options_parse(&options, argv + (argc > 0), &err) ||
        !options_require_cart(&options, &err)) {
        return output_error(&err);
    }
    if (options.help) {
        output_result("usage: cartty-play CART [options]\n");
        options_print_help();
        return EXIT_DONE;
    }
    return play_file(&options);
}
