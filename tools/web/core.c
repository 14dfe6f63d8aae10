#include "tools/web/core.h"

#include "audio/mixer.h"
#include "gfx/backend/web.h"
#include "kernel/console/fault.h"
#include "kernel/history/state.h"
#include "kernel/vm/interpret/interpreter.h"
#include "kernel/vm/rewrite/rewriter.h"
#include "tools/os/clock.h"
#include "tools/os/memory.h"
#include "tools/player/session/caption.h"
#include "tools/player/session/resume.h"
#include "tools/player/session/travel.h"
#include "tools/player/shared/news.h"
#include "tools/player/shared/visit.h"
#include "tools/text/keys.h"

// Of one frame's steps. A game that is behind then slows down, and is still seen. At a higher speed
// than usual, ticks matter more than frames.
#define LONGEST_WORK_NS (12 * NS_PER_MS)
#define LONGEST_HURRIED_WORK_NS (50 * NS_PER_MS)

struct WebPlayer {
    Arena block;
    Session session;
    Inbox inbox;
    Mixer mixer;
    Visit *visit; // NULL unless it is a guest.
    uint8_t message[NET_MESSAGE_BYTES];
    bool has_asked; // The script is showing the session's question.
    bool is_over;
    bool
        has_tap; // It waits for a tick after `tap_tick`, in which the cart may take it for a click.
    uint32_t tap_tick;
    char text[FAULT_REPORT_BYTES + sizeof(Question)];
    int16_t samples[WEB_SOUND_FRAMES * MIXER_CHANNELS];
};

static void tell(PageNews news, Bytes text) {
    page_tell(news, text.data, text.size);
}

static void log_line(void *user, Bytes line) {
    (void)user;
    tell(PAGE_LOG, line);
}

static void warn(void *user, Bytes message) {
    (void)user;
    tell(PAGE_WARNING, message);
}

static void warn_of(void *user, const char *message) {
    warn(user, bytes_of_string(message));
}

static void hear(void *user, const Voices *voices) {
    WebPlayer *web = user;
    for (uint32_t i = 0; i < voices->command_count; i++) {
        mixer_apply(&web->mixer, &voices->commands[i]);
    }
}

// A page's address changes with each upload, so the title is its place.
static bool open_session(WebPlayer *web, Bytes image, Error *err) {
    Session *session = &web->session;
    SessionDesc desc = {
        .name = "the cart",
        .host = {.user = web,
                 .log = log_line,
                 .warn = warn,
                 .engine = &REWRITER,
                 .fallback = &INTERPRETER},
        .hooks = {.tell = warn_of, .hear = hear},
        .storage = {.keeps_files = true, .data = {{"cartty"}}, .can_ask = true},
        .is_live = true,
        .tick_limit = UINT64_MAX,
        .rewinds = true,
        .stores_cut_off = true,
        .offers_cut_off = true,
    };
    if (web->visit) {
        visit_describe(&desc);
    }
    if (!session_open(session, &desc, image, &web->block, err) ||
        (web->visit && !visit_begin(web->visit, session, err))) {
        return false;
    }
    Text place = TEXT_OVER(session->desc.storage.places[0].text);
    text_add(&place, "page %.*s", WORD_ARGS(session->cart.title));
    mixer_init(&web->mixer, &session->cart, MIXER_RATE);
    BackendDesc backend = {.cart = &session->cart, .arena = &web->block};
    LoopScreen screen = {&WEB_BACKEND, WEB_BACKEND.open(&backend, &web->inbox, err), &web->inbox};
    return screen.self && session_begin(session, screen, monotonic_ns(), err);
}

static void send_to_host(void *user, Bytes message) {
    (void)user;
    page_send(message.data, message.size);
}

static void prepare_visit(Visit *visit, Bytes guest) {
    NetGuestDesc desc = {.send = send_to_host};
    StreamIn in = {guest, false};
    stream_get(&in, &desc.hello.only_watches, 1);
    stream_get(&in, desc.hello.token, NET_TOKEN_BYTES);
    seat_name_set(desc.hello.name, in.rest);
    net_guest_init(&visit->net, &desc, monotonic_ns());
}

WebPlayer *web_open(const uint8_t *image, uint32_t size, uint32_t block_bytes, const uint8_t *guest,
                    uint32_t guest_size) {
    Arena block = block_of(sizeof(WebPlayer) + sizeof(Visit) + block_bytes);
    WebPlayer *web = ARENA_ARRAY(&block, "player", WebPlayer, 1);
    Visit *visit = guest ? ARENA_ARRAY(&block, "player", Visit, 1) : NULL;
    Error err;
    if (arena_check(&block, &err)) {
        web->block = block;
        web->visit = visit;
        if (visit) {
            prepare_visit(visit, (Bytes){guest, guest_size});
        }
        if (open_session(web, (Bytes){image, size}, &err)) {
            return web;
        }
    }
    tell(PAGE_ERROR, bytes_of_string(err.message));
    return NULL;
}

static void start_again(WebPlayer *web) {
    web->is_over = false;
    loop_set_speed(&web->session.loop, SPEED_ONE);
    session_command(&web->session, COMMAND_RESTART);
}

bool web_watch(WebPlayer *web, const uint8_t *replay, uint32_t size) {
    Session *session = &web->session;
    Error err;
    if (session_question(session) || !session->has_begun || web->visit) {
        return false;
    }
    if (!travel_watch(session, "the file", (Bytes){replay, size}, &err)) {
        session_tell(session, &err);
        return false;
    }
    start_again(web);
    return true;
}

void web_command(WebPlayer *web, SessionCommand command) {
    Session *session = &web->session;
    if (!session->has_begun) {
        return;
    }
    if (command == COMMAND_RESTART && !web->visit) {
        travel_watch(session, NULL, (Bytes){0}, &(Error){0});
        start_again(web);
    } else {
        session_command(session, command);
        web->is_over = false; // The next frame finds out if it still is.
    }
}

void web_choose_slot(WebPlayer *web, int slot) {
    Text text = TEXT_OVER(web->text);
    web->session.slot = clamp_int(slot, 0, SESSION_SLOTS - 1);
    session_describe_slot(&web->session, &text);
    tell(PAGE_SLOT, text_bytes(&text));
}

bool web_has_earlier(WebPlayer *web) {
    return session_has_earlier_saves(&web->session);
}

bool web_allows_travel(WebPlayer *web) {
    return session_allows_travel(&web->session) && !web->visit;
}

bool web_allows_states(WebPlayer *web) {
    return session_allows_states(&web->session);
}

void web_describe_game(WebPlayer *web) {
    const Session *session = &web->session;
    Text text = TEXT_OVER(web->text);
    for (int i = 0; i < session_offer_count(session); i++) {
        text_add(&text, "%s\f", session->console.offers.items[i].label);
    }
    tell(PAGE_OFFERS, text_bytes(&text));
    text = TEXT_OVER(web->text);
    for (int button = 0; button < INPUT_BUTTONS; button++) {
        bool starts_line = button == CT_A || button == CT_START;
        text_add(&text, "%s%s:",
                 starts_line ? "\n"
                 : button    ? " \u00B7 "
                             : "",
                 BUTTON_NAMES[button]);
        text_add_keys_of(&text, input_bindings(&web->inbox.input), CONTROL(0, button));
    }
    tell(PAGE_KEYS, text_bytes(&text));
}

void web_choose_offer(WebPlayer *web, int index) {
    session_choose_offer(&web->session, index);
}

bool web_hides_cursor(WebPlayer *web) {
    return web->inbox.hides_cursor;
}

bool web_answer(WebPlayer *web, int answer) {
    const Question *question = session_question(&web->session);
    if (!question || (answer < 0 && !question->can_be_dismissed)) {
        return false;
    }
    web->has_asked = web->is_over = false;
    session_answer(&web->session, clamp_int(answer, 0, question->count - 1));
    return true;
}

bool web_shortcut(WebPlayer *web, int number, bool down) {
    Shortcut shortcut = shortcut_of_function_key(number);
    bool is_ours = shortcut && shortcut <= SHORTCUT_LOAD;
    shortcuts_key(&web->inbox.input.shortcuts, is_ours ? shortcut : SHORTCUT_NONE, down);
    return is_ours;
}

void web_set_hidden(WebPlayer *web, bool is_hidden) {
    Error err;
    if (!is_hidden) {
        resume_withdraw(&web->session);
        return;
    }
    session_tend(&web->session, true);
    if (!resume_store(&web->session, &err)) {
        warn_of(web, err.message);
    }
}

static bool has_ended(const Session *session) {
    return session->console.vm.trap || session_is_over(session);
}

// There is room: the journal leaves as much free as it takes, and begins again long before it is
// full.
void web_download_replay(WebPlayer *web) {
    size_t mark = web->block.used;
    Timeline *timeline = &web->session.timeline;
    timeline_journal(timeline);
    if (!has_ended(&web->session) && !timeline->is_full) { // Ending changes the state.
        journal_add_hash(&timeline->journal, web_hash(web));
    }
    Bytes journal = journal_bytes(&timeline->journal);
    uint8_t *room = arena_take(&web->block, "file", journal.size + STORED_MAX_ENVELOPE_BYTES);
    ENSURE(room);
    Bytes file = envelope_seal(STORED_REPLAY, &web->session.cart, journal, room);
    page_download(file.data, file.size);
    arena_rewind(&web->block, mark);
}

static void ask(WebPlayer *web, const Question *question) {
    Text text = TEXT_OVER(web->text);
    text_add(&text, "%s", question->text);
    for (int i = 0; i < question->count; i++) {
        text_add(&text, "\f%s", question->answers[i]);
    }
    web->has_asked = true;
    tell(PAGE_QUESTION, text_bytes(&text));
}

static void end_game(WebPlayer *web) {
    Session *session = &web->session;
    Text text = TEXT_OVER(web->text);
    if (web->visit) {
        visit_end(web->visit, monotonic_ns());
    }
    if (web->visit && web->visit->net.failure.code) {
        text_add(&text, "Disconnected: %s", web->visit->net.failure.message);
    } else if (session->differs || session->step == LOOP_FAILED) {
        text_add(&text, "%s", session->failure.message);
    } else if (session->console.vm.trap) {
        fault_report(&session->console, &text);
    } else if (session->replay_name) {
        text_add(&text, "The replay has played to its end%s\n",
                 session->replay.hashes ? ", exactly as it was recorded." : ".");
        if (session->replay.hashes) {
            travel_add_verdict(session, &text);
        } else {
            text_add(&text, "It has no hashes to check.");
        }
        text_add(&text, "\nhash: %016llx", (unsigned long long)web_hash(web));
    } else {
        text_add(&text, "The game has ended.");
    }
    console_flush_log(&session->console);
    web->is_over = true;
    tell(PAGE_ENDING, text_bytes(&text));
}

static void step_until(WebPlayer *web, int64_t now_ns) {
    Session *session = &web->session;
    int64_t end_ns = monotonic_ns() +
                     (session->loop.speed > SPEED_ONE ? LONGEST_HURRIED_WORK_NS : LONGEST_WORK_NS);
    session_take_shortcuts(session);
    for (bool is_due = true; is_due && !has_ended(session);) {
        if (web->visit) {
            visit_update(web->visit, now_ns);
        }
        is_due = session_step(session, now_ns) <= now_ns && monotonic_ns() < end_ns;
        if (web->visit) {
            net_guest_send(&web->visit->net, monotonic_ns());
        }
        if (session->step == LOOP_FINISHED && !session->replay_name) {
            session_stop(session);
        }
    }
    if (session->step == LOOP_TICKED || session->step == LOOP_REVERSED) {
        loop_present(&session->loop, NULL);
    }
}

static void settle_tap(WebPlayer *web) {
    const Console *console = &web->session.console;
    if (web->has_tap && console->ticks != web->tap_tick) {
        web->has_tap = false;
        input_button(&web->inbox.input, SOURCE_TOUCH, 0, CT_A, !console->reads_mouse);
        input_button(&web->inbox.input, SOURCE_TOUCH, 0, CT_A, false);
    }
}

// A session that has ended presents nothing more by itself.
static void show_ending(WebPlayer *web) {
    Session *session = &web->session;
    session_tend(session, false);
    caption_update(session);
    Frame frame = {
        .list = &session->console.list, .alpha = ALPHA_ONE, .caption = session->loop.caption};
    WEB_BACKEND.present(session->loop.desc.screen.self, &frame, NULL);
}

void web_steer(WebPlayer *web, bool has_menu, bool runs_back) {
    web->session.foreground = (Foreground){.has_menu = has_menu, .runs_back = runs_back};
    session_steer(&web->session);
}

bool web_frame(WebPlayer *web, double now_ms) {
    Session *session = &web->session;
    step_until(web, max_i64((int64_t)(now_ms * NS_PER_MS), session->loop.now_ns));
    settle_tap(web);
    if (has_ended(session)) {
        show_ending(web);
    }
    if (session_question(session)) {
        if (!web->has_asked) {
            ask(web, session_question(session));
        }
    } else if (has_ended(session) && !web->is_over) {
        end_game(web);
    }
    bool wants_menu = web->inbox.input.menu;
    web->inbox.input.menu = false;
    return !wants_menu;
}

InputQueue *web_queue(WebPlayer *web) {
    return &web->inbox.input;
}

void web_point(WebPlayer *web, float across, float down) {
    const Settings *settings = &web->session.cart.settings;
    input_mouse_move(&web->inbox.input, (int)__builtin_floorf(across * (float)settings->width),
                     (int)__builtin_floorf(down * (float)settings->height));
}

void web_touch_picture(WebPlayer *web, bool ends_tap) {
    Console *console = &web->session.console;
    console->reads_mouse &= ends_tap;
    web->has_tap = ends_tap;
    web->tap_tick = console->ticks;
}

void web_expect_touch(WebPlayer *web) {
    web->inbox.input.last_sources[0] = SOURCE_TOUCH;
}

const int16_t *web_mix(WebPlayer *web) {
    web->mixer.is_paused = !session_is_audible(&web->session) || web->is_over;
    mixer_render(&web->mixer, web->samples, WEB_SOUND_FRAMES);
    return web->samples;
}

uint8_t *web_message_room(WebPlayer *web) {
    return web->message;
}

void web_receive(WebPlayer *web, uint32_t size) {
    net_guest_receive(&web->visit->net, (Bytes){web->message, size}, monotonic_ns());
}

void web_lose_line(WebPlayer *web) {
    net_guest_lose_line(&web->visit->net);
}

void web_describe_players(WebPlayer *web) {
    const Roster *roster = &web->visit->net.roster;
    Text text = TEXT_OVER(web->text);
    text_add(&text, "The game goes on.");
    for (int i = 0; i < roster->count; i++) {
        text_add(&text, "\n");
        news_add_member(&text, roster, &roster->members[i]);
    }
    tell(PAGE_PLAYERS, text_bytes(&text));
}

uint32_t web_ticks(WebPlayer *web) {
    return web->session.console.ticks;
}

const char *web_engine(WebPlayer *web) {
    return web->session.console.vm.desc.engine->name;
}

uint64_t web_hash(WebPlayer *web) {
    return state_hash(&web->session.console);
}
