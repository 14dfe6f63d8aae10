#include <cartty/grid.h>

#include "check.h"

static const CtVec GROUND[] = {{-99, 24}, {16, 24},  {32, 16}, {56, 16}, {64, 8},
                               {72, 8},   {80, 16},  {88, 16}, {96, 24}, {120, 24},
                               {128, 16}, {136, 24}, {999, 24}};
static const float SPEEDS[] = {7, 31, 60, 97, 240, 455, 1300};
static const float WIDTHS[] = {0.5F, 5.3F, 8, 14};

static float ground_at(float x) {
    const CtVec *next = GROUND + 1;
    while (next->x < x) {
        next++;
    }
    return ct_lerp(next[-1].y, next->y, (x - next[-1].x) / (next->x - next[-1].x));
}

static float highest_under(float left, float right) {
    float top = fminf(ground_at(left), ground_at(right));
    for (size_t i = 0; i < sizeof GROUND / sizeof *GROUND; i++) {
        top = GROUND[i].x > left && GROUND[i].x < right ? fminf(top, GROUND[i].y) : top;
    }
    return top;
}

CT_COMPONENT(Walker, (float, speed), (float, last_x), (int, turns));

static CtEntity idler, ball, climber, porter, load, pusher;

static CtEntity spawn(float x, float y, float w) {
    CtEntity entity = ct_spawn(x, y, .gravity = 400);
    ct_add(entity, CtCollider, .w = w, .h = 6, .y = -3);
    ct_add(entity, CtMover, .map = MAP_HILLS);
    return entity;
}

static void check_queries(void) {
    ct_assert(ct_tile_flags(MAP_HILLS, 7, 1) == CT_SOLID);
    ct_assert(!ct_flags_at(MAP_HILLS, 57, 9) && ct_flags_at(MAP_HILLS, 63, 15) == CT_SOLID);
    ct_assert(!ct_flags_at(MAP_HILLS, 79, 9) && ct_flags_at(MAP_HILLS, 73, 15) == CT_SOLID);
    ct_assert(!ct_flags_in(MAP_HILLS, (CtRect){54, 6, 6, 6}) &&
              ct_flags_in(MAP_HILLS, (CtRect){55, 6, 6, 6}) == CT_SOLID);
    CtHit hit;
    ct_assert(ct_map_raycast(MAP_HILLS, CT_SOLID, (CtVec){60, -500}, (CtVec){60, 20}, &hit));
    ct_assert(near(hit.at.y, 12) && near(hit.normal.x, -0.7071F) && near(hit.normal.y, -0.7071F));
    ct_assert(!ct_map_raycast(MAP_HILLS, CT_SOLID, (CtVec){55, 15}, (CtVec){65, 5}, NULL));

    // Seen from above, a slope is a wall to slide along, at no more than the box's own speed.
    CtRect box = {54, 14, 2, 2};
    ct_assert(ct_move_and_slide(MAP_HILLS, &box, 4, 0, 0) == CT_HIT_RIGHT);
    ct_assert(fabsf(box.x - 56) < 0.1F && fabsf(box.y - 12) < 0.1F);
}

void cart_init(void) {
    check_queries();
    for (size_t i = 0; i < sizeof SPEEDS / sizeof *SPEEDS; i++) {
        for (size_t j = 0; j < sizeof WIDTHS / sizeof *WIDTHS; j++) {
            float x = SPEEDS[i] < 20 ? 54 : 8;
            float y = highest_under(x - WIDTHS[j] / 2, x + WIDTHS[j] / 2);
            CtEntity walker = spawn(x, y, WIDTHS[j]);
            CtEntity twin = spawn(x, y, WIDTHS[j]);
            ct_add(walker, Walker, .speed = SPEEDS[i], .last_x = x);
            ct_add(twin, Walker, .speed = SPEEDS[i], .last_x = x);
            ct_get(twin, CtMover)->slip = 2;
        }
    }
    idler = spawn(58, 0, 4);
    ball = spawn(58, 0, 1);
    ct_body(ball)->bounce = 0.9F;
    climber = spawn(150, 24, 4);
    for (int i = 0; i < 3; i++) { // On the way up, each gets under the one ahead.
        pusher = spawn(114 - 7 * i, 24, 6);
        ct_get(pusher, CtCollider)->layers = 4;
        ct_get(pusher, CtMover)->blocked_by = ct_get(pusher, CtMover)->pushed_by = 4;
    }
    porter = spawn(8, 24, 6);
    load = spawn(8, 18, 6);
    ct_get(porter, CtCollider)->layers = ct_get(load, CtCollider)->layers = 2;
    ct_get(porter, CtMover)->blocked_by = ct_get(load, CtMover)->blocked_by = 2;
}

static void check_walker(CtEntity entity, Walker *walker, CtBody *body) {
    const CtMover *mover = ct_get(entity, CtMover);
    float half = ct_get(entity, CtCollider)->w / 2;
    float ground = highest_under(body->x - half, body->x + half);
    if (!mover->on_floor || mover->on_left || mover->on_right || mover->touching ||
        fabsf(body->y - ground) > 0.1F ||
        fabsf(body->x - walker->last_x - body->vx * ct_dt()) > 0.01F) {
        ct_panic("at %g a second, %g wide, it went from %g to %g, %g, over ground at %g (%d)",
                 walker->speed, 2 * half, walker->last_x, body->x, body->y, ground,
                 mover->on_floor);
    }
    walker->last_x = body->x;
}

void cart_tick(void) {
    CT_EACH(entity, (Walker, walker), (CtBody, body)) {
        if (ct_ticks() > 0) {
            check_walker(entity, walker, body);
        }
        float next = body->x + walker->speed * ct_dt();
        walker->speed = next > 150 || next < 1 ? -walker->speed : walker->speed;
        body->vx = walker->speed;
    }
    ct_body(climber)->vx = ct_body(climber)->x < 165 ? 20 : 0;
    ct_body(pusher)->vx = ct_body(pusher)->x < 130 ? 20 : 0;
    ct_body(porter)->vx = ct_body(porter)->x < 44 ? 20 : 0;
    if (ct_ticks() == (uint32_t)ct_tick_rate() / 2) {
        ct_assert(ct_body(ball)->x < 50);
    } else if (ct_ticks() == 5 * (uint32_t)ct_tick_rate()) {
        ct_assert(ct_body(idler)->x == 58 && fabsf(ct_body(idler)->y - 12) < 0.1F);
        ct_assert(ct_body(climber)->y < 17.1F && ct_get(climber, CtMover)->on_floor);
        ct_assert(ct_body(porter)->x >= 44 && ct_get(load, CtMover)->floor == porter);
        ct_assert(ct_body(pusher)->x >= 130);
        done();
    }
}
