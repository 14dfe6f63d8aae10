#include "tools/player/session/session.h"

#include "kernel/history/state.h"
#include "tools/os/clock.h"
#include "tools/os/memory.h"
#include "tools/player/session/ahead.h"
#include "tools/player/session/caption.h"
#include "tools/player/session/resume.h"
#include "tools/player/session/travel.h"

#define NEWS_NS (1500 * NS_PER_MS)
#define NEWS_NS_PER_CHARACTER (40 * NS_PER_MS)

void session_show(Session *session, const char *format, ...) {
    Text news = TEXT_OVER(session->news);
    va_list args;
    va_start(args, format);
    text_add_list(&news, format, args);
    va_end(args);
    session->news_until_ns = monotonic_ns() + NEWS_NS + news.length * NEWS_NS_PER_CHARACTER;
}

void session_tell(Session *session, const Error *news) {
    if (session->desc.hooks.tell) {
        session->desc.hooks.tell(session->desc.host.user, news->message);
    }
    session_show(session, "%s", news->message);
}

bool session_reload(Session *session, const Cart *cart, bool keeps_code, Arena *arena, Error *err) {
    session->cart = *cart;
    session->cart_bindings = bindings_with_keys(cart->keys);
    session->arena = arena;
    session->has_begun = false;
    session->offer.count = 0;
    session->storage.saver = NULL;
    session->timeline = (Timeline){0};
    if (!(keeps_code ? console_load_again : console_load)(&session->console, &session->cart,
                                                          session->desc.host, arena, err)) {
        return error_in_file(err, session->desc.name);
    }
    if (keeps_code) {
        state_reset(&session->console);
    }
    console_set_viewer(&session->console, session->desc.viewer);
    return true;
}

bool session_open(Session *session, const SessionDesc *desc, Bytes image, Arena *arena,
                  Error *err) {
    Cart cart;
    session->desc = *desc;
    return (cart_open(&cart, image, err) || error_in_file(err, desc->name)) &&
           session_reload(session, &cart, false, arena, err);
}

// For a tick that the menu asks for: the buttons that steer the menu must not reach the game.
static void take_script_alone(Session *session, InputRecord *record) {
    const Console *console = &session->console;
    const InputQueue *real = session_queue(session);
    const InputState *own = session_own_input(session);
    InputQueue queue = {.bindings = real->bindings,
                        .infers_releases = real->infers_releases,
                        .mouse_x = own->mouse_x,
                        .mouse_y = own->mouse_y};
    script_seek(&session->script, console->ticks, &queue);
    input_catch_up(&queue, own);
    script_feed(&session->script, console->ticks, &queue);
    input_take(&queue, record);
}

static bool tick(void *user, const InputRecord *record) {
    Session *session = user;
    Console *console = &session->console;
    if (session->desc.hooks.before_tick) {
        session->desc.hooks.before_tick(session->desc.host.user);
    }
    InputRecord whole = *record;
    if (session->misses_input) {
        take_script_alone(session, &whole);
    }
    if (session->sharing.tick) {
        return session->sharing.tick(session->sharing.user, &whole);
    }
    if (console->seats.is_shared && whole.count < INPUT_EVENTS_PER_TICK) { // By a state's past.
        whole.events[whole.count++] = (InputEvent){.kind = INPUT_EVENT_ALONE};
    }
    if (console->uses_labels) {
        labels_send(session_queue(session), &console->labels, &whole);
    }
    if (session->desc.runs_ahead) {
        return ahead_tick(session, &whole);
    }
    if (!session->replay_name) {
        scoreboard_send(&session->storage.scoreboard, console, &whole);
        timeline_tick(&session->timeline, &whole);
    } else if (!replay_tick(&session->replay, &session->timeline, &session->failure)) {
        travel_note_difference(session);
    }
    bool is_undone = console->vm.trap && session->desc.undoes_faults;
    storage_collect(&session->storage, console, !session->replay_name && !is_undone);
    return !console->vm.trap;
}

static void decorate(void *user, Frame *frame) {
    const Session *session = user;
    if (session->desc.hooks.decorate) {
        session->desc.hooks.decorate(session->desc.host.user, frame);
    }
}

// Returns the limit that there is room for. A system that is short of address space gives less.
static uint32_t map_past(Session *session) {
    enum { SHARE_OF_MACHINE = 8 };
    block_unmap(&session->past);
    uint32_t limit = (uint32_t)min_i64(memory_of_machine() / SHARE_OF_MACHINE, REWIND_MOST_BYTES);
    for (; limit >= MIB; limit /= 2) {
        session->past = block_of(rewind_space_bytes(&session->console, limit));
        if (session->past.base) {
            return limit;
        }
    }
    return 0;
}

// Once the storage has no question.
static bool start(Session *session, Bytes state, Error *err) {
    const SessionDesc *desc = &session->desc;
    RewindDesc rewind = {desc->rewinds || desc->runs_ahead ? map_past(session) : 0,
                         desc->runs_ahead, monotonic_ns};
    if (desc->runs_ahead && !ahead_open(session, rewind.limit_bytes > 0, err)) {
        return false;
    }
    timeline_init(&session->timeline, &(TimelineDesc){&session->console, session->arena,
                                                      desc->records, rewind, &session->past});
    if (desc->awaits_state) {
        loop_jumped(&session->loop, true); // A blank picture, for the caption.
        return true;
    }
    if (!travel_begin(session, state, err)) {
        return false;
    }
    session->has_begun = true;
    if (desc->offers_cut_off) {
        resume_offer(session);
    }
    return true;
}

static bool open_storage(Session *session, Bytes state, Error *err) {
    Storage *storage = &session->storage;
    return storage_open(storage, &session->desc.storage, &session->console, session->arena, err) &&
           (storage->asking || start(session, state, err));
}

bool session_begin(Session *session, LoopScreen screen, int64_t now_ns, Error *err) {
    const SessionDesc *desc = &session->desc;
    if (!screen.inbox->input.bindings) {
        screen.inbox->input.bindings = &session->cart_bindings;
    }
    loop_init(&session->loop,
              &(LoopDesc){.console = &session->console,
                          .screen = screen,
                          .is_live = desc->is_live,
                          .max_frame_rate = desc->max_frame_rate,
                          .tick_limit = desc->tick_limit,
                          .tick = tick,
                          .decorate = decorate,
                          .user = session},
              now_ns);
    return open_storage(session, (Bytes){0}, err);
}

bool session_begin_again(Session *session, LoopScreen screen, Bytes state, Error *err) {
    SessionDesc *desc = &session->desc;
    desc->load_state = NULL;
    desc->records = desc->offers_cut_off = false;
    session->caption[0] = '\0';
    loop_change_screen(&session->loop, screen);
    return open_storage(session, state, err);
}

const Question *session_question(const Session *session) {
    return session->storage.asking ? &session->storage.question
           : session->offer.count  ? &session->offer
                                   : NULL;
}

void session_answer(Session *session, int answer) {
    Storage *storage = &session->storage;
    Error err;
    if (!storage->asking) {
        resume_answer(session, answer == 0);
    } else if (!session->has_begun) {
        if (!storage_answer(storage, answer, &session->failure) ||
            !(storage->asking || start(session, (Bytes){0}, &session->failure))) {
            session->step = LOOP_FAILED;
        }
    } else if (!storage_answer(storage, answer, &err)) {
        session_tell(session, &err);
    } else if (answer > 0) {
        session->is_paused = false;
        travel_restart(session);
        session_show(session, "Restored the earlier save");
    }
}

void session_tend(Session *session, bool hurries) {
    Error news;
    storage_update(&session->storage, hurries);
    for (bool is_passing = false; storage_take_news(&session->storage, &news, &is_passing);) {
        if (is_passing) {
            session_show(session, "%s", news.message);
        } else {
            session_tell(session, &news);
        }
    }
}

void session_steer(Session *session) {
    const Foreground *foreground = &session->foreground;
    Inbox *inbox = session->loop.desc.screen.inbox;
    InputQueue *queue = session_queue(session);
    bool is_asking = session_question(session) != NULL;
    bool has_menu = foreground->has_menu || is_asking;
    if (session->had_menu && !has_menu) {
        input_release_all(queue); // The button that closed it is not for the game.
    }
    session->had_menu = has_menu;
    inbox->has_typist = foreground->takes_keys && !has_menu;
    LoopMotion motion = {
        .is_held =
            (has_menu ? !foreground->runs_on : session->is_paused) || ahead_must_wait(session),
        .is_reversed =
            !is_asking && session_allows_travel(session) &&
            (foreground->runs_back || (queue->shortcuts.is_down[SHORTCUT_REWIND] && !has_menu)),
        .lends_keys = has_menu || foreground->takes_keys,
    };
    if (session->sharing.tick) {
        motion = (LoopMotion){.is_held = is_asking,
                              .lends_keys = motion.lends_keys,
                              .runs_unseen = true,
                              .is_stalled = session->sharing.is_stalled,
                              .never_types = session->sharing.seat < 0};
    }
    loop_set_motion(&session->loop, motion);
    bool misses_input =
        motion.lends_keys || motion.is_reversed || session->loop.notice || inbox->unseen;
    if (misses_input) {
        queue->count = 0;
    } else if (session->misses_input) {
        travel_catch_up(session);
    }
    session->misses_input = misses_input;
    if (session->has_chosen && !misses_input) {
        input_menu_item(queue, session->chosen_code);
        session->has_chosen = false;
    }
}

static bool runs_as_usual(const Session *session) {
    const Loop *loop = &session->loop;
    return !session->misses_input && !loop->motion.is_held && loop->speed == SPEED_ONE &&
           !session->console.vm.trap;
}

bool session_is_audible(const Session *session) {
    return runs_as_usual(session) && !session->timeline.sound_is_stale;
}

static void pass_on_sound(Session *session) {
    if (session->desc.hooks.hear && runs_as_usual(session)) {
        session->desc.hooks.hear(session->desc.host.user, &session->console.voices);
    } else if (session->desc.hooks.hear) {
        session->timeline.sound_is_stale = true;
    }
}

int64_t session_step(Session *session, int64_t now_ns) {
    if (session->step == LOOP_FAILED) {
        return now_ns;
    }
    session_tend(session, false);
    Error *news = &session->loop.desc.screen.inbox->news;
    if (news->message[0]) {
        session_tell(session, news);
        news->message[0] = '\0';
    }
    if (session->desc.is_live || session->sharing.tick) {
        session_steer(session);
        caption_update(session);
    }
    if (!session->misses_input && !session->sharing.is_stalled) {
        script_feed(&session->script, session->console.ticks, session_queue(session));
    }
    session->step = loop_step(&session->loop, now_ns, &session->failure);
    if (session->step == LOOP_TICKED) {
        pass_on_sound(session);
    } else if (session->step == LOOP_REVERSED) {
        travel_rewind(session, session->loop.ticks_back);
    }
    return loop_deadline(&session->loop);
}

bool session_is_over(const Session *session) {
    return session->step == LOOP_FINISHED || session->step == LOOP_FAILED || session->differs ||
           session->sharing.is_over ||
           (session->replay_name && session->has_begun && replay_is_over(&session->replay));
}

bool session_stop(Session *session) {
    Console *console = &session->console;
    ahead_confirm_all(session);
    bool ok = !session->has_begun || console->vm.trap || session->differs || console_stop(console);
    console_flush_log(console);
    storage_collect(&session->storage, console, !session->replay_name);
    return ok;
}

bool session_close(Session *session, Error *err) {
    bool ok = storage_close(&session->storage, err);
    Error news;
    // A failure that still stands is this call's own error.
    for (bool is_passing = false; storage_take_news(&session->storage, &news, &is_passing);) {
        if (!is_passing && news.code == ERR_NONE) {
            session_tell(session, &news);
        }
    }
    return ok;
}
