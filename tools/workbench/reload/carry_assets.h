// tools/workbench/reload/carry_assets.h: the part of a game's state that refers to its assets:
// changed tiles, animations under way, voices and colours. Each is found again in the new build's
// assets, or named as lost.
#ifndef TOOLS_WORKBENCH_RELOAD_CARRY_ASSETS_H
#define TOOLS_WORKBENCH_RELOAD_CARRY_ASSETS_H

#include "kernel/console/console.h"
#include "tools/workbench/reload/losses.h"

// Once `to` has the entities.
void carry_assets(Console *to, const Console *from, Arena *scratch, Losses *losses);

#endif
