// tools/workbench/lua/double.h: a second console with the running game's cart. Asking a Lua game
// anything changes its memory, so the tools ask this instead, and the game's hashes and its past
// stay as they are. An endless loop that is typed into the console then costs only the double.
#ifndef TOOLS_WORKBENCH_LUA_DOUBLE_H
#define TOOLS_WORKBENCH_LUA_DOUBLE_H

#include "kernel/console/console.h"

// Zeroed, it is closed. It must not move.
typedef struct {
    Arena block;
    Console console;
} Double;

// Loads the game's cart, unless it is open already. False when there is no room.
bool double_open(Double *twin, const Console *game, ConsoleHost host);

// Before the game's cart is replaced, or after; and at the end.
void double_close(Double *twin);

// From the game to its double, or back. False, with nothing changed, when there is no room.
bool double_pass_state(Double *twin, Console *to, const Console *from);

#endif
