// tools/player/run/keys.h: the keys that are not the game's. Between the display and the session's
// step, this gives them to the menu, the author's tools or the session, and does what they ask for.
#ifndef TOOLS_PLAYER_RUN_KEYS_H
#define TOOLS_PLAYER_RUN_KEYS_H

#include "tools/player/run/player.h"

// Call before each step of a run that somebody watches.
void keys_update(Player *player);

// Says what has become of a clip, if it is over.
void keys_tell_of_clip(Player *player, bool waits);

#endif
