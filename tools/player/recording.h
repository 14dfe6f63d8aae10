// tools/player/recording.h: the replays that a run writes: that of --record, and that of a fault.
#ifndef TOOLS_PLAYER_RECORDING_H
#define TOOLS_PLAYER_RECORDING_H

#include "tools/player/player.h"

// Call between steps. Every few seconds a child process writes the recording so far, so that a
// crash loses little and no tick waits. A headless run has no need: its input can be given again.
void recording_draft(Player *player);

// Writes the recording, if there is one, and ends it.
bool recording_end(Player *player, Error *err);

// The same before the run's end, and says why.
void recording_cut(Player *player, const char *cause);

// Writes a replay of the fault, and adds a line that says where, or why not.
void recording_leave_fault(Player *player, Text *report);

#endif
