// tools/player/run/results.h: what a run leaves behind: files, lines of results, and the report of
// a fault. Each is tried whatever became of the others, so that one bad path does not lose the
// rest.
#ifndef TOOLS_PLAYER_RUN_RESULTS_H
#define TOOLS_PLAYER_RUN_RESULTS_H

#include "tools/player/run/player.h"

// Unless `ok`, logs the error, and the run will end with EXIT_BAD.
void results_expect(Player *player, bool ok, const Error *err);

// Writes a replay of the fault, and adds a line that says where, or why not.
void results_leave_fault(Player *player, Text *report);

// Logs the report, leaves a replay, and shows the report over the game.
void results_report_fault(Player *player);

// Once the display is closed. Stops the cart, and returns the exit status.
int results_write(Player *player);

#endif
