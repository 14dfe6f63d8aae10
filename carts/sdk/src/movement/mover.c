// The console moves a body freely; this takes the move back, and makes it again among the tiles.
#include <cartty/grid.h>

#include "floors.h"

NEEDS_PHASES;

CT_DESCRIBE_(CtMover, (CtAsset, map), (float, max_fall), (bool, drops), (bool, fenced),
             (uint32_t, rides), (bool, on_floor), (bool, on_ceiling), (bool, on_left),
             (bool, on_right), (CtEntity, floor), (float, air_seconds), (uint32_t, touching),
             (CtVec, from), (CtVec, floor_at), (bool, has_moved));
CT_DEFINE_KIND_(CtMover, INT32_MAX, "");

// Within one tick.
static uint32_t ridden_layers;
static float most_rise; // Of any collider on those.

static bool has_leapt(const CtMover *mover, const CtBody *body) {
    if (body->x == mover->from.x && body->y == mover->from.y) {
        return false;
    }
    CtMapInfo info = ct_map_info(mover->map);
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
    ridden_layers = 0;
    CT_EACH(entity, (CtMover, mover), (CtBody, body)) {
        ridden_layers |= mover->rides;
        if (!mover->has_moved || has_leapt(mover, body)) {
            mover->from = (CtVec){body->x, body->y};
            mover->floor = 0;
        }
        if (!mover->map) {
            WARN_ONCE("a CtMover has no map, so nothing stops it. Give it one: .map = MAP_LEVEL.");
        }
        if (mover->max_fall > 0) {
            body->vy = fminf(body->vy, mover->max_fall - body->gravity * dt);
        }
    }
}

// From the body.
static CtRect box_of(CtEntity entity) {
    const CtCollider *c = ct_try(entity, CtCollider);
    if (!c) {
        return (CtRect){-0.5F, -0.5F, 1, 1};
    }
    CtVec size = c->radius > 0 ? (CtVec){2 * c->radius, 2 * c->radius} : (CtVec){c->w, c->h};
    return (CtRect){c->x - size.x / 2, c->y - size.y / 2, size.x, size.y};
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
        float its_top = ct_body(other)->y + box_of(other).y;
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

static CtEntity land(CtEntity entity, CtMover *mover, CtRect *box, float feet_were, int options) {
    float top = 0;
    CtEntity floor = floor_under(entity, mover, *box, feet_were, &top);
    if (floor) {
        ct_move_and_slide(mover->map, box, 0, top - box->y - box->h, options);
        mover->floor_at = (CtVec){ct_body(floor)->x, ct_body(floor)->y};
    }
    return floor;
}

static void slide(CtEntity entity, CtMover *mover, CtBody *body) {
    CtRect own = box_of(entity);
    CtVec by = {body->x - mover->from.x, body->y - mover->from.y};
    // A body that wrapped around did not cross what lies between.
    if (body->edge == CT_EDGE_WRAP && (by.x * body->vx < 0 || by.y * body->vy < 0) &&
        has_leapt(mover, body)) {
        return;
    }
    CtRect box = {mover->from.x + own.x, mover->from.y + own.y, own.w, own.h};
    float feet_were = box.y + box.h;
    CtVec carried = carried_by(mover, body);
    body->x += carried.x;
    body->y += carried.y;
    int options = (mover->drops ? CT_SLIDE_DROPS : 0) | (mover->fenced ? CT_SLIDE_FENCED : 0);
    int hits = ct_move_and_slide(mover->map, &box, by.x + carried.x, by.y + carried.y, options);
    bool may_land = mover->rides && !mover->drops;
    mover->floor = may_land ? land(entity, mover, &box, feet_were, options) : 0;
    hits |= mover->floor ? CT_HIT_FLOOR : 0;
    if (hits & (CT_HIT_LEFT | CT_HIT_RIGHT)) {
        body->x = box.x - own.x;
        body->vx = 0 - body->vx * body->bounce;
    }
    if (hits & (CT_HIT_FLOOR | CT_HIT_CEILING)) {
        body->y = box.y - own.y;
        body->vy = 0 - body->vy * body->bounce;
    }
    mover->on_floor = hits & CT_HIT_FLOOR;
    mover->on_ceiling = hits & CT_HIT_CEILING;
    mover->on_left = hits & CT_HIT_LEFT;
    mover->on_right = hits & CT_HIT_RIGHT;
    mover->touching = ct_flags_in(mover->map, box);
}

void ct_movers_slide(void) {
    if (!ct_world_paused()) {
        most_rise = ct_floors_survey(ridden_layers);
        CT_EACH(entity, (CtMover, mover), (CtBody, body)) {
            slide(entity, mover, body);
            mover->from = (CtVec){body->x, body->y};
            mover->air_seconds = mover->on_floor ? 0 : mover->air_seconds + ct_dt();
            mover->has_moved = true;
        }
    }
}
