// A CtGrid, ready to be asked about its cells. Pathfinding and sight both go through this, so they
// agree on which cells there are and what blocks them.
#ifndef CARTTY_SRC_CELLS_H
#define CARTTY_SRC_CELLS_H

#include <cartty/grid.h>

#include "../core/kit.h"

static inline CtGrid grid_complete(const CtGrid *given) {
    CtGrid grid = *given;
    if (grid.map) {
        CtMapInfo info = ct_map_info(grid.map);
        grid.columns = info.columns;
        grid.rows = info.rows;
    }
    grid.columns = larger(grid.columns, 0);
    grid.rows = larger(grid.rows, 0);
    grid.blocks = grid.blocks ? grid.blocks : CT_SOLID;
    return grid;
}

static inline bool grid_holds(const CtGrid *grid, int x, int y) {
    return (unsigned)x < (unsigned)grid->columns && (unsigned)y < (unsigned)grid->rows;
}

// Zero where it blocks.
static inline int grid_cost(const CtGrid *grid, int x, int y) {
    if (!grid_holds(grid, x, y)) {
        return 0;
    }
    return grid->cost ? smaller(larger(grid->cost(x, y), 0), UINT8_MAX)
                      : !(ct_tile_flags(grid->map, x, y) & grid->blocks);
}

#endif
