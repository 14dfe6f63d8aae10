// tools/player/launcher/launcher.h: choosing a cart, playing it, and choosing again. Each of those
// is a process of its own, so whatever a cart does, the next one starts clean.
#ifndef TOOLS_PLAYER_LAUNCHER_LAUNCHER_H
#define TOOLS_PLAYER_LAUNCHER_LAUNCHER_H

#include "tools/player/launcher/chooser.h"
#include "tools/player/run/play.h"

// Whether the folder holds carts, and is not a game's own.
bool launcher_wants(const char *dir);

// Offers the folder `options->cart`; with none, the bundled carts and those in the current folder.
// Returns the exit status.
int launcher_run(const Options *options, const Tools *tools);

// Whether the run begins here: to join an arcade over SSH, or as that arcade's end of it.
bool launcher_is_remote(const Options *options);

// Whether it begins here for --desktop, with one cart or none.
bool launcher_is_for_desktop(const Options *options);

// For serve.c. The first plays the choice in a process of its own. The second hands a copy of the
// line to that open game.
PlayOutcome launcher_play(Options options, const Tools *tools, const Choice *choice);
bool launcher_join(const Options *options, uint32_t game, Socket line, Error *err);

#endif
