// tools/player/ask.h: a question that must be answered before a cart can start.
#ifndef TOOLS_PLAYER_ASK_H
#define TOOLS_PLAYER_ASK_H

#include "tools/player/player.h"

// Shows it in the menu, with Quit as one more answer, and waits. No tick runs meanwhile. Returns
// the answer's place, or -1 when the player has left, and then the run ends.
int ask(Player *player, const Question *question);

#endif
