// The rules of moving a box: it slides along walls and slopes, slips round corners and into gaps,
// and pushes what gives way.
#include "sweep.h"

#define STEEPEST_FLOOR 2.01 // Its rise for each pixel across.
#define ROUGHNESS 1.0       // A walker steps over so much, since shapes are drawn by hand.
#define SLOPE_STEP 4.0      // Near shapes, a move is made in steps of at most this.
#define ENTRY (4 * SKIN)    // So far in, a gap holds a box.

enum { MOST_TURNS = 8, MOST_SLOPE_STEPS = 256, MOST_OBSTACLES = 1024 };

static int side_toward(int axis, double by) {
    return axis ? (by < 0 ? CT_HIT_CEILING : CT_HIT_FLOOR) : (by < 0 ? CT_HIT_LEFT : CT_HIT_RIGHT);
}

static double part_of(CtVec v, int axis) {
    return axis ? v.y : v.x;
}

static bool walks(const Slide *s) {
    return s->options & CT_SLIDE_WALKS;
}

static bool is_steep(CtVec normal) {
    return fabsf(normal.x) > STEEPEST_FLOOR * fabsf(normal.y);
}

// A walker stands on a gentle slope and walks up it, and slides down a steep one.
static bool gives_way(const Slide *s, int axis, double by, const Contact *contact) {
    return contact->is_slanted &&
           (!walks(s) || (axis ? by > 0 && is_steep(contact->normal) : !is_steep(contact->normal)));
}

// Returns how far it went.
static double go(Slide *s, int axis, double by) {
    double start = s->at[axis];
    s->at[axis] = ct_sweep(s, axis, by).stop;
    return s->at[axis] - start;
}

// The same up a slope, where it may have got under what it is pushing, and must lift that.
static double climb(Slide *s, int axis, double by) {
    s->is_climbing = true;
    Contact contact = ct_sweep(s, axis, by);
    if (contact.entity) {
        s->solids->push(s, contact.entity, axis, s->at[axis] + by - contact.stop);
    }
    double went = go(s, axis, by);
    s->is_climbing = false;
    return went;
}

// Steps aside from a slanted side, so that the rest of the move can be tried again. Returns that
// rest, which is less unless it walks, or zero if it is wedged.
static double turn_along(Slide *s, int axis, double left, CtVec normal) {
    double along = part_of(normal, axis);
    double aside = part_of(normal, !axis);
    bool climbs = walks(s) && axis == 0;
    left *= climbs ? 1 : aside * aside;
    double wanted = fabs(left * along / aside) + (climbs ? 2 * SKIN : 0);
    double went = (climbs && s->solids ? climb : go)(s, !axis, copysign(wanted, aside));
    if (went * aside <= 0 || fabs(went) < lesser(wanted, SKIN) / 2) {
        return 0;
    }
    s->has_strayed = true;
    if (!climbs) {
        s->grazes |= walks(s) ? side_toward(0, -normal.x) : side_toward(axis, left);
        s->normal = normal;
    }
    return left;
}

// Goes as far as it can, and returns what stopped it.
static Contact advance(Slide *s, int axis, double by) {
    CtEntity pushed = 0;
    for (int turns = 0;; turns++) {
        Contact contact = ct_sweep(s, axis, by);
        double left = s->at[axis] + by - contact.stop;
        s->at[axis] = contact.stop;
        if (!contact.is_met || turns == MOST_TURNS) {
            return contact;
        }
        bool stands = walks(s) && axis == 1 && by >= 0;
        bool is_slanted = gives_way(s, axis, by, &contact);
        // What it has pushed, or stepped aside from, may be short of clear by a rounding error.
        bool is_pushed = contact.entity && contact.entity == pushed;
        if (left * by <= 0 || (turns > 0 && fabs(left) < (is_pushed ? SKIN / 2 : SKIN / 1024))) {
            contact.is_met = !is_slanted && !is_pushed;
            return contact;
        }
        if (contact.entity && !stands && s->solids->push(s, contact.entity, axis, left)) {
            s->bumped = pushed = contact.entity;
            by = left;
        } else if (!is_slanted || (by = turn_along(s, axis, left, contact.normal)) == 0) {
            return contact;
        }
    }
}

// How far aside, up to `reach`, the box must go to get on along the axis. Zero if that is not
// enough, or if something is in the way.
static double find_opening(const Slide *s, int axis, double by, Contact contact, double reach) {
    const int across = !axis;
    Slide probe = *s;
    for (int i = 0; i < MOST_OBSTACLES; i++) {
        probe.at[across] = reach < 0 ? contact.low - s->size[across] : contact.high;
        double offset = probe.at[across] - s->at[across];
        if (!(fabs(offset) <= fabs(reach) + SKIN)) {
            return 0;
        }
        contact = ct_sweep(&probe, axis, copysign(ENTRY, by));
        if (!contact.is_met || gives_way(s, axis, by, &contact)) {
            return fabs(ct_sweep(s, across, offset).stop - probe.at[across]) <= SKIN ? offset : 0;
        }
    }
    return 0;
}

// The nearer way round what stopped it. `aside` is the move that it has yet to make across, which
// it may use, but not go against. Gravity does not count, and a walker never slips off a floor.
static double choose_opening(const Slide *s, int axis, double by, double aside,
                             const Contact *contact) {
    double slip = walks(s) && axis == 1 && by > 0 ? 0 : s->slip;
    bool steps_up = walks(s) && axis == 0 && aside >= 0;
    double own = s->slip > 0 ? aside : 0;
    double back = own > 0 && !steps_up ? 0 : greater(-own, slip);
    double forth = own < 0 ? 0 : greater(own, slip);
    back = steps_up && s->has_sides ? greater(back, ROUGHNESS) : back;
    back = back > 0 ? find_opening(s, axis, by, *contact, -back) : 0;
    forth = forth > 0 ? find_opening(s, axis, by, *contact, forth) : 0;
    return back != 0 && (forth == 0 || -back < forth) ? back : forth;
}

// Takes a box that was stopped with `left` to go round a corner or into a gap, and what that uses
// from `*aside`. Returns what stops it then.
static Contact slip_past(Slide *s, int axis, double by, double left, double *aside,
                         Contact contact) {
    double offset = contact.is_slanted ? 0 : choose_opening(s, axis, by, *aside, &contact);
    if (offset == 0) {
        return contact;
    }
    double used = offset * *aside > 0 ? lesser(fabs(offset), fabs(*aside)) : 0;
    // Seen from above, it goes round at its own speed. A jump would be over before that was done.
    double spare = fabs(left) - (walks(s) ? 0 : fabs(offset) - used);
    s->has_strayed = true;
    if (spare < -2 * SKIN) { // Any nearer, it would no longer be stopped, and could pass a gap by.
        s->at[!axis] += copysign(fabs(left), offset);
        return (Contact){0};
    }
    s->at[!axis] += offset;
    *aside = copysign(fabs(*aside) - used, *aside);
    return advance(s, axis, copysign(greater(spare, ENTRY), by));
}

static void note_hit(Slide *s, int axis, double by, const Contact *contact) {
    if (contact->is_met) {
        bool stands = walks(s) && axis == 1 && by >= 0;
        s->hits |= side_toward(axis, by);
        s->floor = stands ? contact->entity : s->floor;
        s->bumped = contact->entity && by != 0 && !stands ? contact->entity : s->bumped;
    }
}

static void move_along(Slide *s, int axis, double by, double *aside) {
    double goal = s->at[axis] + by;
    Contact contact = advance(s, axis, by);
    if (contact.is_met && by != 0 && (s->slip > 0 || s->has_sides)) {
        contact = slip_past(s, axis, by, goal - s->at[axis], aside, contact);
    }
    note_hit(s, axis, by, &contact);
}

// For a box that is free to go up or down: whether it no longer would be, after its move across.
static bool would_leave_gap(Slide *s, double dx, double dy) {
    double start = s->at[0];
    go(s, 0, dx);
    Contact contact = ct_sweep(s, 1, copysign(SKIN, dy));
    s->at[0] = start;
    return contact.is_met && !contact.is_slanted;
}

// A box that presses on a floor or a ceiling must look for gaps in it before it moves across, or it
// could pass them within one step. Returns whether it went into one.
static bool enter_gap_on_the_way(Slide *s, double *dx, double dy) {
    Contact contact = ct_sweep(s, 1, copysign(SKIN, dy));
    double offset =
        contact.is_met && !contact.is_slanted ? find_opening(s, 1, dy, contact, *dx) : 0;
    if (contact.is_met ? offset == 0 : !would_leave_gap(s, *dx, dy)) {
        return false;
    }
    s->at[0] += offset;
    s->has_strayed = true;
    *dx = copysign(greater(fabs(*dx) - fabs(offset), 0), *dx);
    contact = advance(s, 1, copysign(greater(fabs(dy), ENTRY), dy));
    note_hit(s, 1, dy, &contact);
    return true;
}

// After a walker has moved across: brings it down to a slope that has fallen away beneath it, or to
// the floor at the end of one.
static void keep_to_floor(Slide *s, double dx, const Contact *before, double risen) {
    double rough = greater(risen, 0) + ROUGHNESS + SKIN;
    Contact floor = ct_sweep(s, 1, rough + STEEPEST_FLOOR * fabs(dx));
    bool is_slope = before->is_slanted || floor.is_slanted;
    if (floor.is_met && !gives_way(s, 1, 1, &floor) &&
        (is_slope || floor.stop - s->at[1] <= rough)) {
        s->at[1] = floor.stop;
        s->has_strayed = true;
    }
}

static void take_step(Slide *s, double dx, double dy) {
    // A walker never slips off a floor. It would take the top of every slope for a gap.
    bool seeks_gaps = s->slip > 0 && dx != 0 && (walks(s) ? dy < 0 : dy != 0);
    bool has_entered = seeks_gaps && enter_gap_on_the_way(s, &dx, dy);
    double height = s->at[1];
    bool follows_floor = s->has_sides && walks(s) && dx != 0 && dy >= 0;
    Contact floor = follows_floor ? ct_sweep(s, 1, ENTRY) : (Contact){0};
    double fall = has_entered ? 0 : dy;
    if (dx != 0 && has_entered) { // Slipping would take it out again.
        Contact side = advance(s, 0, dx);
        note_hit(s, 0, dx, &side);
    } else if (dx != 0) {
        move_along(s, 0, dx, &fall);
    }
    if (follows_floor && ((floor.is_met && !gives_way(s, 1, 1, &floor)) || s->at[1] < height)) {
        keep_to_floor(s, dx, &floor, height - s->at[1]);
    }
    if (!has_entered && (fall != 0 || dy == 0)) {
        // Its move across is made, but it still does not slip against that, unless it is jumping.
        double way = dx == 0 || walks(s) ? 0 : copysign(SKIN / 1024, dx);
        move_along(s, 1, fall, &way);
    }
}

static bool has_sides_near(const Slide *s, double dx, double dy) {
    double margin = (1 + STEEPEST_FLOOR) * (fabs(dx) + fabs(dy)) + s->slip + 2 * ROUGHNESS;
    margin = lesser(margin, 1e30);
    return s->map &&
           ct_map_sides(s->map, (float)(s->at[0] - margin), (float)(s->at[1] - margin),
                        (float)(s->size[0] + 2 * margin), (float)(s->size[1] + 2 * margin),
                        CT_SOLID | CT_ONE_WAY, 0, NULL, 0);
}

// Whether the leading side stays within its line of cells, and so can meet no tile and no fence.
static inline __attribute__((always_inline)) bool stays_in_cells(const Slide *s, int axis,
                                                                 double by) {
    double side = s->at[axis] + (by < 0 ? 0 : s->size[axis]);
    double cell = floor((side + (by < 0 ? SKIN : -SKIN)) / s->tile[axis]);
    return cell >= 0 && cell < s->count[axis] &&
           floor((side + (by == 0 ? SKIN : by)) / s->tile[axis]) == cell;
}

// Most moves are short, among whole tiles alone, and meet at most a floor. Returns false for
// others.
static bool take_plain_step(Slide *s, double dx, double dy) {
    if (s->has_sides || s->solids || s->first.number >= 0 || 2 * fabs(dx) >= s->tile[0] ||
        (dx != 0 && !stays_in_cells(s, 0, dx))) {
        return false;
    }
    bool is_free = stays_in_cells(s, 1, dy);
    if (!is_free && s->slip > 0) {
        return false;
    }
    s->at[0] += dx;
    Contact contact = is_free ? (Contact){.stop = s->at[1] + dy} : ct_sweep(s, 1, dy);
    s->at[1] = contact.stop;
    note_hit(s, 1, dy, &contact);
    return true;
}

void ct_slide_by(Slide *s, double dx, double dy) {
    if (!isfinite(dx) || !isfinite(dy)) {
        return;
    }
    s->has_sides = has_sides_near(s, dx, dy);
    if (take_plain_step(s, dx, dy)) {
        return;
    }
    // A long diagonal goes in steps, or it would turn one wide corner around what is in its way.
    int steps = 1;
    if (s->count[0]) {
        double tiles = lesser(fabs(dx) / s->tile[0], fabs(dy) / s->tile[1]);
        steps += (int)lesser(2 * tiles, 2 * (s->count[0] + s->count[1]));
    }
    if (s->has_sides || s->solids) {
        double far = s->has_sides ? greater(fabs(dx), fabs(dy)) : lesser(fabs(dx), fabs(dy));
        steps = larger(steps, (int)lesser(far / SLOPE_STEP, MOST_SLOPE_STEPS) + 1);
    }
    for (int i = 0; i < steps; i++) {
        // On a slope, only the floor of the last step says whether it stands.
        s->hits &= s->has_sides && walks(s) ? ~CT_HIT_FLOOR : ~0;
        take_step(s, dx / steps, dy / steps);
    }
}

int ct_move_and_slide(CtAsset map, CtRect *box, float dx, float dy, int options) {
    Slide s = ct_slide_of(map, *box, options);
    s.slip = options & CT_SLIDE_SLIPS ? usual_slip(&s) : 0;
    ct_slide_by(&s, dx, dy);
    box->x = (float)s.at[0];
    box->y = (float)s.at[1];
    return s.hits | s.grazes;
}
