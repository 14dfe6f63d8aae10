// What a box overlaps in a map, and what a ray hits.
#include "sweep.h"

static uint32_t flags_under(const Slide *s) {
    Range columns = cells_under(s, 0);
    Range rows = cells_under(s, 1);
    uint32_t flags = 0;
    for (int row = rows.first; row <= rows.last; row++) {
        for (int column = columns.first; column <= columns.last; column++) {
            flags |= ct_tile_filled(s->map, s->layer, column, row);
        }
    }
    return flags;
}

uint32_t ct_slide_flags(const Slide *s) {
    // A box that rests on a slope has a corner in it.
    const double inset = 2.5 * SKIN;
    uint32_t flags = flags_under(s) | ct_map_shape_flags(s->map, (float)(s->at[0] + inset),
                                                         (float)(s->at[1] + inset),
                                                         (float)greater(s->size[0] - 2 * inset, 0),
                                                         (float)greater(s->size[1] - 2 * inset, 0));
    for (Layer layer = s->first; layer.number >= 0; next_layer(s->map, &layer)) {
        Slide own = ct_slide_on(s, layer);
        flags |= flags_under(&own);
    }
    return flags;
}

uint32_t ct_flags_in(CtAsset map, CtRect box) {
    Slide s = ct_slide_of(map, box, 0);
    return ct_slide_flags(&s);
}

// How far along the ray it leaves `cell` on one axis.
static double leaves_at(const Slide *s, int axis, int cell, double by) {
    bool runs_off = by > 0 ? cell >= s->count[axis] : cell < 0;
    return by == 0 || runs_off ? INFINITY : ((cell + (by > 0)) * s->tile[axis] - s->at[axis]) / by;
}

// The nearest tile so far.
typedef struct {
    double fraction;
    CtVec normal;
} Nearest;

static void cast(const Slide *s, uint32_t flags, const double by[2], Nearest *nearest) {
    int cell[2] = {cell_at(s, 0, s->at[0]), cell_at(s, 1, s->at[1])};
    Nearest here = {0};
    while (here.fraction < nearest->fraction &&
           !(ct_tile_filled(s->map, s->layer, cell[0], cell[1]) & flags)) {
        int axis = leaves_at(s, 1, cell[1], by[1]) < leaves_at(s, 0, cell[0], by[0]);
        int step = by[axis] > 0 ? 1 : -1;
        here.fraction = leaves_at(s, axis, cell[axis], by[axis]);
        here.normal = axis ? (CtVec){0, (float)-step} : (CtVec){(float)-step, 0};
        cell[axis] += step;
    }
    *nearest = here.fraction < nearest->fraction ? here : *nearest;
}

static void cast_at_side(const CtSide *side, CtVec from, const double by[2], Nearest *nearest) {
    double along[2] = {(double)side->to.x - side->from.x, (double)side->to.y - side->from.y};
    double start[2] = {(double)side->from.x - from.x, (double)side->from.y - from.y};
    double facing = by[0] * along[1] - by[1] * along[0];
    double fraction = (start[0] * along[1] - start[1] * along[0]) / facing;
    double share = (start[0] * by[1] - start[1] * by[0]) / facing;
    if (facing < 0 && share >= 0 && share <= 1 && fraction >= 0 && fraction < nearest->fraction) {
        *nearest =
            (Nearest){fraction, ct_vec_with_length((CtVec){(float)along[1], (float)-along[0]}, 1)};
    }
}

// A piece at a time, since the box around a long diagonal holds much that it does not come near.
static void cast_at_shapes(CtAsset map, uint32_t flags, CtVec from, const double by[2],
                           Nearest *nearest) {
    enum { PIECE = 64, MOST_PIECES = 256 };
    if (ct_map_shape_flags(map, from.x, from.y, 0, 0) & flags) {
        *nearest = (Nearest){0, {0, 0}};
    }
    int pieces = (int)lesser(lesser(fabs(by[0]), fabs(by[1])) / PIECE, MOST_PIECES) + 1;
    double dx = by[0] / pieces;
    double dy = by[1] / pieces;
    for (int i = 0; i < nearest->fraction * pieces; i++) {
        Sides sides = {map,
                       {(float)(from.x + i * dx + lesser(dx, 0) - 1),
                        (float)(from.y + i * dy + lesser(dy, 0) - 1), (float)fabs(dx) + 2,
                        (float)fabs(dy) + 2},
                       .flags = flags};
        for (const CtSide *side = NULL; (side = ct_next_side(&sides));) {
            cast_at_side(side, from, by, nearest);
        }
    }
}

bool ct_map_raycast(CtAsset map, uint32_t flags, CtVec from, CtVec to, CtHit *hit) {
    Slide s = ct_slide_of(map, (CtRect){from.x, from.y, 0, 0}, 0);
    const double by[2] = {(double)to.x - from.x, (double)to.y - from.y};
    Nearest nearest = {1, {0, 0}};
    if (s.count[0]) {
        cast(&s, flags, by, &nearest);
    }
    for (Layer layer = s.first; layer.number >= 0; next_layer(map, &layer)) {
        Slide own = ct_slide_on(&s, layer);
        cast(&own, flags, by, &nearest);
    }
    cast_at_shapes(map, flags, from, by, &nearest);
    bool is_met = nearest.fraction < 1;
    if (hit) {
        float fraction = (float)nearest.fraction;
        *hit = (CtHit){0, is_met ? ct_vec_lerp(from, to, fraction) : to, nearest.normal, fraction};
    }
    return is_met;
}
