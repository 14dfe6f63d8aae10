// tools/workbench/reload/carry_tiles.h: carries what ct_tile_set did to a map over to a new build
// of that map, which may have other layers, tiles and sides. Layers are matched by name, and tiles
// by number. Where the author has changed a cell too, the author's tile shows.
#ifndef TOOLS_WORKBENCH_RELOAD_CARRY_TILES_H
#define TOOLS_WORKBENCH_RELOAD_CARRY_TILES_H

#include "kernel/console/console.h"
#include "tools/workbench/reload/losses.h"

// The indices are those of one map among each cart's assets.
void carry_tiles(Console *to, uint32_t to_index, const Console *from, uint32_t from_index,
                 Losses *losses);

#endif
