// gfx/backend/window.h: a window through SDL2, with keyboard, mouse and gamepads.
#ifndef GFX_BACKEND_WINDOW_H
#define GFX_BACKEND_WINDOW_H

#include "kernel/backend.h"

// The BackendDesc's options.
typedef struct {
    int scale; // Zero: by the size of the display.
    bool fullscreen;
} WindowOptions;

extern const Backend WINDOW_BACKEND;

#endif
