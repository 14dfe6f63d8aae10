// gfx/backend/headless.h: renders frames that nobody sees, and has no input.
#ifndef GFX_BACKEND_HEADLESS_H
#define GFX_BACKEND_HEADLESS_H

#include "kernel/console/backend.h"

extern const Backend HEADLESS_BACKEND;

#endif
