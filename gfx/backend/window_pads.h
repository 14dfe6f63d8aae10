// gfx/backend/window_pads.h: SDL's gamepads and joysticks, and which player each belongs to.
#ifndef GFX_BACKEND_WINDOW_PADS_H
#define GFX_BACKEND_WINDOW_PADS_H

#include "gfx/backend/window_library.h"
#include "kernel/console/backend.h"

// A pad that is unplugged keeps its seat until another needs it, so it comes back as the same
// player.
typedef struct {
    bool is_taken;
    bool was_taken;
    SDL_JoystickID instance;
    SDL_JoystickGUID model;
} Seat;

typedef struct {
    Seat seats[INPUT_PLAYERS];
} WindowPads;

void window_pads_start(void); // The keyboard serves if that fails.

// Ignores the events of other devices.
void window_pads_event(WindowPads *pads, const SDL_Event *event, Inbox *inbox);

#endif
