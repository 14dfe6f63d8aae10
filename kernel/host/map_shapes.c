// Host calls about the shapes in maps. The rules of moving among them are the SDK's.
#include "kernel/cart/shapes.h"
#include "kernel/host/handlers.h"

enum { STEP_COST = 4 };

// Searches for as long as the budget allows.
static void search_map(Console *console, uint32_t id, const char *call, ShapeSearch search) {
    int index = host_find_asset(console, id, ASSET_MAP, call);
    if (index >= 0) {
        Map map = tiles_map(&console->kit.tiles, console->cart, (uint32_t)index);
        int64_t allowed = search.steps_left = vm_budget_left(&console->vm) / STEP_COST + 2;
        shapes_search(&map, &search);
        vm_charge(&console->vm, (uint64_t)(allowed - search.steps_left) * STEP_COST);
    }
}

// Whether any of the line lies within the area, or on its edge.
static bool side_meets(MapPoint a, MapPoint b, Extent area) {
    if ((a.x < area.left && b.x < area.left) || (a.x > area.right && b.x > area.right) ||
        (a.y < area.top && b.y < area.top) || (a.y > area.bottom && b.y > area.bottom)) {
        return false;
    }
    double dx = (double)b.x - a.x;
    double dy = (double)b.y - a.y;
    double twice_off = dx * ((double)area.top + area.bottom - 2.0 * a.y) -
                       dy * ((double)area.left + area.right - 2.0 * a.x);
    return __builtin_fabs(twice_off) <= __builtin_fabs(dx) * ((double)area.bottom - area.top) +
                                            __builtin_fabs(dy) * ((double)area.right - area.left);
}

// As CtSide.
typedef struct {
    MapPoint from, to;
    uint32_t flags;
} Side;

typedef struct {
    Extent area;
    uint8_t *out;
    uint32_t skipped;
    uint32_t capacity;
    uint32_t count;
} Sides;

static void gather_sides(void *user, const PlacedShape *placed) {
    Sides *sides = user;
    for (uint32_t i = 0; i < placed->shape.points.count; i++) {
        Side side = {placed_point(placed, i), placed_point(placed, i + 1), placed->shape.flags};
        if (side_meets(side.from, side.to, sides->area)) {
            uint32_t place = sides->count++ - sides->skipped;
            if (place < sides->capacity) {
                memcpy(sides->out + place * sizeof side, &side, sizeof side);
            }
        }
    }
}

HANDLER(map_sides) {
    Sides sides = {.area = {a->x, a->y, a->x + a->w, a->y + a->h},
                   .skipped = (uint32_t)max_int(a->skip, 0),
                   .capacity = (uint32_t)max_int(a->capacity, 0)};
    if (sides.capacity) {
        sides.out = vm_bytes(&console->vm, a->sides, (uint64_t)sides.capacity * sizeof(Side));
    }
    if (sides.out || !sides.capacity) {
        search_map(console, a->map, "map_sides",
                   (ShapeSearch){sides.area, a->flags, gather_sides, &sides, 0});
    }
    return sides.count;
}

typedef struct {
    Extent area;
    uint32_t flags;
} Overlap;

// Unless a side crosses the area, that is all inside or all outside. It is inside if an odd number
// of sides pass to the left of its corner.
static void add_overlap(void *user, const PlacedShape *placed) {
    Overlap *overlap = user;
    const Extent area = overlap->area;
    bool crosses = false;
    bool holds = false;
    for (uint32_t i = 0; i < placed->shape.points.count; i++) {
        MapPoint a = placed_point(placed, i);
        MapPoint b = placed_point(placed, i + 1);
        crosses |= area.right > area.left && side_meets(a, b, area);
        holds ^= (a.y <= area.top) != (b.y <= area.top) &&
                 a.x + ((double)area.top - a.y) * (b.x - a.x) / (b.y - a.y) <= area.left;
    }
    overlap->flags |= crosses || holds ? placed->shape.flags : 0;
}

HANDLER(map_shape_flags) {
    Overlap overlap = {{a->x, a->y, a->x + a->w, a->y + a->h}, 0};
    search_map(console, a->map, "map_shape_flags",
               (ShapeSearch){overlap.area, TILE_FILLED_MASK, add_overlap, &overlap, 0});
    return overlap.flags;
}
