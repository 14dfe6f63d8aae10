#include "sweep.h"

// A side whose normal leans less than this is straight.
#define LEAST_SLANT 1e-3

Slide ct_slide_of(CtAsset map, CtRect box, int options) {
    CtMapInfo info = ct_map_info(map);
    Layer first = {PLAIN_LAYERS, {0, 0}};
    next_layer(map, &first);
    return (Slide){.map = map,
                   .layer = PLAIN_LAYERS,
                   .first = first,
                   .options = options,
                   .count = {info.columns, info.rows},
                   .tile = {info.tile_w, info.tile_h},
                   .at = {box.x, box.y},
                   .size = {greater(box.w, 4 * SKIN), greater(box.h, 4 * SKIN)}};
}

Slide ct_slide_on(const Slide *plain, Layer layer) {
    Slide s = *plain;
    s.layer = layer.number;
    s.options &= ~CT_SLIDE_FENCED;
    s.at[0] -= layer.offset.x;
    s.at[1] -= layer.offset.y;
    return s;
}

// The first cell across the move that blocks it, or one past the last.
static int first_blocked(const Slide *s, int axis, int cell, Range across, uint32_t flags) {
    int i = cell < 0 || cell >= s->count[axis] ? across.last + 1 : across.first;
    while (i <= across.last &&
           !(ct_tile_filled(s->map, s->layer, axis ? i : cell, axis ? cell : i) & flags)) {
        i++;
    }
    return i;
}

// Looks at every line of tiles that the leading side reaches.
static void sweep_tiles(const Slide *s, int axis, double by, CtVec offset, Contact *nearest) {
    int step = by < 0 ? -1 : 1;
    double ahead = by < 0 ? 0 : s->size[axis];
    double side = s->at[axis] + ahead;
    int fence = s->options & CT_SLIDE_FENCED ? (step > 0 ? s->count[axis] : -1) : INT32_MIN;
    int last = cell_at(s, axis, side + by + (by == 0 ? SKIN : 0));
    int first = cell_at(s, axis, side - step * SKIN) + step;
    for (int cell = first - step == fence ? fence : first; (last - cell) * step >= 0;
         cell += step) {
        bool lands = axis == 1 && step > 0 && !(s->options & CT_SLIDE_DROPS);
        Range across = cells_under(s, !axis);
        int blocked = first_blocked(s, axis, cell, across, CT_SOLID | (lands ? CT_ONE_WAY : 0));
        if (cell == fence || blocked <= across.last) {
            double low = blocked * s->tile[!axis] + (axis ? offset.x : offset.y);
            double stop =
                (cell + (step < 0)) * s->tile[axis] - ahead + (axis ? offset.y : offset.x);
            keep_nearer(nearest,
                        (Contact){.is_met = true,
                                  .stop = stop,
                                  .low = cell == fence ? -INFINITY : low,
                                  .high = cell == fence ? INFINITY : low + s->tile[!axis]},
                        by);
            return;
        }
    }
}

CtRect ct_swept_area(const Slide *s, int axis, double by) {
    const double margin = 4 * SKIN + fabs(by) / (1 << 20); // A long way is rounded more.
    double dx = axis ? 0 : by;
    double dy = axis ? by : 0;
    return (CtRect){
        (float)(s->at[0] + lesser(dx, 0) - margin), (float)(s->at[1] + lesser(dy, 0) - margin),
        (float)(s->size[0] + fabs(dx) + 2 * margin), (float)(s->size[1] + fabs(dy) + 2 * margin)};
}

const CtSide *ct_next_side(Sides *sides) {
    enum { BATCH = sizeof sides->found / sizeof *sides->found };
    CtRect r = sides->area;
    if (sides->next == 0 || (sides->next % BATCH == 0 && sides->next < sides->count)) {
        sides->count = ct_map_sides(sides->map, r.x, r.y, r.w, r.h, sides->flags, sides->next,
                                    sides->found, BATCH);
    }
    return sides->next < sides->count ? &sides->found[sides->next++ % BATCH] : NULL;
}

// A line that lies along the move has no side that faces it, only an end.
static void sweep_end(const Slide *s, int axis, double by, const double end[2], Contact *nearest) {
    double stop = end[axis] - (by < 0 ? 0 : s->size[axis]);
    double room = by < 0 ? s->at[axis] - stop : stop - s->at[axis];
    double across = end[!axis];
    if (across > s->at[!axis] + SKIN && across < s->at[!axis] + s->size[!axis] - SKIN &&
        room > -2 * SKIN && room < fabs(by) + (by == 0 ? SKIN : 0)) {
        keep_nearer(nearest, (Contact){.is_met = true, .stop = stop, .low = across, .high = across},
                    by);
    }
}

// A side stops only what comes from outside, so a box that starts in a shape can leave it.
static void sweep_side(const Slide *s, int axis, double by, const CtSide *side, Contact *nearest) {
    const int across = !axis;
    const double sign = by < 0 ? -1 : 1;
    const double ends[2][2] = {{side->from.x, side->from.y}, {side->to.x, side->to.y}};
    double normal[2] = {ends[1][1] - ends[0][1], ends[0][0] - ends[1][0]};
    bool is_one_way = !(side->flags & CT_SOLID);
    if (normal[axis] == 0 && !is_one_way) {
        sweep_end(s, axis, by, ends[(ends[1][axis] - ends[0][axis]) * sign < 0], nearest);
    }
    if (normal[axis] * sign >= 0 || (is_one_way && normal[1] >= 0)) {
        return;
    }
    const double *low = ends[ends[0][across] > ends[1][across]];
    const double *high = ends[ends[0][across] < ends[1][across]];
    double from = s->at[across] + SKIN;
    double to = s->at[across] + s->size[across] - SKIN;
    if (high[across] <= from || low[across] >= to) {
        return;
    }
    // Of the part that lies in the box's way, one end comes first.
    double lean = (high[axis] - low[axis]) / (high[across] - low[across]);
    bool low_leads = lean * sign > 0;
    double touch = low_leads ? greater(low[across], from) : lesser(high[across], to);
    double place = low[axis] + lean * (touch - low[across]);
    double length = sqrt(normal[0] * normal[0] + normal[1] * normal[1]);
    bool is_straight = fabs(normal[across]) < LEAST_SLANT * length;
    bool is_slanted = !is_straight && (touch == from || touch == to);
    double ahead = by < 0 ? 0 : s->size[axis];
    double room = (place - s->at[axis] - ahead) * sign;
    double depth = is_slanted ? -room * fabs(normal[axis]) / length : -room;
    bool is_reached = room < fabs(by) + (by == 0 ? SKIN : 0) || (room == fabs(by) && is_straight);
    if (!is_reached || depth > 2 * SKIN ||
        (is_one_way && axis == 0 && !(is_slanted && fabs(normal[0]) <= 2 * fabs(normal[1])))) {
        return;
    }
    keep_nearer(nearest,
                (Contact){.is_met = true,
                          .is_slanted = is_slanted,
                          .stop = is_slanted && room < 0 ? s->at[axis] : place - ahead,
                          .low = is_straight ? low[across] : touch,
                          .high = is_straight ? high[across] : touch,
                          .normal = {(float)(normal[0] / length), (float)(normal[1] / length)}},
                by);
}

static void sweep_sides(const Slide *s, int axis, double by, Contact *nearest) {
    Sides sides; // What it finds is not worth clearing.
    sides.map = s->map;
    sides.area = ct_swept_area(s, axis, nearest->stop - s->at[axis]);
    sides.flags = CT_SOLID | (s->options & CT_SLIDE_DROPS ? 0 : CT_ONE_WAY);
    sides.next = 0;
    for (const CtSide *side = NULL; (side = ct_next_side(&sides));) {
        sweep_side(s, axis, by, side, nearest);
    }
}

Contact ct_sweep(const Slide *s, int axis, double by) {
    Contact nearest = {.stop = s->at[axis] + by};
    if (s->count[0]) {
        sweep_tiles(s, axis, by, (CtVec){0, 0}, &nearest);
    }
    for (Layer layer = s->first; layer.number >= 0; next_layer(s->map, &layer)) {
        Slide own = ct_slide_on(s, layer);
        sweep_tiles(&own, axis, by, layer.offset, &nearest);
    }
    if (s->has_sides) {
        sweep_sides(s, axis, by, &nearest);
    }
    if (s->solids) {
        s->solids->sweep(s, axis, by, &nearest);
    }
    return nearest;
}
