// kernel/world/broad.h: the broad phase. Shapes are divided by size into levels, whose cells are as
// large as their largest shape, so each shape lies in one cell: that of its top left. A level's
// rows wrap around one table, so neither distance nor clusters make its cells coarse.
#ifndef KERNEL_WORLD_BROAD_H
#define KERNEL_WORLD_BROAD_H

#include "kernel/base/number.h"
#include "kernel/world/shape.h"

enum { BROAD_LEVELS = 12, BROAD_LEAST_A_THREAD = 4096 };

#define BROAD_LEAST_SIDE 0.25F

// The size by which a shape is given its level.
static inline float broad_side(Area box) {
    float w = box.right - box.left;
    float h = box.bottom - box.top;
    float side = w > h ? w : h;
    return side > BROAD_LEAST_SIDE ? side : BROAD_LEAST_SIDE;
}

typedef struct {
    float reach; // More than any shape's side.
    float per_pixel;
    uint32_t stride; // Between rows.
    uint32_t cell_mask;
    uint32_t *starts; // Each cell's first shape in `sorted`, and the end.
} BroadLevel;

typedef struct {
    Shape *shapes;   // By place.
    Shape *sorted;   // By level, then by cell, then those that are nowhere.
    uint32_t *cells; // By place.
    uint32_t *order; // The place of each in `sorted`.
    uint32_t *starts;
    uint32_t count; // Less those.
    BroadLevel levels[BROAD_LEVELS];
    uint32_t level_count;
} BroadGrid;

// Check the arena afterwards.
void broad_init(BroadGrid *grid, uint32_t capacity, Arena *arena);

// From the world's first `count` colliders.
void broad_build(BroadGrid *grid, const World *world, uint32_t count);

typedef int32_t BroadSpan __attribute__((vector_size(16))); // Left, top, right, bottom.

// The columns and rows of an area's sides. Any rising function would do; this one needs no test of
// the sign.
ALWAYS_INLINE BroadSpan broad_span(const BroadLevel *level, Area area, float reach) {
    typedef float Floats __attribute__((vector_size(16)));
    const float middle = 1 << 20, most = 1 << 30;
    Floats at = (Floats){area.left, area.top, area.right, area.bottom} - (Floats){reach, reach};
    at = at * level->per_pixel + middle;
    BroadSpan is_far = at > most;
    at = (Floats)((BroadSpan)at & (at > 0) & ~is_far);
    return __builtin_convertvector(at, BroadSpan) | (is_far & (int32_t)most);
}

static inline uint32_t broad_cell(const BroadLevel *level, int32_t column, int32_t row) {
    return ((uint32_t)row * level->stride + (uint32_t)column) & level->cell_mask;
}

// Takes the shapes from `first` up to `end` in `sorted`, which may be none. False ends the search.
typedef bool BroadVisitor(void *user, uint32_t first, uint32_t end);

// Offers, once each, every shape from `least` on in `sorted` that may overlap `box`.
ALWAYS_INLINE void broad_search(const BroadGrid *grid, Area box, uint32_t least,
                                BroadVisitor *visit, void *user) {
    for (const BroadLevel *level = grid->levels; level < grid->levels + grid->level_count;
         level++) {
        const uint32_t *starts = level->starts;
        uint32_t cell_count = level->cell_mask + 1;
        if (starts[cell_count] <= least) {
            continue;
        }
        BroadSpan span = broad_span(level, box, level->reach);
        int32_t left = span[0], top = span[1];
        uint32_t columns = (uint32_t)(span[2] - left + 1);
        uint32_t rows = (uint32_t)(span[3] - top + 1);
        // An area that would wrap around on to itself.
        if ((rows > 1 && columns > level->stride) ||
            (uint64_t)(rows - 1) * level->stride + columns > cell_count) {
            if (!visit(user, max_u32(starts[0], least), starts[cell_count])) {
                return;
            }
            continue;
        }
        for (uint32_t row = 0; row < rows; row++) {
            uint32_t first = broad_cell(level, left, top + (int32_t)row);
            uint32_t end = first + columns;
            if (UNLIKELY(end > cell_count)) {
                visit(user, max_u32(starts[0], least), max_u32(starts[end - cell_count], least));
                end = cell_count;
            }
            if (!visit(user, max_u32(starts[first], least), max_u32(starts[end], least))) {
                return;
            }
        }
    }
}

#endif
