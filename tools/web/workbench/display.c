// tools/player/run/display.h for a page, which has one screen, and is neither a terminal nor able
// to wait.
#include "tools/player/run/display.h"

#include "tools/os/clock.h"
#include "tools/web/workbench/screen.h"

bool display_open(Display *display, const Options *options, const Cart *cart, Arena *arena,
                  Log *log, Error *err) {
    (void)log;
    display->options = options;
    display->kind = BACKEND_WINDOW;
    display->backend = &SCREEN_BACKEND;
    display->self = SCREEN_BACKEND.open(&(BackendDesc){cart, arena, NULL}, &display->inbox, err);
    return display->self != NULL;
}

void display_close(Display *display) {
    display->self = NULL;
}

const DeskBackend *display_desk(const Display *display) {
    (void)display;
    return &SCREEN_DESK;
}

void display_wait(Display *display, int64_t deadline_ns) {
    (void)display, (void)deadline_ns;
}

int64_t display_time(const Display *display, int64_t deadline_ns) {
    (void)display, (void)deadline_ns;
    return monotonic_ns();
}

Point display_notice_room(const Display *display) {
    (void)display;
    return (Point){0, 0};
}

bool display_terminal_status(const Display *display, TermStatus *status) {
    (void)display, (void)status;
    return false;
}

void display_choose(Display *display, TermChoices choices) {
    (void)display, (void)choices;
}

bool display_remember(Display *display, Error *err) {
    (void)display, (void)err;
    return true;
}
