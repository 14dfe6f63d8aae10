#include "gfx/backend/window_library.h"

#include "gfx/backend/window.h"

Sdl sdl;

bool window_load(Error *err) {
    const char *reason = library_load("libSDL2-2.0.so.0", SDL_PARTS(LIBRARY_NAME), &sdl);
    return !reason || error_set(err, ERR_DEVICE,
                                "a window needs SDL2 (%s). Install it: on Debian or Ubuntu, "
                                "`sudo apt install libsdl2-2.0-0`.",
                                reason);
}
