// cartty/grid.h: movement, rays, pathfinding and field of view among tiles. These calls assume that
// the map is at 0, 0.
#ifndef CARTTY_GRID_H
#define CARTTY_GRID_H

#include <cartty/geometry.h>

// The bits that ct_move_and_slide returns, and the bits of its `options`.
enum { CT_HIT_FLOOR = 1, CT_HIT_CEILING = 2, CT_HIT_LEFT = 4, CT_HIT_RIGHT = 8 };
enum { CT_SLIDE_DROPS = 1, CT_SLIDE_FENCED = 2 }; // Like `drops` and `fenced` in CtMover.
enum { CT_SLIDE_WALKS = 4 }; // For a side view: it stands on slopes, and keeps to them as it walks.
enum { CT_SLIDE_SLIPS = 8 }; // It slips round corners and into gaps, as a CtMover does.

// Moves a box by dx, dy, sliding along solid tiles and shapes and never passing through them at any
// speed. Returns the CT_HIT_ bits of the sides on which it was stopped. A tile that the box starts
// inside does not block it. A box counts as at least 1/8 of a pixel wide and tall.
int ct_move_and_slide(CtAsset map, CtRect *box, float dx, float dy, int options);

// Returns the combined CtTileFlag bits of all the tiles and shapes that a box overlaps.
uint32_t ct_flags_in(CtAsset map, CtRect box);

// Returns whether a line hits a tile or a shape that has one of the flags. `hit` may be NULL.
bool ct_map_raycast(CtAsset map, uint32_t flags, CtVec from, CtVec to, CtHit *hit);

typedef struct {
    int x, y;
} CtCell;

// A grid to search. Give either a map and the flags that block, or a size and a `cost` function.
// Cells outside the grid are blocked, but a search may start from a blocked cell. A cell whose cost
// is 0 also blocks sight, so a game with glass or chasms needs a second grid for sight.
typedef struct {
    CtAsset map;
    uint32_t blocks; // The flags that block. 0 means CT_SOLID, and for sight CT_OPAQUE too.
    int columns, rows;
    int (*cost)(int x, int y); // Cost to enter a cell, up to 255; 0 blocks. Overrides `blocks`.
    bool diagonals;            // Allows diagonal steps, at 1.4 times the cost, cutting no corners.
    int max_cost;              // If above 0, the search ignores paths that cost more than this.
} CtGrid;

// Finds a cheapest path, and returns its number of steps, or -1 if there is none. Writes the first
// `capacity` cells after `from` to `path`. This and the next two calls temporarily take 13 bytes
// for each cell of the grid from malloc. They cost about 1,100 instructions for each cell that they
// reach, or 1,700 with diagonals.
int ct_find_path(const CtGrid *grid, CtCell from, CtCell to, CtCell *path, int capacity);

// Like ct_find_path, but to the nearest cell for which `wanted` is true, which may be `from`
// itself.
int ct_find_nearest(const CtGrid *grid, CtCell from, bool (*wanted)(int x, int y), CtCell *path,
                    int capacity);

// Fills `costs`, row by row, with ten times the cost of reaching each cell from `from`, or -1 if it
// cannot be reached. Many pursuers can share the result, each stepping to its lowest neighbour.
void ct_find_costs(const CtGrid *grid, CtCell from, int32_t *costs);

// Calls `see` for each cell within `radius` that can be seen, including walls. It may be called
// twice for a cell. Sight is symmetric: if one open cell sees another, that one sees it too.
void ct_field_of_view(const CtGrid *grid, CtCell from, int radius, void (*see)(int x, int y));

#endif
