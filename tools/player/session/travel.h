// tools/player/session/travel.h: a session's moves through time. Each jump tells the storage, the
// loop and the input where the game now is, so that a save, a score or a held key still means the
// right thing there.
#ifndef TOOLS_PLAYER_SESSION_TRAVEL_H
#define TOOLS_PLAYER_SESSION_TRAVEL_H

#include "tools/player/session/session.h"

// From now on a start is that of this replay, which may be forged. The bytes must last. With no
// name, it is the player's own game again.
bool travel_watch(Session *session, const char *name, Bytes replay, Error *err);

// Adds "replay: 600 ticks, 600 hashes equal", or the like.
void travel_add_verdict(const Session *session, Text *text);

void travel_restart(Session *session);

// Returns how many ticks it went back.
uint32_t travel_rewind(Session *session, uint32_t ticks);

// States by path, and by name in the game's folder.
bool travel_save_as(Session *session, const char *path, Error *err);
bool travel_save(Session *session, const char *name, Error *err);
bool travel_load(Session *session, const char *name, Error *err);

// After the cart's memory has been changed from outside.
void travel_after_edit(Session *session);

// Puts back a state of the session's own, in the place of a tick that faulted. The picture stays.
void travel_undo(Session *session, Bytes state);

// Drops the events that wait, and makes the game's buttons those of the player and the script.
void travel_catch_up(Session *session);

// For session.c. The first goes on from `state`, or else from the desc's file, or else starts.
bool travel_begin(Session *session, Bytes state, Error *err);
void travel_note_difference(Session *session);

#endif
