#include "tools/player/run/play.h"

#include "kernel/vm/interpret/interpreter.h"
#include "tools/os/clock.h"
#include "tools/os/memory.h"
#include "tools/os/process.h"
#include "tools/os/signals.h"
#include "tools/player/input/controls.h"
#include "tools/player/run/destination.h"
#include "tools/player/run/keys.h"
#include "tools/player/run/places.h"
#include "tools/player/run/results.h"
#include "tools/player/run/together.h"
#include "tools/player/session/resume.h"
#include "tools/player/session/travel.h"
#include "tools/text/words.h"

// A state can be stored only between ticks, so the one under way gets this long to end.
#define GRACE_NS (500 * NS_PER_MS)

static bool should_go_on(const Player *player) {
    return !signals_stop() && !player->display.inbox.quit && !player->log.results.has_failed;
}

static void send_away(Player *player, const char *farewell) {
    if (!player->was_cut_off) {
        log_message(&player->log, "%s", farewell);
        player->was_cut_off = player->display.inbox.quit = true;
    }
}

static void watch_for_absence(Player *player) {
    enum { WARNING_SECONDS = 10 };
    int64_t left = kiosk_seconds_left(&player->idleness, player->options, player_queue(player));
    if (player->session.storage.is_superseded) {
        send_away(player, "you have connected again, so the game has ended here.");
    } else if (left <= 0) {
        send_away(player, KIOSK_FAREWELL);
    } else if (left <= WARNING_SECONDS) {
        session_show(&player->session, "Still there? The game ends in %d s", (int)left);
    }
}

static void log_line(void *user, Bytes line) {
    Player *player = user;
    log_result(&player->log, "%.*s", WORD_ARGS(line));
    player->tools->note_line(player, line, false);
}

static void warn(void *user, Bytes message) {
    Player *player = user;
    if (!player->options->is_served) { // Its guest runs the cart too, and has the same screen.
        log_message(&player->log, "%s: warning: %.*s", player->options->cart, WORD_ARGS(message));
    }
    player->tools->note_line(player, message, true);
    if (player->options->watch) {
        session_show(&player->session, "Warning: %.*s", WORD_ARGS(message));
    }
}

static void tell(void *user, const char *message) {
    Player *player = user;
    log_message(&player->log, "%s", message);
    player->tools->note_line(player, bytes_of_string(message), true);
}

static bool poll_during_tick(void *user) {
    Player *player = user;
    Display *display = &player->display;
    if (!display->self) { // The cart is stopping its modules.
        return !signals_stop() && monotonic_ns() < player->interrupt_ns;
    }
    if (should_go_on(player)) {
        player->is_within_tick = true;
        display->backend->poll(display->self, &display->inbox, 0);
        session_tend(&player->session, false);
        watch_for_absence(player);
        player->is_within_tick = false;
        return true;
    }
    player->interrupt_ns = player->interrupt_ns ? player->interrupt_ns : monotonic_ns() + GRACE_NS;
    return monotonic_ns() < player->interrupt_ns && !player->log.results.has_failed;
}

static Part enter_part(void *player, Part part) {
    return ((Player *)player)->tools->enter_part(player, part);
}

static void before_tick(void *player) {
    ((Player *)player)->tools->before_tick(player);
}

static void decorate(void *player, Frame *frame) {
    ((Player *)player)->tools->decorate(player, frame);
}

static void hear(void *user, const Voices *voices) {
    Player *player = user;
    enter_part(player, PART_SOUND);
    audio_send(&player->audio, voices);
}

static void mend(void *user, const Voices *voices) {
    Player *player = user;
    if (player->options->wav) {
        wav_add_commands(&player->wav, voices);
    }
}

static bool open_session(Player *player, const PlayDesc *play, Bytes image, Error *err) {
    const Options *o = player->options;
    bool is_live = o->backend.value != BACKEND_HEADLESS;
    bool can_resume = is_live && !o->kiosk && options_keep_files(o);
    SessionDesc desc = {
        .name = o->cart,
        .host = {player, log_line, warn, poll_during_tick, enter_part,
                 workers_start((uint32_t)o->threads.value), options_engine(o),
                 o->own_engine ? &INTERPRETER : NULL},
        .hooks = {.tell = tell, .before_tick = before_tick, .mend = mend, .decorate = decorate},
        .storage = places_for_storage(o, play->path),
        .is_live = is_live,
        .has_seed = o->seed.given || !is_live,
        .seed = o->seed.value,
        .tick_limit = o->ticks.given ? o->ticks.value : UINT64_MAX,
        .max_frame_rate = (uint32_t)o->fps.value,
        .load_state = o->load_state,
        .viewer = (int)o->view.value,
        .rewinds = is_live && !o->no_rewind && !o->kiosk,
        .runs_ahead = o->check_rollback,
        .checks_rollback = o->check_rollback,
        .records = o->record != NULL,
        .stores_cut_off = can_resume,
        .offers_cut_off = can_resume && !o->load_state && !o->input,
        .is_for_author = o->watch,
        .undoes_faults = o->watch,
    };
    together_describe_session(player, &desc);
    return session_open(&player->session, &desc, image, &player->block, err);
}

// A headless run is a test, and may still start from a state.
static bool check_states(const Player *player, Error *err) {
    const Options *o = player->options;
    return session_allows_states(&player->session) || !player->session.desc.is_live ||
           !(o->load_state || o->save_state) ||
           error_set(err, ERR_USAGE, "%s: this game has no states. Leave out --%s-state.", o->cart,
                     o->load_state ? "load" : "save");
}

static bool open_replay(Player *player, Error *err) {
    const char *path = player->options->replay;
    Bytes file;
    if (!file_load_copy(path, path, &player->block, &file, err) ||
        !travel_watch(&player->session, path, file, err)) {
        return false;
    }
    if (!player->session.replay.envelope.is_same_build) {
        log_message(&player->log, "%s: warning: it was recorded with another build of this cart.",
                    path);
    }
    return true;
}

static bool open_captures(Player *player, Error *err) {
    const Options *o = player->options;
    const Session *session = &player->session;
    if (o->gif && !gif_recorder_open(&player->gif, o->gif, &session->cart,
                                     max_int((int)o->scale.value, 1), &player->block, err)) {
        return false;
    }
    if (o->gif && o->fps.given) {
        gif_limit_rate(&player->gif.gif, (uint32_t)o->fps.value);
    }
    return (!o->wav || wav_open(&player->wav, o->wav, &session->cart, err)) &&
           (!o->record || recording_open(&player->recording, o->record, session, err)) &&
           (!session->desc.rewinds || clipper_start(&player->clipper, err));
}

bool player_open_sound(Player *player, Error *err) {
    const Options *options = player->options;
    player->menu.volume = options_volume(options);
    if (!player->session.desc.is_live || options->mute ||
        (player->display.is_remote && !options->audio_device)) {
        return true;
    }
    bool ok =
        speaker_open(&player->speaker, &player->audio, &player->session.cart, options->audio_device,
                     gain_of_volume(player->menu.volume), &player->log, err);
    player->session.desc.hooks.hear = speaker_plays(&player->speaker) ? hear : NULL;
    if (player->speaker.lacks_library) { // A window may have no terminal behind it.
        session_show(&player->session, "No sound: install PortAudio (libportaudio2)");
    }
    return ok;
}

static void tend_sound(Player *player) {
    Session *session = &player->session;
    const char *news = speaker_tend(&player->speaker, session->loop.now_ns);
    if (news) {
        tell(player, news);
        session_show(session, "%s", news);
        session->desc.hooks.hear = speaker_plays(&player->speaker) ? hear : NULL;
        session->timeline.sound_is_stale = true;
    }
}

bool player_begin(Player *player, const PlayDesc *desc, Bytes image, Error *err) {
    const Options *options = player->options;
    Session *session = &player->session;
    Arena *block = &player->block;
    return open_session(player, desc, image, err) && check_states(player, err) &&
           destinations_check(options, &session->cart, err) &&
           script_load(&session->script, options->input, block, err) &&
           (!session->desc.is_live || controls_load(player_queue(player), &player->bindings,
                                                    session->cart.keys, block, err)) &&
           player->tools->open(player, err) && (!options->replay || open_replay(player, err)) &&
           open_captures(player, err) && together_begin(player, err) &&
           (player->display.self ||
            display_open(&player->display, options, &session->cart, block, &player->log, err)) &&
           player_open_sound(player, err) &&
           session_begin(session, display_screen(&player->display),
                         display_time(&player->display, 0), err);
}

static void tell_of_troubles(Player *player) {
    Session *session = &player->session;
    Timeline *timeline = &session->timeline;
    if (timeline->is_recording && timeline->is_full && !session->console.vm.trap) {
        recording_cut(&player->recording, session, "lack of room");
        timeline_cut(timeline);
        player->has_failed = true;
    }
}

// A fault stays on a window's screen, since there may be no terminal behind it.
bool player_is_over(Player *player) {
    const Session *session = &player->session;
    Trap trap = session->console.vm.trap;
    bool has_ended = session->step == LOOP_FINISHED || session->step == LOOP_FAILED;
    if (trap && trap != TRAP_INTERRUPTED && !player->faulted) {
        if (player->tools->take_fault(player)) {
            return has_ended;
        }
        results_report_fault(player);
    }
    if (player->faulted) {
        return has_ended || player->display.kind != BACKEND_WINDOW || player_queue(player)->menu;
    }
    return trap || session_is_over(session);
}

static void follow_step(Player *player) {
    const Session *session = &player->session;
    bool has_ticked = session->step == LOOP_TICKED;
    if (has_ticked && player->options->wav) {
        enter_part(player, PART_SOUND);
        wav_add_tick(&player->wav, &session->console.voices);
    }
    player->tools->after_step(player);
    if (has_ticked) {
        gif_recorder_add_tick(&player->gif, &session->console);
    }
    player->audio.feed.is_paused = !session_is_audible(session);
    player->audio.feed.master = player->menu.is_muted ? 0 : gain_of_volume(player->menu.volume);
}

bool player_step(Player *player, int64_t *deadline_ns, Error *err) {
    Session *session = &player->session;
    tell_of_troubles(player);
    recording_update(&player->recording, session);
    if (!player->tools->update(player, err)) {
        return false;
    }
    together_receive(player);
    watch_for_absence(player);
    if (session->desc.is_live && !player->faulted) {
        keys_update(player);
    }
    if (should_go_on(player)) {
        *deadline_ns = session_step(session, display_time(&player->display, *deadline_ns));
        tend_sound(player);
        follow_step(player);
        *deadline_ns = together_send(player, *deadline_ns);
    }
    return true;
}

static bool run(Player *player, Error *err) {
    Session *session = &player->session;
    for (int64_t deadline_ns = session->loop.now_ns;
         !player_is_over(player) && should_go_on(player);) {
        display_wait(&player->display, deadline_ns);
        if (!player_step(player, &deadline_ns, err)) {
            return false;
        }
    }
    *err = session->failure;
    return session->step != LOOP_FAILED;
}

static void store_cut_off_game(Player *player) {
    Session *session = &player->session;
    Error err;
    if (player->is_within_tick || session->console.vm.trap == TRAP_INTERRUPTED) {
        if (session->desc.stores_cut_off && session->console.ticks) {
            log_message(&player->log,
                        "%s: it was cut off within a tick, so it cannot be continued.",
                        player->options->cart);
        }
    } else {
        results_expect(player, resume_store(session, &err), &err);
    }
}

// Xlib ends the process when its connection drops.
static void rescue(int status, void *user) {
    (void)status;
    Player *player = user;
    Error err;
    if (player->display.self) {
        store_cut_off_game(player);
        results_expect(player, recording_end(&player->recording, &player->session, &err), &err);
        results_expect(player, session_close(&player->session, &err), &err);
    }
}

static void close_devices(Player *player) {
    speaker_close(&player->speaker);
    display_close(&player->display);
    player->was_cut_off |= player->display.inbox.dropped || signals_stop();
}

// For a run that has no results. `err` is NULL when the player only left a question unanswered.
static int abandon(Player *player, const Error *err) {
    close_devices(player);
    new_file_discard(&player->wav.file);
    new_file_discard(&player->gif.file);
    player->tools->abandon(player);
    session_close(&player->session, &(Error){0});
    return err ? log_error(&player->log, err) : EXIT_DONE;
}

static int play_image(Player *player, const PlayDesc *desc, Bytes image) {
    const Session *session = &player->session;
    Error err;
    process_on_exit(rescue, player);
    if (!player_begin(player, desc, image, &err)) {
        together_end(player, &(Error){0});
        return abandon(player, &err);
    }
    bool has_run = run(player, &err);
    Error parting;
    bool has_parted = together_end(player, &parting);
    if (!session->has_begun && !session->loop.steps) {
        return abandon(player, !has_run ? &err : has_parted ? NULL : &parting);
    }
    results_expect(player, has_parted, &parting);
    results_expect(player, has_run, &err);
    player->display.inbox.dropped |= !has_run;
    if (player->display.inbox.dropped || player->was_cut_off || signals_stop() == STOP_CUT_OFF) {
        store_cut_off_game(player);
    }
    close_devices(player);
    return results_write(player);
}

static int load_and_play(Player *player, const PlayDesc *desc) {
    const Options *options = player->options;
    Bytes image = desc->image;
    Error err;
    bool is_guest = options_are_of_guest(options);
    if (!is_guest && !options->watch && !image.data &&
        !file_load_copy(desc->path, options->cart, &player->block, &image, &err)) {
        return log_error(&player->log, &err);
    }
    kiosk_enter(options);
    signals_catch();
    if (is_guest && !together_fetch_cart(player, &image, &err)) {
        return log_error(&player->log, &err);
    }
    return !options->watch || player->tools->await_build(player, &image)
               ? play_image(player, desc, image)
               : EXIT_BAD;
}

Player *player_make(const PlayDesc *desc, Error *err) {
    Arena own = block_of(sizeof(Player) + desc->tools->state_bytes + (size_t)KIB);
    Player *player = ARENA_ARRAY(&own, "player", Player, 1);
    void *tools_state = arena_take(&own, "player", desc->tools->state_bytes);
    if (!arena_check(&own, err)) {
        return NULL;
    }
    player->options = desc->options;
    player->tools = desc->tools;
    player->tools_state = tools_state;
    player->block = block_map();
    player->menu.is_kiosk = desc->options->kiosk;
    player->menu.hides_tools = desc->options->hides_tools;
    log_open(&player->log);
    return player;
}

PlayOutcome play(const PlayDesc *desc) {
    PlayOutcome outcome = {0};
    Player *player = player_make(desc, &outcome.last_message);
    if (!player) {
        outcome.status = print_error(&outcome.last_message);
        return outcome;
    }
    outcome.status = load_and_play(player, desc);

    Log *log = &player->log;
    log_hold(log, false);
    if (log->results.has_failed && log->results.failure.code != ERR_NONE) {
        outcome.status = log_error(log, &log->results.failure);
    }
    outcome.was_cut_off = player->was_cut_off;
    outcome.last_message = log->last_message;
    return outcome;
}
