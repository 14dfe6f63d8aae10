// The console moves a body freely; this takes the move back, and makes it again among the tiles
// and the solid entities.
#include "floors.h"
#include "solids.h"

NEEDS_PHASES;

CT_DESCRIBE_(CtMover, (CtAsset, map), (float, max_fall), (bool, drops), (bool, fenced),
             (uint32_t, rides), (bool, on_floor), (bool, on_ceiling), (bool, on_left),
             (bool, on_right), (CtEntity, floor), (float, air_seconds), (uint32_t, touching),
             (uint32_t, blocked_by), (uint32_t, pushed_by), (float, slip), (CtEntity, bumped),
             (CtVec, from), (CtVec, floor_at), (bool, has_moved));
CT_DEFINE_KIND_(CtMover, INT32_MAX, "");

// Within one tick.
static uint32_t ridden_layers, blocking_layers;
static float most_rise; // Of any collider on those.

static bool has_leapt(const CtMover *mover, const CtBody *body) {
    if (body->x == mover->from.x && body->y == mover->from.y) {
        return false;
    }
    const CtMapInfo mapless = {.tile_w = 16, .tile_h = 16};
    CtMapInfo info = !mover->map && mover->blocked_by ? mapless : ct_map_info(mover->map);
    return !(fabsf(body->x - mover->from.x) <= (float)info.tile_w &&
             fabsf(body->y - mover->from.y) <= (float)info.tile_h);
}

// What cart_init made may move before any mover has slid.
void ct_movers_begin(void) {
    if (ct_ticks() == 0) {
        CT_EACH(entity, (CtMover, mover)) {
            ridden_layers |= mover->rides;
        }
        ct_floors_survey(ridden_layers);
    }
}

void ct_movers_prepare(void) {
    if (ct_world_paused()) {
        return;
    }
    float dt = ct_dt();
    ridden_layers = blocking_layers = 0;
    CT_EACH(entity, (CtMover, mover), (CtBody, body)) {
        ridden_layers |= mover->rides;
        blocking_layers |= mover->blocked_by;
        if (!mover->has_moved || has_leapt(mover, body)) {
            mover->from = (CtVec){body->x, body->y};
            mover->floor = 0;
        }
        if (!mover->map && !mover->blocked_by && !mover->pushed_by) {
            WARN_ONCE("a CtMover has no map, so nothing stops it. Give it one: .map = MAP_LEVEL.");
        }
        if (mover->max_fall > 0) {
            body->vy = fminf(body->vy, mover->max_fall - body->gravity * dt);
        }
    }
}

// How far the floor that it stood on has taken it, unless it has jumped off.
static CtVec carried_by(const CtMover *mover, const CtBody *body) {
    const CtBody *floor = mover->floor && body->vy >= 0 ? ct_try(mover->floor, CtBody) : NULL;
    return floor ? (CtVec){floor->x - mover->floor_at.x, floor->y - mover->floor_at.y}
                 : (CtVec){0, 0};
}

// The highest collider whose top was beneath the box's feet, at `feet_were`, and is no longer; and
// that top. A floor can also catch up with a mover that is going up.
static CtEntity floor_under(CtEntity entity, const CtMover *mover, CtRect box, float feet_were,
                            float *top) {
    const float touch = 1.0F / 64; // For rounding.
    const bool falls = ct_body(entity)->vy >= 0;
    const float step = falls ? 2 : touch; // So far it climbs on to a floor that it nearly reached.
    const float feet = box.y + box.h;
    const float highest = fminf(feet_were - most_rise - step, feet - touch);
    CtEntity found = 0;
    if (!falls && most_rise == 0) {
        return 0;
    }
    CT_EACH_IN_RECT(other, box.x, highest, box.w, feet + touch - highest, mover->rides) {
        float its_top = ct_body(other)->y + ct_mover_box(other).y;
        float rise = ct_floor_rise(other);
        bool was_above = feet_were <= its_top + rise + step;
        bool lands =
            falls ? was_above || other == mover->floor : was_above && its_top < feet && rise > 0;
        if (other != entity && lands && (!found || its_top < *top)) {
            found = other;
            *top = its_top;
        }
    }
    return found;
}

static CtEntity land(CtEntity entity, CtMover *mover, Slide *s, CtRect *box, float feet_were) {
    float top = 0;
    CtEntity floor = floor_under(entity, mover, *box, feet_were, &top);
    if (floor) {
        s->at[1] = box->y;
        s->at[1] = ct_sweep(s, 1, top - box->y - box->h).stop;
        box->y = (float)s->at[1];
    }
    return floor;
}

// Puts the body back where it began, and keeps in `from` where it is going. A body that wrapped
// around did not cross what lies between, and stays.
static void take_back(CtMover *mover, CtBody *body) {
    CtVec to = {body->x, body->y};
    CtVec by = ct_vec_sub(to, mover->from);
    if (body->edge != CT_EDGE_WRAP || !(by.x * body->vx < 0 || by.y * body->vy < 0) ||
        !has_leapt(mover, body)) {
        body->x = mover->from.x;
        body->y = mover->from.y;
    }
    mover->from = to;
}

// A solid floor takes it along before it moves, since that floor may have risen into it.
static void meet_solids(Slide *s, Moving *moving, CtVec *carried) {
    const CtMover *mover = moving->mover;
    const CtCollider *floor = ct_try(mover->floor, CtCollider);
    if (floor && (floor->layers ? floor->layers : 1) & mover->blocked_by &&
        (carried->x != 0 || carried->y != 0)) {
        moving->passed = mover->floor;
        ct_slide_by(s, carried->x, carried->y);
        moving->passed = 0;
        s->has_strayed = true;
        *carried = (CtVec){0, 0};
    }
    ct_mover_make_way(s);
    s->hits = s->grazes = 0;
}

// Takes from the velocity what went into the things that it met, or turns that round.
static void rebound(CtBody *body, const Slide *s) {
    float into = s->grazes ? ct_vec_dot((CtVec){body->vx, body->vy}, s->normal) : 0;
    if (into < 0) {
        body->vx -= (1 + body->bounce) * into * s->normal.x;
        body->vy -= (1 + body->bounce) * into * s->normal.y;
    }
    if (s->hits & (CT_HIT_LEFT | CT_HIT_RIGHT)) {
        body->vx = 0 - body->vx * body->bounce;
    }
    if (s->hits & (CT_HIT_FLOOR | CT_HIT_CEILING)) {
        body->vy = 0 - body->vy * body->bounce;
    }
}

static void report(CtMover *mover, const Slide *s) {
    int sides = s->hits | s->grazes;
    mover->on_floor = sides & CT_HIT_FLOOR;
    mover->on_ceiling = sides & CT_HIT_CEILING;
    mover->on_left = sides & CT_HIT_LEFT;
    mover->on_right = sides & CT_HIT_RIGHT;
    mover->bumped = s->bumped;
    mover->touching = ct_slide_flags(s);
    if (mover->floor) {
        mover->floor_at = ct_position(mover->floor);
    }
}

static void slide(CtEntity entity, CtMover *mover, CtBody *body) {
    Moving moving;
    Slide s = ct_mover_slide(&moving, entity, mover, body);
    CtRect own = moving.own;
    CtVec by = {mover->from.x - body->x, mover->from.y - body->y};
    float feet_were = body->y + own.y + own.h;
    CtVec carried = carried_by(mover, body);
    if (mover->blocked_by) {
        meet_solids(&s, &moving, &carried);
    }
    ct_slide_by(&s, by.x + carried.x, by.y + carried.y);
    CtRect box = {(float)s.at[0], (float)s.at[1], own.w, own.h};
    bool may_land = mover->rides && !mover->drops;
    CtEntity ridden = may_land ? land(entity, mover, &s, &box, feet_were) : 0;
    mover->floor = ridden ? ridden : s.hits & CT_HIT_FLOOR ? s.floor : 0;
    s.hits |= ridden ? CT_HIT_FLOOR : 0;
    // Going by way of the box would round a free move.
    bool is_free_x = !s.has_strayed && !(s.hits & (CT_HIT_LEFT | CT_HIT_RIGHT));
    bool is_free_y = !s.has_strayed && !(s.hits & (CT_HIT_FLOOR | CT_HIT_CEILING));
    body->x = is_free_x ? mover->from.x + carried.x : box.x - own.x;
    body->y = is_free_y ? mover->from.y + carried.y : box.y - own.y;
    rebound(body, &s);
    report(mover, &s);
}

// Movers that may meet each other all go back first, and then move one at a time, oldest first.
void ct_movers_slide(void) {
    if (ct_world_paused()) {
        return;
    }
    most_rise = ct_floors_survey(ridden_layers);
    if (blocking_layers) {
        ct_solids_survey(blocking_layers);
        CT_EACH(entity, (CtMover, mover), (CtBody, body)) {
            take_back(mover, body);
        }
    }
    CT_EACH(entity, (CtMover, mover), (CtBody, body)) {
        if (!blocking_layers) {
            take_back(mover, body);
        }
        slide(entity, mover, body);
        mover->from = (CtVec){body->x, body->y};
        mover->air_seconds = mover->on_floor ? 0 : mover->air_seconds + ct_dt();
        mover->has_moved = true;
    }
}
