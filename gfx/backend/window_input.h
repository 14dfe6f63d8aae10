// gfx/backend/window_input.h: from SDL's keys, text and mouse buttons to the console's events.
#ifndef GFX_BACKEND_WINDOW_INPUT_H
#define GFX_BACKEND_WINDOW_INPUT_H

#include "gfx/backend/window_library.h"
#include "kernel/input/input.h"

// Tells the queue what is printed on the keys. An event does so again when the layout changes.
void window_read_layout(InputQueue *queue);

// An input method swallows the keys that it composes with, so it gets them only for typing.
void window_set_typing(bool is_typing);

// Ignores the events of other devices.
void window_input_event(const SDL_Event *event, InputQueue *queue);

#endif
