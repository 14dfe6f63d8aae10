// Moves a box along one axis until it meets something: a whole tile, a side of one of the map's
// shapes, or a solid entity. The rules of slide.c are all made of this one step. The two axes are 0
// and 1, so that one piece of code serves both.
#ifndef CARTTY_SRC_SWEEP_H
#define CARTTY_SRC_SWEEP_H

#include <cartty/grid.h>

#include "../core/kit.h"
#include "../maps/layers.h"

// A box may sink this far into a tile and still be outside it, which absorbs the rounding of
// floats.
#define SKIN (1.0 / 32)

// As fmin and fmax, which are calls. If `a` is NaN they give `b`.
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

typedef struct {
    bool is_met;
    bool is_slanted;  // A slanted side met a corner of the box, which can slide along it.
    double stop;      // Where the box may go to.
    double low, high; // The extent across the move of what it met.
    CtVec normal;     // Of a slanted side.
    CtEntity entity;
} Contact;

typedef struct Slide Slide;

// What only a CtMover meets, so that a cart which slides boxes needs no entities.
typedef struct {
    void (*sweep)(const Slide *s, int axis, double by, Contact *nearest);
    bool (*push)(const Slide *s, CtEntity other, int axis, double by); // Whether it gave way.
} Solids;

struct Slide {
    CtAsset map;
    int layer;   // That `at` is measured from, and whose tiles count.
    Layer first; // The first layer that has an offset, if any has.
    int options;
    int count[2];
    double tile[2];
    double at[2];
    double size[2];
    bool has_sides; // Some are near the move.

    double slip;
    const Solids *solids; // Or NULL.
    void *mover;          // For those.
    bool is_climbing; // A slope. What stands on it is then no ceiling, and is carried up after it.

    // What the move came to.
    int hits;
    int grazes;   // The sides on which it slid along something slanted.
    CtVec normal; // Of the last of those.
    bool has_strayed;
    CtEntity bumped, floor;
};

Slide ct_slide_of(CtAsset map, CtRect box, int options);

// The same box against one layer that has an offset. The fence is the map's, and not the layer's.
Slide ct_slide_on(const Slide *plain, Layer layer);

// From one before the map to one after it.
static inline int cell_at(const Slide *s, int axis, double at) {
    double cell = floor(at / s->tile[axis]);
    return cell >= 0 ? (cell < s->count[axis] ? (int)cell : s->count[axis]) : -1;
}

typedef struct {
    int first, last;
} Range;

static inline Range cells_under(const Slide *s, int axis) {
    return (Range){cell_at(s, axis, s->at[axis] + SKIN),
                   cell_at(s, axis, s->at[axis] + s->size[axis] - SKIN)};
}

// Says where the box would stop, and moves nothing. No distance at all looks just ahead.
Contact ct_sweep(const Slide *s, int axis, double by);

// Keeps whichever stops the box sooner.
static inline void keep_nearer(Contact *nearest, Contact other, double by) {
    if (!nearest->is_met || (by < 0 ? other.stop > nearest->stop : other.stop < nearest->stop)) {
        *nearest = other;
    }
}

// All that the box covers on its way, and a little more.
CtRect ct_swept_area(const Slide *s, int axis, double by);

// The sides of the map's shapes in an area, a few at a time. Set the first three fields.
typedef struct {
    CtAsset map;
    CtRect area;
    uint32_t flags;
    int next, count;
    CtSide found[16];
} Sides;

const CtSide *ct_next_side(Sides *sides); // NULL after the last.

// Makes a whole move, by the rules.
void ct_slide_by(Slide *s, double dx, double dy);

// For a box that has been given no other distance.
static inline double usual_slip(const Slide *s) {
    return lesser(lesser(s->size[0], s->size[1]) / 2, 3);
}

// As ct_flags_in, of the box where it is now.
uint32_t ct_slide_flags(const Slide *s);

#endif
