#include "kernel/world/loose.h"

void loose_init(LooseGrid *grid, const Shape *shapes, uint32_t capacity, Arena *arena) {
    *grid = (LooseGrid){.shapes = shapes, .chain_count = capacity};
    grid->links = ARENA_ARRAY(arena, "collision", LooseLink, capacity);
    grid->chains = ARENA_ARRAY(arena, "collision", uint32_t, capacity);
}

// The cells of level n are 2^n times the least side, and larger than its shapes.
static uint32_t level_of(Area box) {
    float scaled = broad_side(box) * (1.01F / BROAD_LEAST_SIDE);
    return (get_u32((const uint8_t *)&scaled) >> 23) - 126;
}

// The columns and rows of a box's sides; or, reaching, of the shapes that may overlap it.
static BroadSpan span_of(uint32_t level, Area box, bool reaches) {
    uint32_t bits = (127 + level) << 23;
    float side = get_f32((const uint8_t *)&bits) * BROAD_LEAST_SIDE;
    return broad_span(&(BroadLevel){.per_pixel = 1 / side}, box, reaches ? side : 0);
}

static uint32_t *chain_at(const LooseGrid *grid, uint32_t level, int32_t column, int32_t row) {
    uint32_t mixed = (uint32_t)column * 0x9E3779B1U + (uint32_t)row * 0x7FEB352DU + level;
    mixed = (mixed ^ mixed >> 15) * 0x85EBCA77U;
    return &grid->chains[(uint64_t)mixed * grid->chain_count >> 32];
}

static uint32_t *chain_of(const LooseGrid *grid, Area box) {
    BroadSpan span = span_of(level_of(box), box, false);
    return chain_at(grid, level_of(box), span[0], span[1]);
}

void loose_add(LooseGrid *grid, uint32_t place) {
    const Shape *shape = &grid->shapes[place];
    if (!shape->layers) {
        return;
    }
    uint32_t *chain = chain_of(grid, shape->box);
    grid->links[place] = (LooseLink){*chain, 0};
    if (*chain) {
        grid->links[*chain - 1].previous = place + 1;
    }
    *chain = place + 1;
    grid->levels |= UINT64_C(1) << level_of(shape->box);
}

void loose_remove(LooseGrid *grid, uint32_t place) {
    const Shape *shape = &grid->shapes[place];
    if (!shape->layers) {
        return;
    }
    LooseLink own = grid->links[place];
    *(own.previous ? &grid->links[own.previous - 1].next : chain_of(grid, shape->box)) = own.next;
    if (own.next) {
        grid->links[own.next - 1].previous = own.previous;
    }
}

uint64_t loose_cells_near(const LooseGrid *grid, Area box) {
    uint64_t cells = 0;
    for (uint64_t levels = grid->levels; levels; levels &= levels - 1) {
        BroadSpan span = span_of((uint32_t)__builtin_ctzll(levels), box, true);
        cells += (uint64_t)(span[2] - span[0] + 1) * (uint64_t)(span[3] - span[1] + 1);
    }
    return cells;
}

// Other cells share its chain, and may be searched too.
static bool lies_in(const Shape *shape, uint32_t level, int32_t column, int32_t row) {
    BroadSpan span = span_of(level, shape->box, false);
    return level_of(shape->box) == level && span[0] == column && span[1] == row;
}

void loose_search(const LooseGrid *grid, Area box, int64_t *steps_left, ShapeVisitor *visit,
                  void *user) {
    for (uint64_t levels = grid->levels; levels; levels &= levels - 1) {
        uint32_t level = (uint32_t)__builtin_ctzll(levels);
        BroadSpan span = span_of(level, box, true);
        for (int32_t row = span[1]; row <= span[3]; row++) {
            for (int32_t column = span[0]; column <= span[2]; column++) {
                uint32_t next = *chain_at(grid, level, column, row);
                for (; next && --*steps_left >= 0; next = grid->links[next - 1].next) {
                    const Shape *shape = &grid->shapes[next - 1];
                    if (areas_overlap(shape->box, box) && lies_in(shape, level, column, row)) {
                        visit(user, shape);
                    }
                }
            }
        }
    }
}
