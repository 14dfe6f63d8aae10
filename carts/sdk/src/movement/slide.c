// Boxes and rays against tiles. The two axes are 0 and 1, so that one piece of code serves both.
#include <cartty/grid.h>

#include "../core/kit.h"
#include "../maps/layers.h"

// A box may sink this far into a tile and still be outside it, which absorbs the rounding of
// floats.
#define SKIN (1.0 / 32)

typedef struct {
    CtAsset map;
    int layer; // That `at` is measured from, and whose tiles count.
    int options;
    int count[2];
    double tile[2];
    double at[2];
    double size[2];
} Slide;

typedef struct {
    int first, last;
} Range;

static Slide slide_of(CtAsset map, CtRect box, int options) {
    CtMapInfo info = ct_map_info(map);
    return (Slide){map,
                   PLAIN_LAYERS,
                   options,
                   {info.columns, info.rows},
                   {info.tile_w, info.tile_h},
                   {box.x, box.y},
                   {fmax(box.w, 4 * SKIN), fmax(box.h, 4 * SKIN)}};
}

// The same box against one layer that has an offset. The fence is the map's, and not the layer's.
static Slide slide_on(const Slide *plain, Layer layer) {
    Slide s = *plain;
    s.layer = layer.number;
    s.options &= ~CT_SLIDE_FENCED;
    s.at[0] -= layer.offset.x;
    s.at[1] -= layer.offset.y;
    return s;
}

static uint32_t flags_of(const Slide *s, int column, int row) {
    return ct_tile_flags_on(s->map, s->layer, column, row);
}

// From one before the map to one after it.
static int cell_at(const Slide *s, int axis, double at) {
    double cell = floor(at / s->tile[axis]);
    return cell >= 0 ? (cell < s->count[axis] ? (int)cell : s->count[axis]) : -1;
}

static Range cells_under(const Slide *s, int axis) {
    return (Range){cell_at(s, axis, s->at[axis] + SKIN),
                   cell_at(s, axis, s->at[axis] + s->size[axis] - SKIN)};
}

static bool is_blocked(const Slide *s, int axis, int cell, Range across, uint32_t flags) {
    if (cell < 0 || cell >= s->count[axis]) {
        return false;
    }
    for (int i = across.first; i <= across.last; i++) {
        if (flags_of(s, axis ? i : cell, axis ? cell : i) & flags) {
            return true;
        }
    }
    return false;
}

// Looks at every line of tiles that the leading side reaches. No distance at all looks ahead.
static bool sweep(Slide *s, int axis, double by) {
    int step = by < 0 ? -1 : 1;
    double ahead = by < 0 ? 0 : s->size[axis];
    double side = s->at[axis] + ahead;
    uint32_t flags =
        axis == 1 && step > 0 && !(s->options & CT_SLIDE_DROPS) ? CT_SOLID | CT_ONE_WAY : CT_SOLID;
    Range across = cells_under(s, !axis);
    int fence = s->options & CT_SLIDE_FENCED ? (step > 0 ? s->count[axis] : -1) : INT32_MIN;
    int last = cell_at(s, axis, side + by + (by == 0 ? SKIN : 0));
    int first = cell_at(s, axis, side - step * SKIN) + step;
    for (int cell = first - step == fence ? fence : first; (last - cell) * step >= 0;
         cell += step) {
        if (cell == fence || is_blocked(s, axis, cell, across, flags)) {
            s->at[axis] = (cell + (step < 0)) * s->tile[axis] - ahead;
            return true;
        }
    }
    s->at[axis] += by;
    return false;
}

// As far as the first tile on any layer. `first` is the first that has an offset, if any has.
static bool sweep_all(Slide *s, Layer first, int axis, double by) {
    if (first.number < 0) {
        return sweep(s, axis, by);
    }
    const Slide start = *s;
    bool is_stopped = sweep(s, axis, by);
    Layer layer = first;
    do {
        Slide own = slide_on(&start, layer);
        if (sweep(&own, axis, by)) {
            double stop = own.at[axis] + (axis ? layer.offset.y : layer.offset.x);
            bool is_sooner = by < 0 ? stop > s->at[axis] : stop < s->at[axis];
            s->at[axis] = is_sooner || !is_stopped ? stop : s->at[axis];
            is_stopped = true;
        }
    } while (next_layer(s->map, &layer));
    return is_stopped;
}

int ct_move_and_slide(CtAsset map, CtRect *box, float dx, float dy, int options) {
    Slide s = slide_of(map, *box, options);
    if (!isfinite(dx) || !isfinite(dy)) {
        return 0;
    }
    if (s.count[0] == 0) {
        *box = (CtRect){box->x + dx, box->y + dy, box->w, box->h};
        return 0;
    }
    // A long diagonal goes in steps, or it would turn one wide corner around what is in its way.
    double tiles = fmin(fabsf(dx) / s.tile[0], fabsf(dy) / s.tile[1]);
    int steps = (int)fmin(2 * tiles, 2 * (s.count[0] + s.count[1])) + 1;
    int hits = 0;
    Layer first = {PLAIN_LAYERS, {0, 0}};
    next_layer(map, &first);
    for (int i = 0; i < steps; i++) {
        if (dx != 0 && sweep_all(&s, first, 0, (double)dx / steps)) {
            hits |= dx < 0 ? CT_HIT_LEFT : CT_HIT_RIGHT;
        }
        if (sweep_all(&s, first, 1, (double)dy / steps)) {
            hits |= dy < 0 ? CT_HIT_CEILING : CT_HIT_FLOOR;
        }
    }
    box->x = (float)s.at[0];
    box->y = (float)s.at[1];
    return hits;
}

static uint32_t flags_under(const Slide *s) {
    Range columns = cells_under(s, 0);
    Range rows = cells_under(s, 1);
    uint32_t flags = 0;
    for (int row = rows.first; row <= rows.last; row++) {
        for (int column = columns.first; column <= columns.last; column++) {
            flags |= flags_of(s, column, row);
        }
    }
    return flags;
}

uint32_t ct_flags_in(CtAsset map, CtRect box) {
    Slide s = slide_of(map, box, 0);
    uint32_t flags = flags_under(&s);
    for (Layer layer = {PLAIN_LAYERS, {0, 0}}; next_layer(map, &layer);) {
        Slide own = slide_on(&s, layer);
        flags |= flags_under(&own);
    }
    return flags;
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
    while (here.fraction < nearest->fraction && !(flags_of(s, cell[0], cell[1]) & flags)) {
        int axis = leaves_at(s, 1, cell[1], by[1]) < leaves_at(s, 0, cell[0], by[0]);
        int step = by[axis] > 0 ? 1 : -1;
        here.fraction = leaves_at(s, axis, cell[axis], by[axis]);
        here.normal = axis ? (CtVec){0, (float)-step} : (CtVec){(float)-step, 0};
        cell[axis] += step;
    }
    *nearest = here.fraction < nearest->fraction ? here : *nearest;
}

bool ct_map_raycast(CtAsset map, uint32_t flags, CtVec from, CtVec to, CtHit *hit) {
    Slide s = slide_of(map, (CtRect){from.x, from.y, 0, 0}, 0);
    const double by[2] = {(double)to.x - from.x, (double)to.y - from.y};
    Nearest nearest = {1, {0, 0}};
    if (s.count[0]) {
        cast(&s, flags, by, &nearest);
    }
    for (Layer layer = {PLAIN_LAYERS, {0, 0}}; next_layer(map, &layer);) {
        Slide own = slide_on(&s, layer);
        cast(&own, flags, by, &nearest);
    }
    bool is_met = nearest.fraction < 1;
    if (hit) {
        float fraction = (float)nearest.fraction;
        *hit = (CtHit){0, is_met ? ct_vec_lerp(from, to, fraction) : to, nearest.normal, fraction};
    }
    return is_met;
}
