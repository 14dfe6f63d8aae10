// tools/player/launcher/launcher.h: choosing a cart, playing it, and choosing again. Each of those
// is a process of its own, so whatever a cart does, the next one starts clean.
#ifndef TOOLS_PLAYER_LAUNCHER_LAUNCHER_H
#define TOOLS_PLAYER_LAUNCHER_LAUNCHER_H

#include "tools/player/run/player.h"

// Whether the folder holds carts, and is not a game's own.
bool launcher_wants(const char *dir);

// Offers the folder `options->cart`; with none, the bundled carts and those in the current folder.
// Returns the exit status.
int launcher_run(const Options *options, const Tools *tools);

#endif
