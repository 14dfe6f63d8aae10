// tools/player/session/state_file.h: a console's state as a file, and in memory. A state can be
// megabytes, so a file is written as the state is walked, with no copy. Errors name the file.
#ifndef TOOLS_PLAYER_SESSION_STATE_FILE_H
#define TOOLS_PLAYER_SESSION_STATE_FILE_H

#include "kernel/history/envelope.h"
#include "kernel/history/timeline.h"

// The state's sections, as a piece of the arena. Empty when they do not fit.
Bytes state_in_arena(const Console *console, Arena *arena);

bool state_file_write(const char *path, const Console *console, Error *err);

// With `timeline` NULL, only checks the envelope.
bool state_file_load(const char *path, const Cart *cart, Timeline *timeline, Arena *arena,
                     Error *err);

// Whether the file holds the state that the console has now.
bool state_file_is_present(const char *path, const Console *console, Arena *arena);

#endif
