// tools/pack/assets/tiled_project.h: finds the project that each of Tiled's maps belongs to. A map
// does not name it, so it is the one that cart.ini names, or else the nearest on the way up from
// the map to the game's folder. Nothing above that counts, so a game packs the same wherever it
// lies.
#ifndef TOOLS_PACK_ASSETS_TILED_PROJECT_H
#define TOOLS_PACK_ASSETS_TILED_PROJECT_H

#include "tools/pack/assets/assets.h"

void tiled_projects_find(Assets *assets, const Config *config);

#endif
