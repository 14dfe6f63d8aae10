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
    // A counting sort. Each entry becomes its cell's end, and placing the shapes makes it the
    // start.
    uint32_t *starts = grid->starts;
    memset(starts, 0, (cell_count + 1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) {
        if (grid->shapes[i].layers) {
            const BroadLevel *level = levels[grid->cells[i]];
            Area box = grid->shapes[i].box;
            grid->cells[i] = (uint32_t)(level->starts - starts) +
                             broad_cell(level, broad_coordinate(level, box.left),
                                        broad_coordinate(level, box.top));
            starts[grid->cells[i]]++;
        }
    }
    grid->count = 0;
    for (uint32_t cell = 0; cell <= cell_count; cell++) {
        starts[cell] = grid->count += starts[cell];
    }
    for (uint32_t i = 0; i < count; i++) {
        if (grid->shapes[i].layers) {
            grid->sorted[--starts[grid->cells[i]]] = grid->shapes[i];
        }
    }
}
