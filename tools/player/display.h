// tools/player/display.h: chooses a backend and opens it.
#ifndef TOOLS_PLAYER_DISPLAY_H
#define TOOLS_PLAYER_DISPLAY_H

#include "kernel/backend.h"
#include "tools/player/preferences.h"

// Zeroed, it is closed.
typedef struct {
    BackendChoice kind; // Never BACKEND_AUTO once open.
    const Backend *backend;
    void *self;
    bool is_remote; // Sound would come out of somebody else's machine.
    Inbox inbox;

    // Of a terminal.
    char terminal_kind[128];
    Preferences preferences;
    bool must_remember; // They have changed.
} Display;

// Whether the environment names one. Without that SDL would probe drivers that are slow to fail.
bool display_is_named(void);

bool display_open(Display *display, const Options *options, const Cart *cart, Arena *arena,
                  Error *err);
void display_close(Display *display);

// The columns and rows that a notice can have. Zero where the backend scales it to fit.
Point display_notice_room(const Display *display);

// False unless it is a terminal.
bool display_terminal_status(const Display *display, TermStatus *status);

// For a terminal. Those that differ from the present ones become preferences.
void display_choose(Display *display, TermChoices choices);

// Writes the preferences, if they have changed.
bool display_remember(Display *display, const Options *options, Error *err);

#endif
