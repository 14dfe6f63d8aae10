#include "tools/player/resume.h"

#include "tools/player/deck.h"
#include "tools/player/output.h"
#include "tools/player/storage/owners.h"
#include "tools/player/stored.h"
#include "tools/player/travel.h"

#define STEM "resume" // Of the states that have had to make way for a later one.
#define WAITING_NAME STEM ".state"
#define ANSWERED_NAME "resumed.state" // Kept, in case the answer was a slip.

// Hold the lock.
static bool make_way(const Folder *folder, FileName *aside, Error *err) {
    return !folder_has(folder, WAITING_NAME, NULL) ||
           folder_set_aside(folder, WAITING_NAME, STEM, aside, err);
}

static bool store(Player *player, Error *err) {
    int lock = folder_lock(&player->folder, err);
    bool ok = lock >= 0 && make_way(&player->folder, &(FileName){0}, err) &&
              travel_save(player, WAITING_NAME, err);
    folder_unlock(lock);
    return ok;
}

void resume_store(Player *player) {
    const Console *console = &player->console;
    const Options *options = player->options;
    if (!player_is_live(player) || !options_keep_files(options) || options->kiosk ||
        player->faulted || console->ticks == 0 || console->quit) {
        return;
    }
    Error err;
    if (console->vm.trap || player->is_within_tick) {
        output_message("%s: it was cut off within a tick, so it cannot be continued.",
                       options->cart);
    } else if (!store(player, &err)) {
        output_error(&err);
        player->has_failed = true;
    }
}

// It is told once, since the state then has another name.
static void put_aside(Player *player, Error *why) {
    FileName aside = {0};
    Error err;
    int lock = folder_lock(&player->folder, &err);
    if (lock >= 0 && make_way(&player->folder, &aside, &err) && why->code == ERR_STORED_CART) {
        error_set(why, ERR_NONE,
                  "a game was cut off in another build, and only that one can continue it. It is "
                  "kept as %s.",
                  aside.text);
    }
    folder_unlock(lock);
    deck_tell_error(player, why);
}

typedef struct {
    Player *player;
    int64_t age_seconds;
} Search;

static bool opens(Player *player, const char *name, Error *err) {
    Path path = folder_file(&player->folder, name);
    return stored_load_state(path.text, &player->cart, NULL, player->arena, err);
}

static void consider(void *user, const char *name) {
    Search *search = user;
    Player *player = search->player;
    int64_t age_seconds = 0;
    if (!strncmp(name, STEM "-", strlen(STEM "-")) && strlen(name) < sizeof(FileName) &&
        folder_has(&player->folder, name, &age_seconds) && age_seconds < search->age_seconds &&
        owners_file_names(&player->folder, name, &player->cart) &&
        opens(player, name, &(Error){0})) {
        memcpy(player->offered.text, name, strlen(name) + 1);
        search->age_seconds = age_seconds;
    }
}

void resume_offer(Player *player) {
    const Options *options = player->options;
    if (!player_is_live(player) || options->load_state || options->input || options->kiosk) {
        return;
    }
    Search search = {player, INT64_MAX};
    Error err;
    if (folder_has(&player->folder, WAITING_NAME, NULL) && !opens(player, WAITING_NAME, &err)) {
        put_aside(player, &err);
    } else if (folder_has(&player->folder, WAITING_NAME, &search.age_seconds)) {
        player->offered = (FileName){WAITING_NAME};
    }
    if (!player->offered.text[0]) {
        folder_list(&player->folder, consider, &search);
    }
    if (player->offered.text[0]) {
        menu_offer(&player->deck.menu, search.age_seconds);
    }
}

void resume_answer(Player *player, bool continues) {
    const Folder *folder = &player->folder;
    Error err;
    if (continues && !travel_load(player, player->offered.text, &err)) {
        deck_tell_error(player, &err);
        return;
    }
    folder_move(folder, player->offered.text, folder, ANSWERED_NAME, &err);
}
