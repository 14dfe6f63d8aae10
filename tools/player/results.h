// tools/player/results.h: what a run leaves behind: files, lines of results, a report of a fault.
#ifndef TOOLS_PLAYER_RESULTS_H
#define TOOLS_PLAYER_RESULTS_H

#include "tools/player/player.h"

// Prints the report, leaves a replay, and shows the report over the game.
void results_report_fault(Player *player);

// Once the display is closed. Goes on past a failure, so that one bad path does not lose the other
// results. Stops the cart, and returns the exit status.
int results_write(Player *player);

#endif
