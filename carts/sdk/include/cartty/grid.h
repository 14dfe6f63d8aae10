// cartty/grid.h: moving, looking and finding a way among tiles. Maps lie at 0, 0.
#ifndef CARTTY_GRID_H
#define CARTTY_GRID_H

#include <cartty/geometry.h>

// What ct_move_and_slide returns, and its `options`.
enum { CT_HIT_FLOOR = 1, CT_HIT_CEILING = 2, CT_HIT_LEFT = 4, CT_HIT_RIGHT = 8 };
enum { CT_SLIDE_DROPS = 1, CT_SLIDE_FENCED = 2 }; // As in CtMover, which does this for an entity.

// Moves a box as far as it can go, however far that is, and returns the CT_HIT_ sides that stopped
// it. A tile that it starts in does not hold it. A box counts as at least 1/8 of a pixel each way.
int ct_move_and_slide(CtAsset map, CtRect *box, float dx, float dy, int options);

// The CtTileFlags of all the tiles that a box overlaps.
uint32_t ct_flags_in(CtAsset map, CtRect box);

// Whether a line meets a tile with one of the flags. `hit` may be NULL.
bool ct_map_raycast(CtAsset map, uint32_t flags, CtVec from, CtVec to, CtHit *hit);

typedef struct {
    int x, y;
} CtCell;

// A map and the flags that block, or else a size and a function. What lies outside blocks. The cell
// that a search starts from need not be open. Sight is blocked where `cost` gives 0, so a game with
// glass or chasms keeps a second grid for it.
typedef struct {
    CtAsset map;
    uint32_t blocks; // 0 means CT_SOLID, and for sight CT_OPAQUE too.
    int columns, rows;
    int (*cost)(int x, int y); // Of stepping on to a cell, up to 255; 0 blocks. Overrides `blocks`.
    bool diagonals;            // Such a step costs 1.4 times as much, and cuts no corner.
    int max_cost;              // If above 0, no way may cost more, which bounds a search.
} CtGrid;

// Finds a cheapest way, and returns its number of steps, or -1 when there is none. Writes the first
// `capacity` cells after `from`. This and the next two borrow 13 bytes a cell from malloc, and
// cost about 1,100 instructions for each cell that they reach, or 1,700 with diagonals.
int ct_find_path(const CtGrid *grid, CtCell from, CtCell to, CtCell *path, int capacity);

// The same to the nearest cell that is `wanted`, which may be `from` itself.
int ct_find_nearest(const CtGrid *grid, CtCell from, bool (*wanted)(int x, int y), CtCell *path,
                    int capacity);

// Fills in, row by row, the cost from one cell to each, in tenths; -1 where there is no way. Many
// pursuers can share it, each stepping to its lowest neighbour.
void ct_find_costs(const CtGrid *grid, CtCell from, int32_t *costs);

// Calls `see` for each cell in sight within `radius`, walls too, and for some of them twice. Of two
// open cells, each sees the other or neither does.
void ct_field_of_view(const CtGrid *grid, CtCell from, int radius, void (*see)(int x, int y));

#endif
