#include "kernel/world/broad.h"

enum { LEAST_CELLS = 16, NOWHERE = BROAD_LEVELS };

void broad_init(BroadGrid *grid, uint32_t capacity, Arena *arena) {
    *grid = (BroadGrid){0};
    grid->shapes = ARENA_ARRAY(arena, "collision", Shape, capacity);
    grid->sorted = ARENA_ARRAY(arena, "collision", Shape, capacity);
    grid->cells = ARENA_ARRAY(arena, "collision", uint32_t, capacity);
    grid->order = ARENA_ARRAY(arena, "collision", uint32_t, capacity);
    grid->starts =
        ARENA_ARRAY(arena, "collision", uint32_t, 2 * capacity + BROAD_LEVELS * LEAST_CELLS + 2);
}

// Each level takes sides up to four times those of the last. They part at 1.5 times a power of two,
// so that rounding does not divide the many shapes whose side is a power of two.
static uint32_t level_for(float side) {
    float scaled = side * (4.0F / 3 / BROAD_LEAST_SIDE);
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

// How many shapes there are of each size, and the largest.
typedef struct {
    uint32_t counts[BROAD_LEVELS + 1];
    float sides[BROAD_LEVELS + 1];
} SizeCounts;

typedef struct {
    BroadGrid *grid;
    const World *world;
    SizeCounts slice_sizes[JOBS_MAX_THREADS];
    const BroadLevel *levels[BROAD_LEVELS]; // By size.
    uint32_t last_cell;                     // Of what is nowhere.
} Build;

// Leaves each one's size in `cells`.
static void find_shapes(void *user, Slice slice) {
    Build *build = user;
    const World world = *build->world; // A copy, which no store can be thought to change.
    Shape *shapes = build->grid->shapes;
    uint32_t *cells = build->grid->cells;
    SizeCounts sizes = {0};
    for (uint32_t place = slice.first; place < slice.end; place++) {
        Shape shape = shapes[place] = shape_of(&world, place);
        float side = broad_side(shape.box);
        uint32_t size = cells[place] = shape.layers ? level_for(side) : NOWHERE;
        sizes.counts[size]++;
        if (side > sizes.sides[size]) {
            sizes.sides[size] = side;
        }
    }
    build->slice_sizes[slice.number] = sizes;
}

static void plan_levels(Build *build) {
    BroadGrid *grid = build->grid;
    grid->level_count = 0;
    for (uint32_t size = 0; size < BROAD_LEVELS; size++) {
        uint32_t count = 0;
        float side = 0;
        for (const SizeCounts *c = build->slice_sizes; c < build->slice_sizes + JOBS_MAX_THREADS;
             c++) {
            count += c->counts[size];
            side = c->sides[size] > side ? c->sides[size] : side;
        }
        if (count) {
            BroadLevel *level = &grid->levels[grid->level_count++];
            *level = plan_level(count, side, grid->starts + build->last_cell);
            build->levels[size] = level;
            build->last_cell += level->cell_mask + 1;
        }
    }
}

static void find_cells(void *user, Slice slice) {
    const Build *build = user;
    const BroadGrid *grid = build->grid;
    uint32_t *cells = grid->cells;
    for (uint32_t i = slice.first; i < slice.end; i++) {
        if (cells[i] == NOWHERE) {
            cells[i] = build->last_cell;
            continue;
        }
        const BroadLevel *level = build->levels[cells[i]];
        BroadSpan span = broad_span(level, grid->shapes[i].box, 0);
        cells[i] = (uint32_t)(level->starts - grid->starts) + broad_cell(level, span[0], span[1]);
    }
}

// A counting sort. Each entry of `starts` becomes its cell's end, and placing the shapes makes it
// the start.
static void order_by_cell(void *user, Slice slice) {
    const Build *build = user;
    const uint32_t last_cell = build->last_cell;
    const uint32_t *cells = build->grid->cells;
    uint32_t *starts = build->grid->starts;
    uint32_t *order = build->grid->order;
    memset(starts, 0, (last_cell + 1) * sizeof *starts);
    for (uint32_t i = 0; i < slice.end; i++) {
        starts[cells[i]]++;
    }
    for (uint32_t cell = 0, total = 0; cell <= last_cell; cell++) {
        starts[cell] = total += starts[cell];
    }
    for (uint32_t i = 0; i < slice.end; i++) {
        order[--starts[cells[i]]] = i;
    }
}

static void gather_shapes(void *user, Slice slice) {
    enum { LOOK_AHEAD = 32 };
    const BroadGrid *grid = ((const Build *)user)->grid;
    const uint32_t *order = grid->order;
    const Shape *shapes = grid->shapes;
    Shape *sorted = grid->sorted;
    for (uint32_t i = slice.first; i < slice.end; i++) {
        __builtin_prefetch(&shapes[order[min_u32(i + LOOK_AHEAD, slice.end - 1)]]);
        sorted[i] = shapes[order[i]];
    }
}

void broad_build(BroadGrid *grid, const World *world, uint32_t count) {
    enum { SHAPES = 1, CELLS = 2, ORDER = 4, SORTED = 8 };
    Build build = {.grid = grid, .world = world};
    uint32_t slices = jobs_slices(world->workers, count, BROAD_LEAST_A_THREAD);
    jobs_run(world->workers, &(Job){find_shapes, count, slices, 0, SHAPES | CELLS}, 1, &build);
    plan_levels(&build);
    const Job jobs[] = {
        {find_cells, count, slices, SHAPES, CELLS},
        {order_by_cell, count, 1, CELLS, ORDER},
        {gather_shapes, count, slices, SHAPES | ORDER, SORTED},
    };
    jobs_run(world->workers, jobs, COUNT_OF(jobs), &build);
    grid->count = grid->starts[build.last_cell];
}
