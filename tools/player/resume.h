// tools/player/resume.h: a game that was cut off goes on where it was.
#ifndef TOOLS_PLAYER_RESUME_H
#define TOOLS_PLAYER_RESUME_H

#include "tools/player/player.h"

// Stores the state of a game that somebody was playing.
void resume_store(Player *player);

// Has the menu ask, if there is such a state.
void resume_offer(Player *player);
void resume_answer(Player *player, bool continues);

#endif
