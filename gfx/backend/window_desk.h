// gfx/backend/window_desk.h: from SDL's events to a desk's. Like window_input.h, it needs no
// window.
#ifndef GFX_BACKEND_WINDOW_DESK_H
#define GFX_BACKEND_WINDOW_DESK_H

#include "gfx/backend/window_library.h"
#include "kernel/console/desk.h"

// `mouse` is in dots. False when the event is the game's or the window's.
bool window_desk_event(DeskInput *input, const SDL_Event *event, Point mouse);

#endif
