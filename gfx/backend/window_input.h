// gfx/backend/window_input.h: from SDL's events to the console's. It needs no window, so tests can
// feed it events. It also decides which player each gamepad belongs to.
#ifndef GFX_BACKEND_WINDOW_INPUT_H
#define GFX_BACKEND_WINDOW_INPUT_H

#include <SDL.h>

#include "kernel/input/input.h"

// A pad that is unplugged keeps its seat until another needs it, so it comes back as the same
// player.
typedef struct {
    SDL_GameController *pad;
    SDL_JoystickID instance;
    SDL_JoystickGUID model;
    bool was_taken;
} Seat;

typedef struct {
    Seat seats[INPUT_PLAYERS];
} WindowInput;

// Takes keys, text, mouse buttons and pads; ignores the rest.
void window_input_event(WindowInput *input, const SDL_Event *event, InputQueue *queue);

#endif
