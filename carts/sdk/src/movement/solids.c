#include "solids.h"

enum { LONGEST_CHAIN = 16 }; // Of movers that push one another.

// A solid that is deeper than this in a mover, beyond its own move, was put there.
#define DEEPEST_SHOVE 4.0

CtRect ct_mover_box(CtEntity entity) {
    const CtCollider *c = ct_try(entity, CtCollider);
    if (!c) {
        return (CtRect){-0.5F, -0.5F, 1, 1};
    }
    CtVec size = c->radius > 0 ? (CtVec){2 * c->radius, 2 * c->radius} : (CtVec){c->w, c->h};
    return (CtRect){c->x - size.x / 2, c->y - size.y / 2, size.x, size.y};
}

static uint32_t layers_of(const CtCollider *collider) {
    return collider && collider->layers ? collider->layers : 1;
}

typedef struct {
    double low[2], high[2];
} Solid;

// False if it does not stop this mover, as what the mover carries does not.
static bool find_solid(const Moving *moving, CtEntity other, Solid *solid) {
    if (other == moving->entity || other == moving->passed) {
        return false;
    }
    const CtCollider *collider = ct_get(other, CtCollider);
    if (collider->ignores & moving->layers || layers_of(collider) & moving->ignores) {
        return false;
    }
    for (CtEntity above = ct_parent(other); above; above = ct_parent(above)) {
        if (above == moving->entity) {
            return false;
        }
    }
    const CtBody *body = ct_body(other);
    CtRect box = ct_mover_box(other);
    double x = (double)body->x + box.x;
    double y = (double)body->y + box.y;
    *solid = (Solid){{x, y}, {x + box.w, y + box.h}};
    return true;
}

// A round collider stops movers as the square around it, whose corners a query would miss. So the
// search is wider by what they can stick out.
static float widest_corner;

void ct_solids_survey(uint32_t layers) {
    widest_corner = 0;
    CT_EACH(entity, (CtCollider, collider)) {
        if (collider->radius > 0 && layers_of(collider) & layers) {
            widest_corner = fmaxf(widest_corner, 0.3F * collider->radius);
        }
    }
}

#define EACH_SOLID_NEAR(other, area, moving)                                    \
    CT_EACH_IN_RECT(other, (area).x - widest_corner, (area).y - widest_corner,  \
                    (area).w + 2 * widest_corner, (area).h + 2 * widest_corner, \
                    (moving)->mover->blocked_by)

static void sweep_solids(const Slide *s, int axis, double by, Contact *nearest) {
    const Moving *moving = s->mover;
    const int across = !axis;
    CtRect area = ct_swept_area(s, axis, nearest->stop - s->at[axis]);
    EACH_SOLID_NEAR(other, area, moving) {
        Solid solid;
        if (!find_solid(moving, other, &solid) || solid.high[across] <= s->at[across] + SKIN ||
            solid.low[across] >= s->at[across] + s->size[across] - SKIN) {
            continue;
        }
        const CtMover *rider = s->is_climbing ? ct_try(other, CtMover) : NULL;
        if (rider && rider->floor == moving->entity) {
            continue;
        }
        double stop = by < 0 ? solid.high[axis] : solid.low[axis] - s->size[axis];
        double room = by < 0 ? s->at[axis] - stop : stop - s->at[axis];
        if (room > -2 * SKIN && room < fabs(by) + (by == 0 ? SKIN : 0)) {
            keep_nearer(nearest,
                        (Contact){.is_met = true,
                                  .stop = stop,
                                  .low = solid.low[across],
                                  .high = solid.high[across],
                                  .entity = other},
                        by);
        }
    }
}

static bool push(const Slide *s, CtEntity other, int axis, double by) {
    const Moving *pusher = s->mover;
    CtMover *mover = ct_try(other, CtMover);
    if (!mover || !(mover->pushed_by & pusher->layers) || pusher->depth == LONGEST_CHAIN) {
        return false;
    }
    CtBody *body = ct_body(other);
    Moving moving;
    Slide own = ct_mover_slide(&moving, other, mover, body);
    // A row of crates gives way to whoever may push each of them.
    moving.layers |= pusher->layers;
    moving.passed = pusher->entity;
    moving.depth = pusher->depth + 1;
    const double start[2] = {own.at[0], own.at[1]};
    ct_slide_by(&own, axis ? 0 : by, axis ? by : 0);
    CtVec moved = {(float)(own.at[0] - start[0]), (float)(own.at[1] - start[1])};
    body->x += moved.x;
    body->y += moved.y;
    mover->from = ct_vec_add(mover->from, moved);
    // One that was stopped on the way would be stopped again.
    return (own.at[axis] - start[axis]) * by > 0 &&
           fabs(own.at[axis] - start[axis]) > fabs(by) / 1024;
}

static const Solids SOLIDS = {sweep_solids, push};

Slide ct_mover_slide(Moving *moving, CtEntity entity, CtMover *mover, const CtBody *body) {
    const CtCollider *collider = mover->blocked_by ? ct_try(entity, CtCollider) : NULL;
    CtRect own = ct_mover_box(entity);
    *moving =
        (Moving){entity, mover, own, layers_of(collider), collider ? collider->ignores : 0, 0, 0};
    bool falls = body->gravity > 0 || mover->max_fall > 0;
    int options = (mover->drops ? CT_SLIDE_DROPS : 0) | (mover->fenced ? CT_SLIDE_FENCED : 0) |
                  (falls && body->bounce == 0 ? CT_SLIDE_WALKS : 0);
    Slide s =
        ct_slide_of(mover->map, (CtRect){body->x + own.x, body->y + own.y, own.w, own.h}, options);
    bool is_from_above = !falls && body->gravity == 0 && body->bounce == 0 && !mover->rides;
    s.slip = mover->slip == 0 && is_from_above ? usual_slip(&s) : greater(mover->slip, 0);
    s.solids = mover->blocked_by ? &SOLIDS : NULL;
    s.mover = moving;
    return s;
}

// The shortest way out of a solid along one axis, or zero if the box is not in it.
static double way_out(const Slide *s, const Solid *solid, int axis) {
    double back = s->at[axis] + s->size[axis] - solid->low[axis];
    double forth = solid->high[axis] - s->at[axis];
    return lesser(back, forth) <= SKIN ? 0 : back < forth ? -back : forth;
}

void ct_mover_make_way(Slide *s) {
    Moving *moving = s->mover;
    CtRect area = ct_swept_area(s, 0, 0);
    EACH_SOLID_NEAR(other, area, moving) {
        Solid solid;
        if (!find_solid(moving, other, &solid)) {
            continue;
        }
        double out[2] = {way_out(s, &solid, 0), way_out(s, &solid, 1)};
        int axis = fabs(out[1]) <= fabs(out[0]);
        const CtBody *body = ct_body(other);
        double deepest = DEEPEST_SHOVE + fabsf(axis ? body->vy : body->vx) * ct_dt();
        if (out[axis] != 0 && fabs(out[axis]) <= deepest) {
            moving->passed = other;
            ct_slide_by(s, axis ? 0 : out[0], axis ? out[1] : 0);
            moving->passed = 0;
            s->has_strayed = true;
        }
    }
}
