// tools/player/capture/recording.h: a session's journal as a replay file. While somebody plays, a
// copy of the journal is written in the background every few seconds, so that a crash loses little
// and no tick waits. A headless run has no need of that: its input can be given again.
#ifndef TOOLS_PLAYER_CAPTURE_RECORDING_H
#define TOOLS_PLAYER_CAPTURE_RECORDING_H

#include "tools/player/session/session.h"

// Writes the journal as it is now, whether or not it is being recorded.
bool replay_write(const Session *session, const char *path, Error *err);

// Zeroed, it records nothing.
typedef struct {
    const char *path;
    Background background;
    int64_t due_ns;
    uint64_t steps; // The loop's, at the last draft. A paused game needs no more.

    _Atomic bool is_drafting; // Meanwhile these are the background's.
    const Cart *cart;
    Bytes draft;
} Recording;

// For a session that `records`.
bool recording_open(Recording *recording, const char *path, const Session *session, Error *err);

// Call between steps.
void recording_update(Recording *recording, const Session *session);

// Writes the recording, if there is one, and ends it.
bool recording_end(Recording *recording, Session *session, Error *err);

// The same before the run's end, and tells the player why.
bool recording_cut(Recording *recording, Session *session, const char *cause);

#endif
