// tools/player/session/ahead.h: a session that runs ahead of its confirmed ticks, as a shared game
// must. Its owner corrects the input of the ticks that are ahead, and confirms them in their order.
// Only then do their saves, scores and log take effect. With 16 ticks ahead, the game waits.
#ifndef TOOLS_PLAYER_SESSION_AHEAD_H
#define TOOLS_PLAYER_SESSION_AHEAD_H

#include "tools/player/session/session.h"

// Returns to the moment before `tick`, which is ahead, and runs those records in the place of the
// ticks since, or of the first of them. Nothing is rendered meanwhile. False when the cart has
// faulted.
bool ahead_correct(Session *session, uint32_t tick, const InputRecord *records, uint32_t count);

// Returns to the moment before `tick`, which is ahead, and stays there.
void ahead_retract(Session *session, uint32_t tick);

void ahead_confirm(Session *session); // The oldest.

// Any jump in time, and the end of the game, takes the guesses for true. Harmless on any session.
void ahead_confirm_all(Session *session);

// For session.c.
bool ahead_open(Session *session, bool has_past, Error *err);
bool ahead_must_wait(const Session *session);
bool ahead_tick(Session *session, InputRecord *record);

#endif
