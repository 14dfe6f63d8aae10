#include "tools/player/travel.h"

#include <sys/random.h>

#include "tools/player/clocks.h"
#include "tools/player/files.h"
#include "tools/player/output.h"
#include "tools/player/recording.h"
#include "tools/player/storage/storage.h"
#include "tools/player/stored.h"

bool travel_open(Player *player, Error *err) {
    const char *path = player->options->replay;
    Bytes file;
    if (!path) {
        return true;
    }
    if (!file_load_copy(path, path, player->arena, &file, err)) {
        return false;
    }
    if (!replay_open(&player->replay, &player->cart, file, err)) {
        return error_in_file(err, path);
    }
    if (!player->replay.envelope.is_same_build) {
        output_message("%s: warning: it was recorded with another build of this cart.", path);
    }
    return true;
}

static uint64_t chance(void) {
    uint64_t number = 0;
    if (getrandom(&number, sizeof number, GRND_NONBLOCK) < 0) {
        number = (uint64_t)monotonic_ns(); // A board that has only just booted.
    }
    return number;
}

static uint64_t choose_seed(const Player *player) {
    const Number *seed = &player->options->seed;
    return seed->given || !player_is_live(player) ? seed->value : chance();
}

static void note_difference(Player *player, Error *err) {
    error_in_file(err, player->options->replay);
    output_error(err);
    player->differs = true;
}

static void start(Player *player, Bytes save) {
    Error err;
    if (!player->options->replay) {
        player->seed = choose_seed(player);
        keeper_follow(player->keeper, save);
        scoreboard_note_start(&player->scoreboard, chance());
        timeline_start(&player->timeline, player->seed, save);
    } else if (!replay_begin(&player->replay, &player->timeline, &err)) {
        note_difference(player, &err);
    }
    storage_collect(player);
}

static void follow_save(Player *player) {
    keeper_follow(player->keeper, (Bytes){player->console.save.bytes, player->console.save.size});
}

void travel_catch_up(Player *player) {
    InputQueue *queue = player_queue(player);
    queue->count = 0;
    script_seek(&player->script, player->console.ticks, queue);
    if (!player_is_live(player)) {
        input_adopt(queue, &player->console.input);
    }
    input_catch_up(queue, &player->console.input);
}

// After a jump to a start or a state.
static void land(Player *player) {
    follow_save(player);
    loop_jumped(&player->loop, 0);
    travel_catch_up(player);
}

static bool load(Player *player, const char *path, Error *err) {
    if (!stored_load_state(path, &player->cart, &player->timeline, player->arena, err)) {
        return false;
    }
    scoreboard_note_loaded_state(&player->scoreboard, &player->console);
    player->loop.has_picture = true;
    land(player);
    return true;
}

static void renew_timeline(Player *player, bool records) {
    const Options *options = player->options;
    timeline_init(&player->timeline,
                  &(TimelineDesc){
                      .console = &player->console,
                      .arena = player->arena,
                      .rewinds = player_is_live(player) && !options->no_rewind && !options->kiosk,
                      .records = records,
                  });
}

bool travel_begin(Player *player, Error *err) {
    const Options *options = player->options;
    if (!storage_open(player, err)) {
        return false;
    }
    renew_timeline(player, options->record != NULL);
    if (options->load_state) {
        return load(player, options->load_state, err);
    }
    start(player, keeper_newest(player->keeper));
    loop_jumped(&player->loop, 0);
    return true;
}

void travel_restart(Player *player) {
    start(player, storage_newest(player));
    land(player);
}

bool travel_begin_again(Player *player, Bytes sections, Error *err) {
    if (!storage_open(player, err)) {
        return err->code == ERR_NONE && error_set(err, ERR_FILE, "the new build was not started.");
    }
    renew_timeline(player, false);
    scoreboard_note_start(&player->scoreboard, chance());
    if (!sections.size) {
        start(player, keeper_newest(player->keeper));
    } else if (!timeline_load(&player->timeline, sections, err)) {
        return false;
    }
    land(player);
    return true;
}

// For a tick that the menu asks for: the buttons that steer the menu must not reach the game.
static void take_script_alone(Player *player, InputRecord *record) {
    const InputQueue *real = player_queue(player);
    InputQueue queue = {.bindings = real->bindings,
                        .infers_releases = real->infers_releases,
                        .mouse_x = player->console.input.mouse_x,
                        .mouse_y = player->console.input.mouse_y};
    script_seek(&player->script, player->console.ticks, &queue);
    input_catch_up(&queue, &player->console.input);
    script_feed(&player->script, player->console.ticks, &queue);
    input_take(&queue, record);
}

bool travel_tick(void *user, const InputRecord *record) {
    Player *player = user;
    Error err;
    InputRecord whole = *record;
    if (player->deck.takes_input) {
        take_script_alone(player, &whole);
    }
    if (!player->options->replay) {
        scoreboard_send(&player->scoreboard, &player->console, &whole);
        timeline_tick(&player->timeline, &whole);
    } else if (!replay_tick(&player->replay, &player->timeline, &err)) {
        note_difference(player, &err);
    }
    // Under --watch, a tick that faults is undone.
    if (!player->console.vm.trap || !player->options->watch) {
        storage_collect(player);
    }
    return !player->console.vm.trap;
}

uint32_t travel_rewind(Player *player, uint32_t ticks) {
    ticks = timeline_rewind(&player->timeline, ticks);
    if (ticks && player->options->replay && !player->console.vm.trap) {
        replay_rewind(&player->replay, &player->timeline, ticks);
    }
    follow_save(player);
    scoreboard_note_rewind(&player->scoreboard, &player->console);
    loop_jumped(&player->loop, ticks);
    return ticks;
}

static bool check_keeping(const Player *player, Error *err) {
    return options_keep_files(player->options) ||
           error_set(err, ERR_USAGE, "%s",
                     player->options->replay
                         ? "A replay leaves your states alone. Use --save-state."
                         : "A scripted run leaves your states alone. Give it --data DIR.");
}

bool travel_save(Player *player, const char *name, Error *err) {
    Path path = folder_file(&player->folder, name);
    scoreboard_note_saved_state(&player->scoreboard, &player->console);
    return check_keeping(player, err) && folder_make(&player->folder, err) &&
           stored_write_state(path.text, &player->console, err);
}

bool travel_load(Player *player, const char *name, Error *err) {
    Path path = folder_file(&player->folder, name);
    return check_keeping(player, err) && load(player, path.text, err);
}

// Loading the state that it has gives the picture, and forgets a past that no longer leads here.
void travel_after_edit(Player *player) {
    recording_cut(player, "an edit");
    size_t mark = player->arena->used;
    Bytes sections = stored_state_in(&player->console, player->arena);
    arena_keep(player->arena, "state", sections.size);
    if (!sections.size || !timeline_load(&player->timeline, sections, &(Error){0})) {
        timeline_cut(&player->timeline);
    }
    arena_rewind(player->arena, mark);
    loop_jumped(&player->loop, 0);
}
