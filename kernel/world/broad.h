// kernel/world/broad.h: the broad phase. Shapes are divided by size into levels, whose cells are as
// large as their largest shape, so each shape lies in one cell: that of its top left. A level's
// rows wrap around one table, so neither distance nor clusters make its cells coarse.
#ifndef KERNEL_WORLD_BROAD_H
#define KERNEL_WORLD_BROAD_H

#include "kernel/world/shape.h"

enum { BROAD_LEVELS = 12 };

typedef struct {
    float reach; // More than any shape's side.
    float per_pixel;
    uint32_t stride; // Between rows.
    uint32_t cell_mask;
    uint32_t *starts; // Each cell's first shape in `sorted`, and the end.
} BroadLevel;

typedef struct {
    Shape *shapes; // By place. The caller fills these in.
    Shape *sorted; // By level, then by cell, less those that are nowhere.
    uint32_t *cells;
    uint32_t *starts;
    uint32_t count; // Of `sorted`.
    BroadLevel levels[BROAD_LEVELS];
    uint32_t level_count;
} BroadGrid;

// Check the arena afterwards.
void broad_init(BroadGrid *grid, uint32_t capacity, Arena *arena);
void broad_build(BroadGrid *grid, uint32_t count);

static inline int32_t broad_coordinate(const BroadLevel *level, float at) {
    return floor_within(at * level->per_pixel, 1 << 29);
}

static inline uint32_t broad_cell(const BroadLevel *level, int32_t column, int32_t row) {
    return ((uint32_t)row * level->stride + (uint32_t)column) & level->cell_mask;
}

typedef void BroadVisitor(void *user, const Shape *shape);

ALWAYS_INLINE uint32_t broad_visit_run(const BroadGrid *grid, uint32_t first, uint32_t end,
                                       uint32_t least, Area box, BroadVisitor *visit, void *user) {
    first = first > least ? first : least;
    for (uint32_t i = first; i < end; i++) {
        if (UNLIKELY(areas_overlap(grid->sorted[i].box, box))) {
            visit(user, &grid->sorted[i]);
        }
    }
    return first < end ? end - first : 1;
}

// Visits, once each, the shapes from `least` on in `sorted` whose boxes overlap `box`. Returns a
// measure of the work.
ALWAYS_INLINE uint32_t broad_search(const BroadGrid *grid, Area box, uint32_t least,
                                    BroadVisitor *visit, void *user) {
    uint32_t work = 0;
    for (const BroadLevel *level = grid->levels; level < grid->levels + grid->level_count;
         level++) {
        const uint32_t *starts = level->starts;
        uint32_t cell_count = level->cell_mask + 1;
        if (starts[cell_count] <= least) {
            continue;
        }
        int32_t left = broad_coordinate(level, box.left - level->reach);
        int32_t top = broad_coordinate(level, box.top - level->reach);
        uint32_t columns = (uint32_t)(broad_coordinate(level, box.right) - left + 1);
        uint32_t rows = (uint32_t)(broad_coordinate(level, box.bottom) - top + 1);
        // An area that would wrap around on to itself.
        if ((rows > 1 && columns > level->stride) ||
            (uint64_t)(rows - 1) * level->stride + columns > cell_count) {
            work += broad_visit_run(grid, starts[0], starts[cell_count], least, box, visit, user);
            continue;
        }
        for (uint32_t row = 0; row < rows; row++) {
            uint32_t first = broad_cell(level, left, top + (int32_t)row);
            uint32_t end = first + columns;
            if (UNLIKELY(end > cell_count)) {
                work += broad_visit_run(grid, starts[0], starts[end - cell_count], least, box,
                                        visit, user);
                end = cell_count;
            }
            work += broad_visit_run(grid, starts[first], starts[end], least, box, visit, user);
        }
    }
    return work;
}

#endif
