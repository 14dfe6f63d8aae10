// kernel/cart/shapes.h: the outlines in a map that are not whole cells: those of its tiles, and
// those that lie loose on it. They follow the map's tables, and a map that has none ends there.
// docs/formats.md gives the layout.
#ifndef KERNEL_CART_SHAPES_H
#define KERNEL_CART_SHAPES_H

#include "kernel/cart/map.h"

// A tile's flags have those that fill its cell, and above them those that only its shapes have.
enum { TILE_SHAPED_SHIFT = 8, TILE_FILLED_MASK = (1 << TILE_SHAPED_SHIFT) - 1 };
enum { SHAPES_MAX_REACH = 16384 };

typedef struct {
    float left, top, right, bottom;
} Extent;

// A polygon, clockwise on the screen; a line is one that goes there and back. With no points, it is
// a group, which lets a search pass over the rows that it holds.
typedef struct {
    Extent extent;
    uint32_t flags;
    MapSpan points;
    uint32_t held; // How many of the rows after it.
} MapShape;

typedef struct {
    MapSpan shapes;  // From the top left of the cell.
    MapPoint mirror; // A flip takes x to mirror.x - x.
} TileShapes;

typedef struct {
    MapSpan loose;
    Box reach; // How far tiles' shapes stick out of their cells, on each side.
    uint32_t shape_count;
} ShapesHeader;

bool shapes_are_valid(const Map *map);

// A shape where it lies on the map.
typedef struct {
    const Map *map;
    MapShape shape;
    MapPoint origin;
    MapPoint sign; // Each is -1 where it is flipped, and otherwise 1.
} PlacedShape;

// Also clockwise. `index` may be the number of points, which is the first again.
MapPoint placed_point(const PlacedShape *placed, uint32_t index);

typedef struct {
    Extent area;
    uint32_t flags;
    void (*visit)(void *user, const PlacedShape *placed);
    void *user;
    int64_t steps_left; // A step is a cell, a row or a point. The search ends when they run out.
} ShapeSearch;

// Visits the shapes that have one of the flags and may touch the area, always in the same order.
void shapes_search(const Map *map, ShapeSearch *search);

#endif
