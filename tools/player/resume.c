#include "tools/player/resume.h"

#include <stdio.h>

#include "tools/player/deck.h"
#include "tools/player/output.h"
#include "tools/player/stored.h"
#include "tools/player/travel.h"

#define WAITING_NAME "resume.state"
#define ANSWERED_NAME "resumed.state" // Kept, in case the answer was a slip.

void resume_store(Player *player) {
    const Console *console = &player->console;
    if (!player_is_live(player) || player->options->replay || player->options->kiosk ||
        player->faulted || console->ticks == 0 || console->quit) {
        return;
    }
    Error err;
    if (console->vm.trap || player->is_within_tick) {
        output_message("%s: it was cut off within a tick, so it cannot be continued.",
                       player->options->cart);
    } else if (!travel_save(player, WAITING_NAME, &err)) {
        output_error(&err);
        player->has_failed = true;
    }
}

void resume_offer(Player *player) {
    const Options *options = player->options;
    int64_t age_seconds = 0;
    if (!player_is_live(player) || options->load_state || options->input || options->kiosk ||
        !folder_has(&player->folder, WAITING_NAME, &age_seconds)) {
        return;
    }
    Path path = folder_file(&player->folder, WAITING_NAME);
    Error err;
    if (stored_load_state(path.text, &player->cart, NULL, player->arena, &err)) {
        menu_offer(&player->deck.menu, age_seconds);
    } else if (err.code != ERR_STORED_CART) { // An author makes other builds all day.
        deck_tell_error(player, &err);
    }
}

void resume_answer(Player *player, bool continues) {
    Error err;
    if (continues && !travel_load(player, WAITING_NAME, &err)) {
        deck_tell_error(player, &err);
        return;
    }
    Path waiting = folder_file(&player->folder, WAITING_NAME);
    Path answered = folder_file(&player->folder, ANSWERED_NAME);
    rename(waiting.text, answered.text);
}
