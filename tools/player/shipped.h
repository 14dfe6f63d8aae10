// tools/player/shipped.h: finds what comes with the program.
#ifndef TOOLS_PLAYER_SHIPPED_H
#define TOOLS_PLAYER_SHIPPED_H

#include "tools/player/folder.h"

// Gives the real path of "sdk", "templates", "web", "carts" or "cartty-play": beside the program,
// or where an installation keeps it. False, with the first of those, when it is in neither.
bool shipped_find(const char *name, Path *found);

#define SHIPPED_IS_MISSING \
    "this part of Cartty is missing. Keep cartty in its build folder and run `make` again, or run `make install`."

#endif
