#include "tools/player/launcher/launcher.h"

#include <dirent.h>
#include <fnmatch.h>
#include <termios.h>
#include <unistd.h>

#include "tools/player/child.h"
#include "tools/player/destination.h"
#include "tools/player/kiosk.h"
#include "tools/player/launcher/chooser.h"
#include "tools/player/launcher/shelf.h"
#include "tools/player/output.h"
#include "tools/player/play.h"
#include "tools/player/shipped.h"
#include "tools/player/signals.h"
#include "tools/player/words.h"

bool launcher_wants(const char *dir) {
    DIR *folder = opendir(dir);
    if (!folder) {
        return false;
    }
    bool has_carts = false;
    bool is_game = false;
    for (const struct dirent *entry = NULL; (entry = readdir(folder));) {
        const char *name = entry->d_name;
        has_carts |= shelf_takes(name);
        is_game |= !fnmatch("*.c", name, FNM_PERIOD) || !strcmp(name, "cart.ini") ||
                   !strcmp(name, "assets") || !strcmp(name, "src");
    }
    closedir(folder);
    return has_carts && !is_game;
}

typedef struct {
    int status;
    bool has_left; // The player has, and not only the game.
    Error news;
} Outcome;

typedef struct {
    Options options; // Its `cart` is only for messages, since a stranger may have named the file.
    const char *path;
} Game;

static void play(const void *task, void *answer) {
    const Game *game = task;
    Outcome *outcome = answer;
    outcome->status = play_file(&game->options, game->path);
    outcome->has_left = play_was_cut_off();
    if (outcome->status != EXIT_DONE) {
        Bytes message = bytes_of_string(output_last_message());
        Text news = TEXT_OVER(outcome->news.message);
        text_add_printable(&news, line_take(&message));
    }
}

// A process that is killed outright cannot put the terminal back.
static bool do_apart(void (*work)(const void *, void *), const void *task, void *answer,
                     size_t answer_bytes, const char *name, Error *err) {
    struct termios found;
    bool has_terminal = tcgetattr(STDIN_FILENO, &found) == 0;
    Child child;
    if (!child_start(&child, work, task, answer, answer_bytes, err)) {
        return false;
    }
    if (child_finish(&child)) {
        return true;
    }
    if (has_terminal && tcgetpgrp(STDIN_FILENO) == getpgrp()) {
        tcsetattr(STDIN_FILENO, TCSANOW, &found);
    }
    return error_set(err, ERR_DEVICE, "%s: it crashed, or was killed. Try it again.", name);
}

static Outcome play_apart(const Options *options, const Choice *choice) {
    const char *path = choice->cart.text;
    Path name;
    Text printable = TEXT_OVER(name.text);
    text_add_printable(&printable, bytes_of_string(path));
    Game game = {*options, path};
    game.options.cart = name.text;
    game.options.input = NULL;
    game.options.has_namesake = choice->has_namesake;
    Outcome outcome = {0};
    Error err;
    return do_apart(play, &game, &outcome, sizeof outcome, name.text, &err)
               ? outcome
               : (Outcome){.status = output_error(&err), .news = err};
}

static bool check_options(const Options *o, Error *err) {
    return !(o->watch || o->record || o->replay || o->save_state || o->load_state) ||
           error_set(err, ERR_USAGE, "--watch, replays and states are for one game. Name it.");
}

int launcher_run(const Options *options) {
    Offer offer = {.options = options, .dirs = {options->cart}};
    Path bundled;
    Error err;
    if (!check_options(options, &err) || !destinations_check(options, &err)) {
        return output_error(&err);
    }
    if (!options->cart && !shipped_find("carts", &bundled)) {
        output_message("%s: " SHIPPED_IS_MISSING, bundled.text);
        return EXIT_BAD;
    }
    if (!options->cart) {
        offer.dirs[0] = bundled.text;
        offer.dirs[1] = options->kiosk ? NULL : ".";
    }
    kiosk_enter(options);
    signals_catch();
    for (;;) {
        Choice choice = {0};
        if (!do_apart(chooser_run, &offer, &choice, sizeof choice, "the launcher", &err)) {
            return output_error(&err);
        }
        if (!choice.cart.text[0] || signals_stop()) {
            return choice.status;
        }
        Outcome outcome = play_apart(options, &choice);
        // A script would choose the same cart for ever.
        if (outcome.has_left || signals_stop() || options->input) {
            return outcome.status;
        }
        offer.last = choice.cart;
        offer.news = outcome.news;
    }
}
