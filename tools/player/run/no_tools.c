#include "tools/player/run/play.h"

#define UNUSED __attribute__((unused))
#define REASON "this player was built with DIAGNOSTICS=0."

static bool await_build(Player *player, UNUSED Bytes *image) {
    log_message(&player->log, "there is no --watch: " REASON);
    return false;
}

static bool open_nothing(Player *player, Error *err) {
    const Options *options = player->options;
    return !(options->trace || options->profile || options->budgets[0]) ||
           error_set(err, ERR_USAGE, "there is no --trace, --profile or --budget: " REASON);
}

static bool update(UNUSED Player *player, UNUSED Error *err) {
    return true;
}

static Part enter_part(UNUSED Player *player, Part part) {
    return part;
}

static void decorate(UNUSED Player *player, UNUSED Frame *frame) {}
static void note_line(UNUSED Player *player, UNUSED Bytes line, UNUSED bool is_warning) {}

static void press(Player *player, UNUSED Shortcut shortcut) {
    session_show(&player->session, "There is no overlay: " REASON);
}

static void do_nothing(UNUSED Player *player) {}

static bool decline(UNUSED Player *player) {
    return false;
}

static bool agree(UNUSED Player *player) {
    return true;
}

const Tools NO_TOOLS = {
    .await_build = await_build,
    .open = open_nothing,
    .update = update,
    .before_tick = do_nothing,
    .after_step = do_nothing,
    .enter_part = enter_part,
    .decorate = decorate,
    .note_line = note_line,
    .press = press,
    .wants_keys = decline,
    .take_keys = do_nothing,
    .take_fault = decline,
    .finish = agree,
    .abandon = do_nothing,
};
