#include "kernel/world/broad.h"

enum { LEAST_CELLS = 16, NOWHERE = BROAD_LEVELS };

#define LEAST_SIDE 0.25F

void broad_init(BroadGrid *grid, uint32_t capacity, Arena *arena) {
    *grid = (BroadGrid){0};
    grid->shapes = ARENA_ARRAY(arena, "collision", Shape, capacity);
    grid->sorted = ARENA_ARRAY(arena, "collision", Shape, capacity);
    grid->cells = ARENA_ARRAY(arena, "collision", uint32_t, capacity);
    grid->starts =
        ARENA_ARRAY(arena, "collision", uint32_t, 2 * capacity + BROAD_LEVELS * LEAST_CELLS + 2);
}

static float side_of(Area box) {
    float w = box.right - box.left;
    float h = box.bottom - box.top;
    float side = w > h ? w : h;
    return side > LEAST_SIDE ? side : LEAST_SIDE;
}

// Each level takes sides up to four times those of the last. They part at 1.5 times a power of two,
// so that rounding does not divide the many shapes whose side is a power of two.
static uint32_t level_for(float side) {
    float scaled = side * (4.0F / 3 / LEAST_SIDE);
    uint32_t exponent = (get_u32((const uint8_t *)&scaled) >> 23) - 127;
    return min_u32(exponent / 2, BROAD_LEVELS - 1);
}

static BroadLevel plan_level(uint32_t count, float side, uint32_t *starts) {
    int bits = 4;
    while (1U << bits < count) {
        bits++;
    }
    // Odd, so that a column also runs through every cell.
    uint32_t stride = (bits % 2 ? 23U : 17U) << bits / 2 >> 4 | 1;
    float reach = side * 1.001F;
    return (BroadLevel){reach, 1 / reach, stride, (1U << bits) - 1, starts};
}

// A counting sort, with what is nowhere in one last cell. Each entry of `starts` becomes its cell's
// end, and placing the shapes makes it the start.
static void sort_by_cell(BroadGrid *grid, uint32_t count, uint32_t last_cell) {
    enum { LOOK_AHEAD = 16 };
    uint32_t *starts = grid->starts;
    uint32_t *cells = grid->cells;
    memset(starts, 0, (last_cell + 1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) {
        starts[cells[i]]++;
    }
    for (uint32_t cell = 0, total = 0; cell <= last_cell; cell++) {
        starts[cell] = total += starts[cell];
    }
    for (uint32_t i = 0; i < count; i++) {
        cells[i] = --starts[cells[i]];
    }
    for (uint32_t i = 0; i < count; i++) {
        __builtin_prefetch(&grid->sorted[cells[min_u32(i + LOOK_AHEAD, count - 1)]], 1);
        grid->sorted[cells[i]] = grid->shapes[i];
    }
    grid->count = starts[last_cell];
}

void broad_build(BroadGrid *grid, uint32_t count) {
    uint32_t counts[BROAD_LEVELS + 1] = {0};
    float sides[BROAD_LEVELS + 1] = {0};
    for (uint32_t i = 0; i < count; i++) {
        float side = side_of(grid->shapes[i].box);
        uint32_t size = grid->cells[i] = grid->shapes[i].layers ? level_for(side) : NOWHERE;
        counts[size]++;
        if (side > sides[size]) {
            sides[size] = side;
        }
    }
    const BroadLevel *levels[BROAD_LEVELS];
    uint32_t cell_count = 0;
    grid->level_count = 0;
    for (uint32_t size = 0; size < BROAD_LEVELS; size++) {
        levels[size] = &grid->levels[grid->level_count];
        if (counts[size]) {
            grid->levels[grid->level_count++] =
                plan_level(counts[size], sides[size], grid->starts + cell_count);
            cell_count += levels[size]->cell_mask + 1;
        }
    }
    uint32_t *cells = grid->cells;
    for (uint32_t i = 0; i < count; i++) {
        Area box = grid->shapes[i].box;
        const BroadLevel *level = cells[i] == NOWHERE ? NULL : levels[cells[i]];
        cells[i] = !level ? cell_count
                          : (uint32_t)(level->starts - grid->starts) +
                                broad_cell(level, broad_coordinate(level, box.left),
                                           broad_coordinate(level, box.top));
    }
    sort_by_cell(grid, count, cell_count);
}
