// tools/player/run/display.h: the backend that the options and the surroundings call for, and the
// waiting that a run does in it. A headless one only pretends to wait, so it runs as fast as it
// can.
#ifndef TOOLS_PLAYER_RUN_DISPLAY_H
#define TOOLS_PLAYER_RUN_DISPLAY_H

#include "kernel/console/desk.h"
#include "kernel/console/loop.h"
#include "tools/player/run/log.h"
#include "tools/player/run/preferences.h"

// Zeroed, it is closed.
typedef struct {
    const Options *options;
    BackendChoice kind; // Never BACKEND_AUTO once open.
    const Backend *backend;
    void *self;
    const DeskBackend *desk; // Set by a workbench that shares it. It then outlasts every cart.
    bool is_remote;          // Sound would come out of somebody else's machine.
    bool keeps_time;         // Even when headless. The owner sets it, for a shared game.
    Inbox inbox;

    // Of a terminal.
    char terminal_kind[128];
    Preferences preferences;
    bool must_remember; // They have changed.
} Display;

// Whether the environment names one. Without that SDL would probe drivers that are slow to fail.
bool display_is_named(void);

// A terminal has the log held, until its owner lets go of that.
bool display_open(Display *display, const Options *options, const Cart *cart, Arena *arena,
                  Log *log, Error *err);
void display_close(Display *display);

const DeskBackend *display_desk(const Display *display); // Of its backend.

static inline LoopScreen display_screen(Display *display) {
    return (LoopScreen){display->backend, display->self, &display->inbox};
}

// The first gathers input until some comes, or until the deadline. The second then gives the time.
void display_wait(Display *display, int64_t deadline_ns);
int64_t display_time(const Display *display, int64_t deadline_ns);

// The columns and rows that a notice can have. Zero where the backend scales it to fit.
Point display_notice_room(const Display *display);

// False unless it is a terminal.
bool display_terminal_status(const Display *display, TermStatus *status);

// For a terminal. Those that differ from the present ones become preferences.
void display_choose(Display *display, TermChoices choices);

// Writes the preferences, if they have changed.
bool display_remember(Display *display, Error *err);

#endif
