// tools/workbench/workbench.h: the author's tools in a running game: hot reload, the overlay, the
// inspector and the figures. They reach the player only through its hooks, so a player can be built
// without them.
#ifndef TOOLS_WORKBENCH_WORKBENCH_H
#define TOOLS_WORKBENCH_WORKBENCH_H

#include "tools/player/run/play.h"
#include "tools/workbench/measure/meters.h"
#include "tools/workbench/reload/reload.h"

extern const Tools WORKBENCH;

// Of a player that has those hooks.
Reloader *workbench_reloader(Player *player);
Meters *workbench_meters(Player *player);

// What the programs of this build give the player.
#if WITH_DIAGNOSTICS
#define BUILT_TOOLS (&WORKBENCH)
#else
#define BUILT_TOOLS (&NO_TOOLS)
#endif

#endif
