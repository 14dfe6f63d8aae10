// kernel/world/loose.h: a grid for the colliders that have changed since the broad phase was built.
// That one is sorted, and so is quick to search but cannot be altered. This one chains its shapes
// in a hash table of cells, so that moving one costs the same however many there are. It too has a
// level for each size, and puts a shape in the cell of its top left.
#ifndef KERNEL_WORLD_LOOSE_H
#define KERNEL_WORLD_LOOSE_H

#include "kernel/world/broad.h"

// Shapes are named by their places plus one.
typedef struct {
    uint32_t next;
    uint32_t previous;
} LooseLink;

typedef struct {
    const Shape *shapes; // By place. One must not change while it is in the grid.
    LooseLink *links;    // By place.
    uint32_t *chains;
    uint32_t chain_count;
    uint64_t levels; // A bit for each that has been used.
} LooseGrid;

// Check the arena afterwards.
void loose_init(LooseGrid *grid, const Shape *shapes, uint32_t capacity, Arena *arena);

// Both pass over a shape that is nowhere.
void loose_add(LooseGrid *grid, uint32_t place);
void loose_remove(LooseGrid *grid, uint32_t place);

// Once all have been removed.
static inline void loose_forget_levels(LooseGrid *grid) {
    grid->levels = 0;
}

// How many cells a search of `box` would look in.
uint64_t loose_cells_near(const LooseGrid *grid, Area box);

// Offers, once each, every shape that may overlap `box`. Takes a step from `*steps_left` for each
// shape that it comes across, and stops when that falls below zero.
void loose_search(const LooseGrid *grid, Area box, int64_t *steps_left, ShapeVisitor *visit,
                  void *user);

#endif
