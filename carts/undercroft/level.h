// Questions about the tiles of this floor.
#ifndef LEVEL_H
#define LEVEL_H

#include "run.h"

#define EACH_CELL(at) for (CtCell at = {0, 0}; at.y < ROWS; at = cell_after(at))

// In the order of CT_LEFT, CT_RIGHT, CT_UP and CT_DOWN.
static const CtCell DIRECTIONS[4] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static inline CtCell cell_after(CtCell at) {
    return at.x + 1 < COLUMNS ? (CtCell){at.x + 1, at.y} : (CtCell){0, at.y + 1};
}

static inline CtCell cell_add(CtCell a, CtCell b) {
    return (CtCell){a.x + b.x, a.y + b.y};
}

static inline bool cell_equal(CtCell a, CtCell b) {
    return a.x == b.x && a.y == b.y;
}

static inline int cell_steps(CtCell a, CtCell b) {
    return __builtin_abs(a.x - b.x) + __builtin_abs(a.y - b.y);
}

static inline Tile *tile_at(CtCell at) {
    return &run.tiles[at.y][at.x];
}

// Within the outermost wall, which is never dug. So whatever stands somewhere has four neighbours.
bool is_inside(CtCell at);
bool is_walkable(CtCell at);
bool is_vacant(CtCell at); // Walkable, with nobody on it.

// For the kit's searches.
int walking_cost(int x, int y);
extern const CtGrid WALKING, SEEING;

#endif
