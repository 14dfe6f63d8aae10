#include "tools/player/launcher/launcher.h"

#include "tools/os/environment.h"
#include "tools/os/process.h"
#include "tools/os/signals.h"
#include "tools/player/launcher/chooser.h"
#include "tools/player/launcher/shelf.h"
#include "tools/player/run/destination.h"
#include "tools/player/run/play.h"
#include "tools/text/words.h"

typedef struct {
    bool has_carts;
    bool is_game;
} Contents;

static void note_name(void *user, const char *name) {
    Contents *contents = user;
    const char *dot = strrchr(name, '.');
    contents->has_carts |= shelf_takes(name);
    contents->is_game |= (name[0] != '.' && dot && !strcmp(dot, ".c")) ||
                         !strcmp(name, "cart.ini") || !strcmp(name, "assets") ||
                         !strcmp(name, "src");
}

bool launcher_wants(const char *dir) {
    Contents contents = {0};
    directory_list(dir, note_name, &contents, &(Error){0});
    return contents.has_carts && !contents.is_game;
}

static void play_game(const void *desc, void *outcome) {
    *(PlayOutcome *)outcome = play(desc);
}

// A stranger may have named the file, so messages have a printable name for it.
static PlayOutcome play_apart(Options options, const Tools *tools, const Choice *choice) {
    Path name;
    Text printable = TEXT_OVER(name.text);
    text_add_printable(&printable, bytes_of_string(choice->cart.text));
    options.cart = name.text;
    options.input = NULL;
    options.is_from_launcher = true;
    options.has_namesake = choice->has_namesake;
    PlayDesc desc = {.options = &options, .tools = tools, .path = choice->cart.text};
    PlayOutcome outcome = {0};
    Error err;
    return child_run(play_game, &desc, &outcome, sizeof outcome, name.text, &err)
               ? outcome
               : (PlayOutcome){.status = print_error(&err), .last_message = err};
}

static bool check_options(const Options *o, Error *err) {
    return !(o->watch || o->record || o->replay || o->save_state || o->load_state) ||
           error_set(err, ERR_USAGE, "--watch, replays and states are for one game. Name it.");
}

int launcher_run(const Options *options, const Tools *tools) {
    Offer offer = {.options = options, .dirs = {options->cart}};
    Path bundled;
    Error err;
    if (!check_options(options, &err) || !destinations_check(options, NULL, &err)) {
        return print_error(&err);
    }
    if (!options->cart && !shipped_find("carts", &bundled)) {
        print_message("%s: " SHIPPED_IS_MISSING, bundled.text);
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
        if (!child_run(chooser_run, &offer, &choice, sizeof choice, "the launcher", &err)) {
            return print_error(&err);
        }
        if (!choice.cart.text[0] || signals_stop()) {
            return choice.status;
        }
        PlayOutcome outcome = play_apart(*options, tools, &choice);
        // A script would choose the same cart for ever.
        if (outcome.was_cut_off || signals_stop() || options->input) {
            return outcome.status;
        }
        offer.last = choice.cart;
        Bytes message = bytes_of_string(outcome.status ? outcome.last_message.message : "");
        Text news = TEXT_OVER(offer.news.message);
        text_add_printable(&news, line_take(&message));
    }
}
