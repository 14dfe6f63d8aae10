#include "term/term.h"

#include <errno.h>
#include <poll.h>
#include <sodium.h>
#include <unistd.h>

#include "term/device/terminfo.h"
#include "term/device/tty.h"
#include "term/input/desk_keys.h"
#include "term/input/keyboard.h"
#include "term/input/watcher.h"
#include "term/modes.h"
#include "term/output/pacer.h"
#include "term/probe.h"

// A terminal that answers later than this starts on guesses, which its answers then correct.
#define PROBE_WAIT_NS (250 * NS_PER_MS)
#define EXAMINE_WAIT_NS (1500 * NS_PER_MS)
#define RECHECK_NS (4 * NS_PER_MS)

enum { FRAME_RATE = 60 };

typedef struct {
    int fd;
    Inbox *inbox;
    TermOptions options;
    int steering; // As in TermChoices.
    Profile profile;
    Findings findings;
    Traits traits;
    Screen *screen; // NULL when the terminal is only being examined.
    Parser parser;
    Parser wrapped; // For replies that Windows spells out as keys.
    Keyboard keyboard;
    Watcher watcher;
    Pacer pacer;
    Out out;
    uint32_t sent; // Of `out`.
    int64_t asked_ns;
    int64_t now_ns;
    bool is_lost; // It is not ours, so nothing more may be sent.
    bool had_notice;
    bool has_news; // The findings changed.

    // Of a desk.
    __typeof__(desk_keys_take) *take_for_desk;
    DeskKeys desk_keys;
    Keys game_keys; // What the options asked for.
} Terminal;

static void drop_if(Terminal *t, bool is_gone) {
    t->inbox->quit |= is_gone;
    t->inbox->dropped |= is_gone;
}

static void flush(Terminal *t) {
    drop_if(t, t->is_lost);
    while (!t->is_lost && t->sent < t->out.size) {
        ssize_t written = write(t->fd, t->out.data + t->sent, t->out.size - t->sent);
        if (written < 0) {
            drop_if(t, errno != EAGAIN && errno != EINTR);
            return;
        }
        t->sent += (uint32_t)written;
    }
    t->sent = t->out.size = 0;
}

static bool is_congested(const Terminal *t) {
    return t->out.size > 0 || !pacer_allows(&t->pacer, t->now_ns);
}

static void prepare_farewell(const Terminal *t) {
    uint8_t buffer[TTY_FAREWELL_BYTES];
    Out farewell = {buffer, 0, sizeof buffer};
    modes_leave(&t->profile, &t->findings, &t->traits, &farewell);
    tty_set_farewell((Bytes){buffer, farewell.size}, t->findings.is_complete);
}

static void fit_to_size(Terminal *t) {
    if (t->screen) {
        TtySize size = tty_size();
        size.cells.x -= t->profile.wraps_at_once;
        screen_configure(t->screen, &t->traits, size.cells,
                         size.cell_pixels.x && size.cell_pixels.y ? size.cell_pixels
                                                                  : t->findings.cell_pixels);
        t->inbox->unseen = screen_is_too_small(t->screen);
        t->inbox->redraw = true;
    }
}

static void decide(Terminal *t) {
    Keys had = t->traits.keys;
    t->traits = traits_decide(&t->profile, &t->findings, &t->options);
    t->has_news = false;
    t->keyboard.protocol = t->traits.keys;
    keyboard_expire(&t->keyboard, t->now_ns);
    prepare_farewell(t);
    modes_switch_keys(had, t->traits.keys, &t->out);
    modes_darken(&t->traits, &t->out);
    fit_to_size(t);
}

static void take_token(void *user, const Token *token) {
    Terminal *t = user;
    bool is_csi = token->kind == TOKEN_CSI;
    if (is_csi && token->code == '_' && !token->params[0][0] && token->params[2][0] < 0x80) {
        uint8_t byte = (uint8_t)token->params[2][0];
        if (token->params[3][0]) {
            parser_feed(&t->wrapped, (Bytes){&byte, 1}, t->now_ns);
        }
    } else if (!t->findings.is_complete && probe_take(&t->findings, token)) {
        if (!t->pacer.round_trip_ns) {
            t->pacer.round_trip_ns = t->now_ns - t->asked_ns;
        }
        t->has_news = t->findings.is_complete;
        t->parser.expects_strings = !t->findings.is_complete;
        tty_count_questions(-t->findings.is_complete);
    } else if (is_csi && token->code == 'n') {
        pacer_answered(&t->pacer, t->now_ns);
    } else if (!t->take_for_desk ||
               !t->take_for_desk(&t->desk_keys, t->inbox->desk, token, t->now_ns)) {
        keyboard_take(&t->keyboard, token, t->now_ns);
    }
}

static void take_wrapped_token(void *user, const Token *token) {
    if (token->code != '_' || token->kind != TOKEN_CSI) {
        take_token(user, token);
    }
}

// Waits for the terminal to speak, or to take more, and deals with either.
static void exchange(Terminal *t, int64_t wait_ns) {
    flush(t);
    wait_ns = max_i64(0, min_i64(wait_ns, parser_deadline_ns(&t->parser) - tty_now_ns()));
    struct pollfd watch[] = {{t->fd, (short)(POLLIN | (t->out.size ? POLLOUT : 0)), 0},
                             {t->watcher.pid ? t->watcher.fd : -1, POLLIN, 0}};
    ppoll(watch, COUNT_OF(watch),
          &(struct timespec){wait_ns / NS_PER_SECOND, wait_ns % NS_PER_SECOND}, NULL);
    t->now_ns = tty_now_ns();
    if (watch[1].revents) { // First, or a key that came up and went down would seem to repeat.
        watcher_read(&t->watcher, &t->keyboard.releases, t->now_ns);
    }
    if (watch[0].revents & POLLIN) {
        uint8_t bytes[256]; // Few enough that the input queue takes them all.
        ssize_t got = read(t->fd, bytes, sizeof bytes);
        drop_if(t, got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR));
        parser_feed(&t->parser, (Bytes){bytes, got > 0 ? (uint32_t)got : 0}, t->now_ns);
    }
    drop_if(t, watch[0].revents & (POLLHUP | POLLERR | POLLNVAL));
    parser_expire(&t->parser, t->now_ns);
    parser_expire(&t->wrapped, t->now_ns);
    keyboard_expire(&t->keyboard, t->now_ns);
    flush(t);
}

static void enter(Terminal *t) {
    t->traits.keys = KEYS_PLAIN;
    prepare_farewell(t);
    t->is_lost |= !tty_enter();
    modes_enter(&t->profile, &t->out);
    if (t->take_for_desk) {
        modes_bracket_pastes(&t->profile, &t->out);
    }
}

// The probe is long, so a slow link's round trip seemed longer than it is.
static void time_round_trip(Terminal *t) {
    if (t->findings.is_complete && t->findings.acknowledges && pacer_is_remote(&t->pacer)) {
        OUT(&t->out, PACER_QUESTION);
        pacer_sent(&t->pacer, 0, t->now_ns);
    }
}

static void probe(Terminal *t, int64_t patience_ns) {
    if (!t->profile.is_ansi) {
        return;
    }
    probe_ask(&t->profile, &t->out);
    tty_count_questions(1);
    t->parser.expects_strings = true;
    t->asked_ns = t->now_ns = tty_now_ns();
    while (!t->findings.is_complete && !t->inbox->quit && t->now_ns < t->asked_ns + patience_ns) {
        exchange(t, t->asked_ns + patience_ns - t->now_ns);
    }
}

static void suspend(Terminal *t, bool whole_job) {
    keyboard_release_all(&t->keyboard);
    t->sent = t->out.size = 0;
    tty_leave();
    tty_suspend(whole_job);
    pacer_forget(&t->pacer);
    t->parser.state = IN_GROUND;
    enter(t);
    decide(t);
}

static Terminal *open_device(const TermOptions *options, Arena *arena, Inbox *inbox, Error *err) {
    Out out = out_take(arena);
    Terminal *t = ARENA_ARRAY(arena, "terminal", Terminal, 1);
    if (!arena_check(arena, err) || (t->fd = tty_open(err)) < 0) {
        return NULL;
    }
    t->inbox = inbox;
    t->options = *options;
    t->out = out;
    t->profile = terminfo_open(t->fd);
    t->parser = (Parser){
        .take = take_token, .user = t, .is_vt52 = !strcmp(terminfo_string("kcuu1"), "\033A")};
    t->wrapped = (Parser){.take = take_wrapped_token, .user = t};
    keyboard_init(&t->keyboard, &inbox->input);
    t->traits = traits_decide(&t->profile, &t->findings, options);
    return t;
}

// With `--keys plain`, somebody wants to feel what a poorer terminal is like.
static bool wants_watcher(const Terminal *t) {
    return t->traits.keys == KEYS_PLAIN && t->options.keys == KEYS_AUTO;
}

static void *term_open(const BackendDesc *desc, Inbox *inbox, Error *err) {
    Screen *screen = ARENA_ARRAY(desc->arena, "terminal", Screen, 1);
    if (screen) {
        screen_init(screen, desc->cart, desc->arena);
    }
    Terminal *t = open_device(desc->options, desc->arena, inbox, err);
    if (!t) {
        return NULL;
    }
    if (t->traits.encoder == ENCODER_NCURSES &&
        !curses_open(&screen->curses, tty_size().cells, t->profile.colours, desc->arena, err)) {
        tty_close();
        return NULL;
    }
    t->keyboard.screen = t->screen = screen;
    holds_configure(&t->keyboard.holds, &desc->cart->settings);
    inbox->frame_rate = FRAME_RATE;
    fit_to_size(t);
    enter(t);
    probe(t, PROBE_WAIT_NS);
    decide(t);
    time_round_trip(t);
    if (wants_watcher(t)) {
        watcher_start(&t->watcher, t->fd, &t->keyboard.releases);
    }
    return t;
}

static void term_poll(void *self, Inbox *inbox, int64_t wait_ns) {
    Terminal *t = self;
    // The link comes free with time, as well as with answers, and nothing would wake us for that.
    bool is_waiting_on_time =
        inbox->congested && !t->out.size && t->now_ns - t->pacer.answered_ns < NS_PER_SECOND;
    exchange(t, is_waiting_on_time ? min_i64(wait_ns, RECHECK_NS) : wait_ns);
    TtySignals signals = tty_take_signals();
    Keyboard *keyboard = &t->keyboard;
    inbox->quit |= keyboard->wants_quit;
    if ((signals.told_to_stop || keyboard->wants_suspend) && !inbox->quit &&
        !t->options.never_suspends) {
        suspend(t, keyboard->wants_suspend);
    } else if (signals.continued) { // After SIGSTOP, which gave us no chance to leave.
        t->is_lost |= !tty_enter();
    }
    if (t->has_news) {
        decide(t);
    } else if (signals.resized || signals.continued || keyboard->wants_redraw) {
        fit_to_size(t);
    }
    keyboard->wants_suspend = keyboard->wants_redraw = false;
    flush(t);
    inbox->congested = is_congested(t);
}

// `before` is how much was waiting to go out before the frame.
static void send_frame(Terminal *t, uint32_t before) {
    t->now_ns = tty_now_ns();
    if (t->out.size > before && t->findings.is_complete && t->findings.acknowledges) {
        OUT(&t->out, PACER_QUESTION);
        pacer_sent(&t->pacer, t->out.size - before, t->now_ns);
    }
    flush(t);
    t->inbox->congested = is_congested(t);
}

static bool term_present(void *self, const Frame *frame, Error *err) {
    Terminal *t = self;
    if (t->had_notice && !frame->notice) { // The keys that worked a menu must not steer the game.
        holds_release_all(&t->keyboard.holds);
    }
    t->had_notice = frame->notice != NULL;
    uint32_t before = t->out.size;
    t->screen->budget_bytes = pacer_budget_bytes(&t->pacer);
    bool ok = screen_draw(t->screen, frame, &t->out, err);
    t->inbox->redraw |= t->screen->is_settling;
    send_frame(t, before);
    return ok;
}

static void term_close(void *self) {
    watcher_stop(&((Terminal *)self)->watcher);
    tty_close();
}

const Backend TERM_BACKEND = {"term", term_open, term_poll, term_present, term_close};

static void desk_follow(void *self, Inbox *inbox) {
    Terminal *t = self;
    if (!t->take_for_desk) {
        t->take_for_desk = desk_keys_take;
        t->game_keys = t->options.keys;
        modes_bracket_pastes(&t->profile, &t->out);
    }
    t->options.keys = inbox->desk->has_keys ? KEYS_PLAIN : t->game_keys;
    keyboard_release_all(&t->keyboard);
    decide(t);
}

static void desk_poll(void *self, Inbox *inbox, int64_t wait_ns) {
    Terminal *t = self;
    term_poll(self, inbox, wait_ns);
    desk_keys_expire(&t->desk_keys, inbox->desk, t->now_ns);
}

static DeskRoom desk_room(void *self) {
    const Grid *grid = &((Terminal *)self)->screen->grid;
    return (DeskRoom){{grid->columns, grid->rows}, .has_characters = true};
}

static bool desk_show(void *self, const DeskPicture *picture, Error *err) {
    (void)err;
    Terminal *t = self;
    uint32_t before = t->out.size;
    screen_draw_desk(t->screen, picture, &t->out);
    send_frame(t, before);
    return true;
}

static bool desk_change_cart(void *self, const Cart *cart, Arena *arena, Error *err) {
    Terminal *t = self;
    t->screen->cart = cart;
    t->screen->renderer = renderer_take(arena, cart);
    holds_configure(&t->keyboard.holds, &cart->settings);
    term_choose(t, term_status(t).choices);
    return arena_check(arena, err);
}

// Terminals drop a longer sequence, and some would print the rest of it.
static void desk_copy(void *self, const char *text) {
    enum { MOST_BYTES = 48 * KIB, BASE64 = sodium_base64_VARIANT_ORIGINAL };
    Terminal *t = self;
    char spelt[sodium_base64_ENCODED_LEN(MOST_BYTES, BASE64)];
    if (strlen(text) <= MOST_BYTES && t->findings.is_complete && !t->profile.is_console &&
        t->out.size < MOST_BYTES) {
        sodium_bin2base64(spelt, sizeof spelt, (const uint8_t *)text, strlen(text), BASE64);
        OUT(&t->out, "\033]52;c;");
        out_bytes(&t->out, spelt, (uint32_t)strlen(spelt));
        OUT(&t->out, "\033\\");
    }
}

static void desk_lend(void *self, bool lends) {
    Terminal *t = self;
    if (lends) {
        t->sent = t->out.size = 0;
        tty_leave();
        return;
    }
    pacer_forget(&t->pacer);
    t->parser.state = IN_GROUND;
    enter(t);
    decide(t);
}

const DeskBackend TERM_DESK = {desk_follow,      desk_poll, desk_room, desk_show,
                               desk_change_cart, desk_copy, NULL,      desk_lend};

Point term_notice_room(const void *self) {
    enum { SIDE_MARGINS = 4, TOP_MARGIN = 1 }; // At most, by grid_put_notice.
    const Grid *grid = &((const Terminal *)self)->screen->grid;
    return (Point){max_int(grid->columns - SIDE_MARGINS, 1), max_int(grid->rows - TOP_MARGIN, 1)};
}

void term_add_kind(const void *self, Text *text) {
    const Terminal *t = self;
    const char *name = traits_name(&t->profile, &t->findings);
    text_add(text, "%.*s %s", (int)strcspn(name, " ("), name, t->profile.name);
}

TermStatus term_status(const void *self) {
    const Terminal *t = self;
    return (TermStatus){.choices = {{t->options.glyphs, (int)t->options.colours, t->steering}},
                        .glyphs = t->traits.glyphs,
                        .shows_graphics = t->screen->scale > 0,
                        .colours = t->traits.colours,
                        .steering = t->keyboard.holds.steering,
                        .has_releases = !t->inbox->input.infers_releases,
                        .is_guessing = releases_are_guessed(&t->keyboard.releases)};
}

void term_choose(void *self, TermChoices choices) {
    Terminal *t = self;
    Steering own = (Steering)t->screen->cart->settings.steering;
    t->steering = choices.of[CHOICE_STEERING];
    t->keyboard.holds.steering =
        t->steering && own != STEERING_TAPS ? CHOSEN_STEERINGS[t->steering - 1] : own;
    t->options.glyphs = choices.of[CHOICE_GLYPHS];
    t->options.colours = (Colours)choices.of[CHOICE_COLOURS];
    bool had_palette = t->traits.colours == COLOURS_PALETTE;
    decide(t);
    if (had_palette && t->traits.colours != COLOURS_PALETTE) {
        probe_restore_palette(&t->findings, &t->out);
    }
}

bool term_examine(const TermOptions *options, Arena *arena, TermReport *report, Error *err) {
    Inbox *inbox = ARENA_ARRAY(arena, "terminal", Inbox, 1);
    Terminal *t = open_device(options, arena, inbox, err);
    if (!t) {
        return false;
    }
    enter(t);
    probe(t, EXAMINE_WAIT_NS);
    decide(t);
    flush(t);
    *report = (TermReport){.size = tty_size().cells,
                           .findings = t->findings,
                           .traits = t->traits,
                           .key_source = wants_watcher(t) ? watcher_source(t->fd) : NULL,
                           .round_trip_ns = t->pacer.round_trip_ns};
    Text name = TEXT_OVER(report->name);
    text_add_printable(&name, bytes_of_string(*t->profile.name ? t->profile.name : "not set"));
    text_add(&name, "%s", t->profile.is_known ? "" : " (not in terminfo)");
    tty_close();
    return true;
}
