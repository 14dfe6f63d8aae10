// gfx/backend/window.h: a window through SDL2, with keyboard, mouse and gamepads. The console's own
// renderer draws every frame, so its pixels are those of any other backend; SDL only scales and
// shows them.
#ifndef GFX_BACKEND_WINDOW_H
#define GFX_BACKEND_WINDOW_H

#include "kernel/console/desk.h"

// The BackendDesc's options.
typedef struct {
    int scale; // Zero: by the size of the display.
    bool fullscreen;
    bool
        is_own_program; // The desktop then knows it by the cart's id, and not by the player's name.
} WindowOptions;

// Whether this system has SDL2. Opening a window does this first.
bool window_load(Error *err);

extern const Backend WINDOW_BACKEND;
extern const DeskBackend WINDOW_DESK;

// Adds a line about the display and the gamepads, for `cartty doctor`.
void window_describe(Text *text);

#endif
