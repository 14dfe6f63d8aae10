#include "tools/player/run/display.h"

#include "gfx/backend/fbdev.h"
#include "gfx/backend/headless.h"
#include "gfx/backend/window.h"
#include "term/device/terminfo.h"
#include "term/term.h"
#include "tools/os/clock.h"
#include "tools/os/environment.h"

bool display_is_named(void) {
    return environment_get("DISPLAY") || environment_get("WAYLAND_DISPLAY") ||
           environment_get("SDL_VIDEODRIVER");
}

static const Backend *backend_for(BackendChoice kind) {
    switch (kind) {
#if WITH_SDL
    case BACKEND_WINDOW: return &WINDOW_BACKEND;
#endif
#if WITH_NCURSES
    case BACKEND_TERM: return &TERM_BACKEND;
#endif
    case BACKEND_FBDEV: return &FBDEV_BACKEND;
    case BACKEND_HEADLESS: return &HEADLESS_BACKEND;
    default: return NULL;
    }
}

#if WITH_NCURSES
// The command line has the last word.
static void recall_preferences(Display *display, const Options *options) {
    Text kind = TEXT_OVER(display->terminal_kind);
    term_add_kind(display->self, &kind);
    display->preferences = preferences_read(options, display->terminal_kind);
    TermChoices choices = term_status(display->self).choices;
    for (TermChoice choice = 0; choice < TERM_CHOICES; choice++) {
        choices.of[choice] =
            choices.of[choice] ? choices.of[choice] : display->preferences.choices.of[choice];
    }
    term_choose(display->self, choices);
}

bool display_terminal_status(const Display *display, TermStatus *status) {
    if (display->kind == BACKEND_TERM) {
        *status = term_status(display->self);
    }
    return display->kind == BACKEND_TERM;
}

void display_choose(Display *display, TermChoices choices) {
    TermChoices present = term_status(display->self).choices;
    for (TermChoice choice = 0; choice < TERM_CHOICES; choice++) {
        if (choices.of[choice] != present.of[choice]) {
            display->preferences.choices.of[choice] = choices.of[choice];
            display->must_remember = true;
        }
    }
    term_choose(display->self, choices);
}
#else
static void recall_preferences(Display *display, const Options *options) {
    (void)display, (void)options;
}

bool display_terminal_status(const Display *display, TermStatus *status) {
    (void)display, (void)status;
    return false;
}

void display_choose(Display *display, TermChoices choices) {
    (void)display, (void)choices;
}
#endif

bool display_remember(Display *display, Error *err) {
    bool must = display->must_remember;
    display->must_remember = false;
    return !must ||
           preferences_write(display->options, display->terminal_kind, display->preferences, err);
}

static bool open_kind(Display *display, BackendChoice kind, const Options *options,
                      BackendDesc desc, Error *err) {
    display->kind = kind;
    display->backend = backend_for(kind);
    if (!display->backend) {
        return error_set(err, ERR_DEVICE,
                         "this player was built with %s=0. Choose another --backend, or build it "
                         "again without that.",
                         kind == BACKEND_WINDOW ? "SDL" : "NCURSES");
    }
    WindowOptions window = {(int)options->scale.value, options->fullscreen, options->is_exported};
    TermOptions term = options_for_terminal(options);
    FbdevOptions fbdev = {(int)options->scale.value, (int)options->rotate.value};
    const void *const by_kind[BACKEND_HEADLESS + 1] = {
        [BACKEND_WINDOW] = &window, [BACKEND_TERM] = &term, [BACKEND_FBDEV] = &fbdev};
    desc.options = by_kind[kind];
    size_t mark = desc.arena->used;
    display->self = display->backend->open(&desc, &display->inbox, err);
    if (!display->self) {
        arena_rewind(desc.arena, mark);
    } else if (kind == BACKEND_TERM) {
        recall_preferences(display, options);
    }
    return display->self != NULL;
}

static bool open_without_window(Display *display, const Options *options, BackendDesc desc,
                                Log *log, Error *err) {
    if (!display->is_remote && fbdev_is_on_console()) {
        bool is_open = open_kind(display, BACKEND_FBDEV, options, desc, err);
        if (is_open || !WITH_NCURSES) {
            return is_open;
        }
        log_message(log, "%s Playing as text instead.", err->message);
    }
    return open_kind(display, BACKEND_TERM, options, desc, err);
}

static bool lacks_sdl(Error *why) {
#if WITH_SDL
    return !window_load(why);
#else
    (void)why;
    return false;
#endif
}

static bool open_best(Display *display, const Options *options, BackendDesc desc, Log *log,
                      Error *err) {
    BackendChoice kind = (BackendChoice)options->backend.value;
    bool over_ssh = environment_get("SSH_CONNECTION") || environment_get("SSH_TTY") ||
                    environment_get("SSH_CLIENT");
    display->is_remote = over_ssh && kind == BACKEND_AUTO;
    if (kind != BACKEND_AUTO) {
        return open_kind(display, kind, options, desc, err);
    }
    bool wants_window = !over_ssh && display_is_named();
    if (wants_window && open_kind(display, BACKEND_WINDOW, options, desc, err)) {
        return true;
    }
    Error why;
    if (wants_window && lacks_sdl(&why)) {
        log_message(log, "%s", why.message);
    }
    return open_without_window(display, options, desc, log, err);
}

bool display_open(Display *display, const Options *options, const Cart *cart, Arena *arena,
                  Log *log, Error *err) {
    display->options = options;
    bool ok = open_best(display, options, (BackendDesc){cart, arena, NULL}, log, err);
    log_hold(log, ok && display->kind == BACKEND_TERM);
#if WITH_NCURSES
    Error why;
    if (ok && display->kind == BACKEND_TERM && !terminfo_load(&why)) {
        log_message(log, "%s", why.message);
    }
#endif
    return ok;
}

const DeskBackend *display_desk(const Display *display) {
    switch (display->kind) {
#if WITH_SDL
    case BACKEND_WINDOW: return &WINDOW_DESK;
#endif
#if WITH_NCURSES
    case BACKEND_TERM: return &TERM_DESK;
#endif
    default: return &FBDEV_DESK;
    }
}

int64_t display_time(const Display *display, int64_t deadline_ns) {
    return display->kind == BACKEND_HEADLESS && !display->keeps_time ? deadline_ns : monotonic_ns();
}

void display_wait(Display *display, int64_t deadline_ns) {
    int64_t wait_ns = max_i64(deadline_ns - display_time(display, deadline_ns), 0);
    if (display->kind == BACKEND_HEADLESS && wait_ns > 0) {
        sleep_ns(wait_ns);
    }
    display->backend->poll(display->self, &display->inbox, wait_ns);
}

void display_close(Display *display) {
    if (display->self) {
        display->backend->close(display->self);
        display->self = NULL;
        display_remember(display, &(Error){0}); // Not worth a message now.
    }
}

Point display_notice_room(const Display *display) {
#if WITH_NCURSES
    if (display->kind == BACKEND_TERM) {
        return term_notice_room(display->self);
    }
#endif
    (void)display;
    return (Point){0, 0};
}
