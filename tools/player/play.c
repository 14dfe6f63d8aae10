#include "tools/player/play.h"

#include <signal.h>
#include <stdlib.h>

#include "tools/dev/dev.h"
#include "tools/player/block.h"
#include "tools/player/clocks.h"
#include "tools/player/controls.h"
#include "tools/player/deck.h"
#include "tools/player/destination.h"
#include "tools/player/output.h"
#include "tools/player/recording.h"
#include "tools/player/results.h"
#include "tools/player/resume.h"
#include "tools/player/signals.h"
#include "tools/player/storage/storage.h"
#include "tools/player/threads.h"
#include "tools/player/travel.h"
#include "tools/player/words.h"

// A state can be stored only between ticks, so the one under way gets this long to end.
#define GRACE_NS (500 * NS_PER_MS)

static Player the_player;

static bool should_go_on(const Player *player) {
    return !signals_stop() && !player->display.inbox.quit && !output_failure();
}

static void log_line(void *user, Bytes line) {
    (void)user;
    output_result("%.*s", WORD_ARGS(line));
    dev_note_line(line, false);
}

static void warn(void *user, Bytes message) {
    output_message("%s: warning: %.*s", ((Player *)user)->options->cart, WORD_ARGS(message));
    dev_note_line(message, true);
}

static void watch_for_idleness(Player *player) {
    enum { WARNING_SECONDS = 10 };
    int64_t left = kiosk_seconds_left(&player->idleness, player->options, player_queue(player));
    if (left <= 0 && !player->was_cut_off) {
        output_message(KIOSK_FAREWELL);
        player->was_cut_off = player->display.inbox.quit = true;
    } else if (left <= WARNING_SECONDS) {
        deck_tell(player, "Still there? The game ends in %d s", (int)left);
    }
}

static bool poll_during_tick(void *user) {
    Player *player = user;
    Display *display = &player->display;
    if (!display->self) {
        // The cart is stopping its modules.
        return !signals_stop() && monotonic_ns() < player->interrupt_ns;
    }
    if (should_go_on(player)) {
        player->is_within_tick = true;
        display->backend->poll(display->self, &display->inbox, 0);
        watch_for_idleness(player);
        storage_update(player);
        player->is_within_tick = false;
        return true;
    }
    player->interrupt_ns = player->interrupt_ns ? player->interrupt_ns : monotonic_ns() + GRACE_NS;
    return monotonic_ns() < player->interrupt_ns && !output_failure();
}

// Having no sound is an error only for someone who named a device.
static bool open_sound(Player *player, Error *err) {
    const Options *options = player->options;
    player->deck.menu.volume = options_volume(options);
    if (!player_is_live(player) || options->mute ||
        (player->display.is_remote && !options->audio_device)) {
        return true;
    }
    output_silence_libraries(true);
    bool is_open = audio_open(&player->audio, &player->cart, options->audio_device,
                              gain_of_volume(player->deck.menu.volume), err);
    output_silence_libraries(is_open);
    return is_open || !options->audio_device;
}

static bool tick(void *player, const InputRecord *record) {
    dev_before_tick(player);
    return travel_tick(player, record);
}

static bool set_up(Player *player, Bytes image, Error *err) {
    const Options *options = player->options;
    ConsoleHost host = {player,         log_line,
                        warn,           poll_during_tick,
                        dev_enter_part, threads_start((uint32_t)options->threads.value)};
    if (!cart_open(&player->cart, image, err)) {
        return error_in_file(err, options->cart);
    }
    block_suit(player->arena, &player->cart);
    if (!console_load(&player->console, &player->cart, host, player->arena, err)) {
        return error_in_file(err, options->cart);
    }
    if (!script_load(&player->script, options->input, player->arena, err) ||
        !controls_apply(player_queue(player), &player->bindings, options, player->arena, err) ||
        !dev_open(player, err) || !travel_open(player, err) ||
        (options->gif && !film_open(&player->film, options->gif, &player->cart,
                                    max_int((int)options->scale.value, 1), player->arena, err)) ||
        (options->wav && !wav_open(&player->wav, options->wav, &player->cart, err)) ||
        !display_open(&player->display, options, &player->cart, player->arena, err)) {
        return false;
    }
    if (options->gif && options->fps.given) {
        gif_limit_rate(&player->film.gif, (uint32_t)options->fps.value);
    }
    loop_init(&player->loop,
              &(LoopDesc){
                  .console = &player->console,
                  .backend = player->display.backend,
                  .self = player->display.self,
                  .inbox = &player->display.inbox,
                  .now_ns = player_is_live(player) ? loop_now_ns : NULL,
                  .max_frame_rate = (uint32_t)options->fps.value,
                  .tick_limit = options->ticks.given ? options->ticks.value : UINT64_MAX,
                  .tick = tick,
                  .decorate = dev_decorate,
                  .user = player,
              });
    return open_sound(player, err) && travel_begin(player, err);
}

static void shut_down(Player *player) {
    audio_close(&player->audio);
    output_silence_libraries(false);
    display_close(&player->display);
    display_remember(&player->display, player->options, &(Error){0}); // Not worth a message now.
}

// For a run that has no results.
static int abandon(Player *player, const Error *err) {
    shut_down(player);
    new_file_discard(&player->wav.file);
    new_file_discard(&player->film.file);
    dev_abandon();
    storage_close(player, &(Error){0});
    player->was_cut_off |= player->display.inbox.dropped || signals_stop();
    return err->code == ERR_NONE ? EXIT_DONE : output_error(err); // Or the player left a question.
}

static void play_sound(Player *player) {
    const Console *console = &player->console;
    dev_enter_part(player, PART_SOUND);
    if (deck_is_playing(player)) {
        audio_send(&player->audio, &console->voices);
    } else {
        player->timeline.sound_is_stale |= player->audio.stream != NULL;
    }
    if (player->options->wav) {
        wav_add_tick(&player->wav, &console->voices);
    }
}

static void follow_menu_with_sound(Player *player) {
    const Menu *menu = &player->deck.menu;
    player->audio.feed.is_paused = !deck_is_playing(player) || player->timeline.sound_is_stale;
    player->audio.feed.master = menu->is_muted ? 0 : gain_of_volume(menu->volume);
}

static void tell_of_troubles(Player *player) {
    Timeline *timeline = &player->timeline;
    Error err;
    storage_update(player);
    // Only the author can mend that. A player hears of it on trying to rewind.
    if (timeline->rewind.was_outgrown && player->options->watch) {
        timeline->rewind.was_outgrown = false;
        error_set(&err, ERR_NO_ROOM, "rewind is off: this cart's state is larger than %d MiB.",
                  REWIND_MAX_SNAPSHOT_BYTES / MIB);
        deck_tell_error(player, &err);
    }
    if (timeline->is_recording && timeline->is_full && !player->console.vm.trap) {
        if (recording_end(player, &err)) {
            error_set(&err, ERR_NO_ROOM, "%s: the recording is full, and ends before tick %u.",
                      player->options->record, player->console.ticks);
        }
        deck_tell_error(player, &err);
        timeline_cut(timeline);
        player->has_failed = true;
    }
}

// A fault stays on a window's screen, since there may be no terminal behind it.
static bool is_over(Player *player) {
    Trap trap = player->console.vm.trap;
    if (trap && trap != TRAP_INTERRUPTED && !player->faulted) {
        if (dev_take_fault(player)) {
            return false;
        }
        results_report_fault(player);
    }
    if (player->faulted) {
        return player->display.kind != BACKEND_WINDOW || player_queue(player)->menu;
    }
    return trap || player->differs || (player->options->replay && replay_is_over(&player->replay));
}

static bool run(Player *player, Error *err) {
    resume_offer(player);
    for (LoopStep step = LOOP_WAITED; step != LOOP_FINISHED && !is_over(player);) {
        tell_of_troubles(player);
        recording_draft(player);
        if (!dev_update(player, err)) {
            return false;
        }
        watch_for_idleness(player);
        if (player_is_live(player) && !player->faulted) {
            deck_update(player);
        }
        follow_menu_with_sound(player);
        if (!should_go_on(player)) {
            break;
        }
        if (!player->deck.takes_input) {
            script_feed(&player->script, player->console.ticks, player_queue(player));
        }
        step = loop_step(&player->loop, err);
        if (step == LOOP_TICKED) {
            play_sound(player);
        }
        dev_after_step(player, step);
        if (step == LOOP_TICKED) {
            film_add_tick(&player->film, &player->console);
        } else if (step == LOOP_REVERSED) {
            travel_rewind(player, player->loop.ticks_back);
        } else if (step == LOOP_FAILED) {
            return false;
        }
    }
    return true;
}

// Xlib ends the process when its connection drops.
static void rescue(void) {
    Player *player = &the_player;
    if (player->display.self) {
        Error err;
        resume_store(player);
        if (!recording_end(player, &err)) {
            output_error(&err);
        }
        if (!storage_close(player, &err)) {
            output_error(&err);
        }
    }
}

int play_image(const Options *options, const char *path, Bytes image) {
    Player *player = &the_player;
    player->options = options;
    player->path = path;
    player->arena = block_arena();
    player->deck.menu.is_kiosk = options->kiosk;
    kiosk_enter(options);
    signals_catch();
    atexit(rescue);
    Error err;
    if (!destinations_check(options, &err) || !set_up(player, image, &err)) {
        return abandon(player, &err);
    }
    if (!run(player, &err)) {
        output_error(&err);
        player->has_failed = player->display.inbox.dropped = true;
    }
    if (player->display.inbox.dropped || player->was_cut_off || signals_stop() == SIGTERM ||
        signals_stop() == SIGHUP) {
        resume_store(player);
    }
    player->was_cut_off |= player->display.inbox.dropped || signals_stop();
    shut_down(player);
    return results_write(player);
}

bool play_was_cut_off(void) {
    return the_player.was_cut_off;
}

int play_file(const Options *options, const char *path) {
    Bytes image;
    Error err;
    if (options->watch) {
        signals_catch();
        return dev_first_build(options, &image) ? play_image(options, path, image) : EXIT_BAD;
    }
    return file_load_copy(path, options->cart, block_arena(), &image, &err)
               ? play_image(options, path, image)
               : output_error(&err);
}
