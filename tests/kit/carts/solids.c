#include <cartty/geometry.h>

#include "check.h"

enum { HEROES = 1, CRATES = 2, DOORS = 4, OTHERS = 8, ALL = HEROES | CRATES | DOORS };

static CtEntity solid(float x, float y, uint32_t layer) {
    CtEntity entity = ct_spawn(x, y);
    ct_add(entity, CtCollider, .w = 8, .h = 8, .layers = layer);
    return entity;
}

static CtEntity mover(float x, float y, uint32_t layer, uint32_t pushed_by) {
    CtEntity entity = solid(x, y, layer);
    ct_add(entity, CtMover, .map = y < 72 ? MAP_GAPS : 0, .blocked_by = ALL,
           .pushed_by = pushed_by);
    return entity;
}

static bool is_at(CtEntity entity, float x, float y) {
    return near(ct_body(entity)->x, x) && near(ct_body(entity)->y, y);
}

static CtEntity pusher, crates[2], weakling, heavy, bullet, door, left, right;
static CtEntity lift, rider, ram, victim, grazer, squeezer, crowd[12], train[13];

void cart_init(void) {
    crates[1] = mover(50, 12, CRATES, HEROES);
    pusher = mover(12, 12, HEROES, 0);
    crates[0] = mover(30, 12, CRATES, HEROES);
    weakling = mover(12, 52, OTHERS, 0);
    heavy = mover(30, 52, CRATES, HEROES);

    bullet = mover(0, 100, HEROES, 0);
    ct_set_parent(solid(8, 100, DOORS), bullet);
    door = solid(500, 100, DOORS);
    left = mover(0, 200, HEROES, 0);
    right = mover(51, 200, HEROES, 0);

    lift = solid(0, 300, DOORS);
    ct_body(lift)->vx = 30;
    rider = mover(0, 292, HEROES, 0);
    ct_body(rider)->gravity = 400;
    ram = solid(0, 500, DOORS);
    ct_body(ram)->vx = 60;
    victim = mover(20, 500, HEROES, 0);

    for (int i = 0; i < 13; i++) {
        train[i] = mover(30000.3F + 8 * (float)i, 1200, i ? CRATES : HEROES, HEROES);
    }
    ct_body(train[0])->vx = 41.7F; // A hit would stop it for good.

    // It passes the corner of the square around a round collider.
    grazer = mover(0, 600, HEROES, 0);
    ct_get(grazer, CtMover)->slip = -1;
    ct_add(ct_spawn(50, 623), CtCollider, .radius = 20, .layers = DOORS);
    squeezer = mover(-8, 702.3F, HEROES, 0);
    for (int i = 0; i < 8; i++) {
        solid(0, (float)(700 + 8 * i), i == 4 ? OTHERS : DOORS);
    }
    for (int i = 0; i < 12; i++) {
        crowd[i] =
            mover((float)(i % 4 * 12), (float)(900 + (i - i % 4) * 3), CRATES, i % 3 ? CRATES : 0);
    }
}

static void jostle(void) {
    for (int i = 0; i < 12; i++) {
        CtVec at = ct_position(crowd[i]);
        for (int j = 0; j < i; j++) {
            CtVec apart = ct_vec_sub(at, ct_position(crowd[j]));
            ct_assert(fmaxf(fabsf(apart.x), fabsf(apart.y)) > 7.9F);
        }
        ct_body(crowd[i])->vx = 9 * (20 - at.x) + ct_random_float(-300, 300);
        ct_body(crowd[i])->vy = 9 * (912 - at.y) + ct_random_float(-300, 300);
    }
}

void cart_tick(void) {
    jostle();
    ct_body(pusher)->vx = ct_body(weakling)->vx = ct_body(grazer)->vx = 47;
    ct_body(bullet)->vx = 1e6F;
    ct_body(left)->vx = 200;
    ct_body(right)->vx = -200;
    ct_body(squeezer)->vx = ct_body(squeezer)->vy = 173;
    ct_assert(fabsf(ct_body(squeezer)->x) > 7.9F || ct_body(squeezer)->y == 732);
    ct_body(lift)->vy = ct_ticks() % 60 < 30 ? -90 : 90;
    if (ct_ticks() > 1) {
        ct_assert(is_at(rider, ct_body(rider)->x, ct_body(lift)->y - 8));
        ct_assert(ct_get(rider, CtMover)->floor == lift && ct_get(rider, CtMover)->on_floor);
        ct_assert(is_at(bullet, 492, 100) && ct_get(bullet, CtMover)->bumped == door);
        ct_assert(ct_body(right)->x - ct_body(left)->x > 7.99F);
    }
    if (ct_ticks() == 40) {
        ct_assert(is_at(pusher, 12 + 47 * 40 / 60.0F, 12) && ct_body(crates[1])->x > 50);
        ct_assert(ct_get(pusher, CtMover)->bumped == crates[0] &&
                  !ct_get(pusher, CtMover)->on_right);
    } else if (ct_ticks() == 200) {
        ct_assert(is_at(crates[1], 76, 12) && is_at(crates[0], 68, 12) && is_at(pusher, 60, 12));
        ct_assert(ct_get(pusher, CtMover)->on_right);
        ct_assert(is_at(heavy, 30, 52) && is_at(weakling, 22, 52));
        ct_assert(near(ct_body(right)->x - ct_body(left)->x, 8));
        ct_assert(fabsf(ct_body(rider)->x - ct_body(lift)->x) < 1);
        ct_assert(is_at(victim, ct_body(ram)->x + 8, 500));
        ct_assert(fabsf(ct_body(train[12])->x - (30096.3F + 139)) < 0.5F);
        ct_assert(!ct_get(rider, CtMover)->bumped);
        ct_assert(is_at(grazer, 26, 600) && ct_body(squeezer)->x > 500);
        done();
    }
}
