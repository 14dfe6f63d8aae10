// tools/player/stored.h: saves, states and replays as files, and a state in memory. Errors name the
// file.
#ifndef TOOLS_PLAYER_STORED_H
#define TOOLS_PLAYER_STORED_H

#include "kernel/travel/envelope.h"
#include "kernel/travel/timeline.h"

// The state's sections, in the arena's free space, which is not kept. Empty when they do not fit.
Bytes stored_state_in(const Console *console, Arena *arena);

// For a save, high scores or a replay. Safe on any thread.
bool stored_write(const char *path, StoredKind kind, const Cart *cart, Bytes content, Error *err);

bool stored_write_state(const char *path, const Console *console, Error *err);

// With `timeline` NULL, only checks the envelope.
bool stored_load_state(const char *path, const Cart *cart, Timeline *timeline, Arena *arena,
                       Error *err);

#endif
