// What a player built with DIAGNOSTICS=0 has instead.
#include "tools/dev/dev.h"
#include "tools/player/deck.h"
#include "tools/player/output.h"

#define UNUSED __attribute__((unused))
#define REASON "this player was built with DIAGNOSTICS=0."

bool dev_first_build(UNUSED const Options *options, UNUSED Bytes *image) {
    output_message("there is no --watch: " REASON);
    return false;
}

bool dev_open(Player *player, Error *err) {
    const Options *options = player->options;
    return !(options->trace || options->profile || options->budgets[0]) ||
           error_set(err, ERR_USAGE, "there is no --trace, --profile or --budget: " REASON);
}

bool dev_update(UNUSED Player *player, UNUSED Error *err) {
    return true;
}

void dev_after_step(UNUSED Player *player, UNUSED LoopStep step) {}
void dev_before_tick(UNUSED Player *player) {}

Part dev_enter_part(UNUSED void *player, Part part) {
    return part;
}

void dev_decorate(UNUSED void *user, UNUSED Frame *frame) {}
void dev_note_line(UNUSED Bytes line, UNUSED bool is_warning) {}

void dev_press(Player *player, UNUSED Shortcut shortcut) {
    deck_tell(player, "There is no overlay: " REASON);
}

bool dev_is_inspecting(void) {
    return false;
}

void dev_take_keys(UNUSED Player *player) {}

bool dev_take_fault(UNUSED Player *player) {
    return false;
}

bool dev_finish(UNUSED Player *player) {
    return true;
}

void dev_abandon(void) {}
