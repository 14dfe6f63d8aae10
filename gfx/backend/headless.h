// gfx/backend/headless.h: the backend with no screen and no input, for tests, replays and
// measurements. It renders the frames that are asked for all the same, so that a run costs what it
// would elsewhere.
#ifndef GFX_BACKEND_HEADLESS_H
#define GFX_BACKEND_HEADLESS_H

#include "kernel/console/backend.h"

extern const Backend HEADLESS_BACKEND;

#endif
