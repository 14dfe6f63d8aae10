#include "tools/player/launcher/launcher.h"

#include <strings.h>

#include "tools/os/environment.h"
#include "tools/os/process.h"
#include "tools/os/signals.h"
#include "tools/player/launcher/remote.h"
#include "tools/player/links/invite.h"
#include "tools/player/run/destination.h"
#include "tools/player/run/places.h"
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
                         !strcmp(name, "main.lua") || !strcmp(name, "cart.ini") ||
                         !strcmp(name, "assets") || !strcmp(name, "src");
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
PlayOutcome launcher_play(Options options, const Tools *tools, const Choice *choice) {
    Path name;
    Text printable = TEXT_OVER(name.text);
    text_add_printable(&printable, bytes_of_string(choice->cart.text));
    options.cart = options_are_of_guest(&options) ? "the shared game" : name.text;
    options.input = choice->is_one_cart ? options.input : NULL;
    options.is_from_launcher = !choice->is_one_cart;
    options.spectate |= choice->only_watches;
    options.has_namesake = choice->has_namesake;
    PlayDesc desc = {.options = &options, .tools = tools, .path = choice->cart.text};
    PlayOutcome outcome = {0};
    Error err;
    return child_run(play_game, &desc, &outcome, sizeof outcome, name.text, &err)
               ? outcome
               : (PlayOutcome){.status = print_error(&err), .last_message = err};
}

bool launcher_join(const Options *options, uint32_t game, Socket line, Error *err) {
    Folder data = places_for_data(options);
    const char *guest = kiosk_guest_is_one_person(options) ? kiosk_guest(options) : NULL;
    return WITH_NET && open_game_join(&data, game, line, guest, err);
}

static PlayOutcome join_here(Options options, const Tools *tools, const Choice *choice) {
    PlayOutcome outcome = {.status = EXIT_BAD};
    Socket ends[2];
    bool ok = socket_pair(ends, &outcome.last_message) &&
              launcher_join(&options, choice->game, ends[1], &outcome.last_message);
    socket_close(&ends[1]);
    options.line = ends[0];
    outcome = ok ? launcher_play(options, tools, choice) : outcome;
    socket_close(&ends[0]);
    return outcome;
}

static PlayOutcome play_there(Options options, const Tools *tools, const Choice *choice,
                              Socket line) {
    remote_ask(line, choice->game ? REMOTE_JOIN : REMOTE_PLAY,
               choice->game ? choice->game : (uint32_t)choice->place);
    options.line = line;
    options.spectate &= choice->game != 0; // A game of one's own would wait for a player.
    return launcher_play(options, tools, choice);
}

static void set_news(Offer *offer, const char *message) {
    Bytes lines = bytes_of_string(message);
    Text news = TEXT_OVER(offer->news.message);
    text_add_printable(&news, line_take(&lines));
}

// False when the launcher is over, with the status in `outcome`.
static bool choose_and_play(Offer *offer, const Tools *tools, PlayOutcome *outcome) {
    const Options *options = offer->options;
    Choice choice = {0};
    Error err;
    if (!child_run(chooser_run, offer, &choice, sizeof choice, "the launcher", &err)) {
        choice = (Choice){.status = print_error(&err)};
    }
    outcome->status = choice.status;
    if (!choice.is_made || signals_stop()) {
        return false;
    }
    *outcome = WITH_NET && offer->line   ? play_there(*options, tools, &choice, offer->line)
               : WITH_NET && choice.game ? join_here(*options, tools, &choice)
                                         : launcher_play(*options, tools, &choice);
    offer->last = choice.cart;
    offer->last_place = choice.place;
    set_news(offer, outcome->status || choice.game ? outcome->last_message.message : "");
    // A script would choose the same cart for ever.
    return !outcome->was_cut_off && !signals_stop() && !options->input && !choice.is_one_cart;
}

static bool is_asked_to_serve(const Options *options) {
    const char *command = environment_get("SSH_ORIGINAL_COMMAND");
    return WITH_NET && options->kiosk && options->cart && !options->invite && !options->host &&
           !options->is_exported && command && !strcmp(command, REMOTE_COMMAND);
}

bool launcher_is_remote(const Options *options) {
    return is_asked_to_serve(options) ||
           (options->invite &&
            !strncasecmp(options->invite, INVITE_SSH_SCHEME, strlen(INVITE_SSH_SCHEME)));
}

// Each game has a connection of its own, so that nothing of one is left over for the next.
static int visit_arcade(const Options *options, const Tools *tools) {
    Offer offer = {.options = options};
    PlayOutcome outcome = {0};
    signals_catch();
    for (bool goes_on = true; goes_on;) {
        Bridge bridge = {0};
        Error err;
        goes_on = remote_connect(&bridge, options->invite, &err);
        outcome.status = goes_on ? EXIT_DONE : print_error(&err);
        offer.line = bridge.socket;
        goes_on = goes_on && choose_and_play(&offer, tools, &outcome);
        bridge_close(&bridge);
    }
    return outcome.status;
}

static bool check_options(const Options *o, Error *err) {
    return !(o->watch || o->record || o->replay || o->save_state || o->load_state || o->host) ||
           error_set(err, ERR_USAGE,
                     "--watch, --host, replays and states are for one game. Name it.");
}

static int offer_carts(const Options *options, const Tools *tools, const char *news) {
    Offer offer = {.options = options, .dirs = {options->cart}};
    set_news(&offer, news);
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
    PlayOutcome outcome = {0};
    while (choose_and_play(&offer, tools, &outcome)) {
    }
    return outcome.status;
}

// Nobody reads what a double click prints, so the launcher says what went wrong.
static int play_from_desktop(Options options, const Tools *tools) {
    Choice choice = {.is_one_cart = true};
    Text path = TEXT_OVER(choice.cart.text);
    text_add(&path, "%s", options.cart);
    signals_catch();
    PlayOutcome outcome = launcher_play(options, tools, &choice);
    if (outcome.status != EXIT_DONE && !outcome.was_cut_off && !signals_stop()) {
        options.cart = NULL;
        offer_carts(&options, tools, outcome.last_message.message);
    }
    return outcome.status;
}

bool launcher_is_for_desktop(const Options *options) {
    return options->desktop && !options->help && !options->invite &&
           (!options->cart || file_info(options->cart).kind != FILE_DIRECTORY);
}

int launcher_run(const Options *options, const Tools *tools) {
    if (WITH_NET && launcher_is_remote(options)) {
        return options->invite ? visit_arcade(options, tools) : remote_serve(options, tools);
    }
    return options->cart && launcher_is_for_desktop(options) ? play_from_desktop(*options, tools)
                                                             : offer_carts(options, tools, "");
}
