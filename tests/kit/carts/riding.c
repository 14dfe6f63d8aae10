// Movers on floors that move.
#include <cartty/tween.h>

#include "check.h"

enum { FLOORS = 2, OTHERS = 4 };

static CtEntity ferry, lift, rider, passenger, jumper;

static CtEntity make_floor(float x, float y, uint32_t layers) {
    CtEntity floor = ct_spawn(x, y);
    ct_add(floor, CtCollider, .w = 16, .h = 4, .layers = layers);
    return floor;
}

static CtEntity make_mover(float x, float y) {
    CtEntity mover = ct_spawn(x, y, .gravity = 900);
    ct_add(mover, CtCollider, .w = 4, .h = 8);
    ct_add(mover, CtMover, .map = MAP_ROOM, .rides = FLOORS);
    return mover;
}

// All but the last are far from the room's tiles.
void cart_init(void) {
    make_floor(200, -60, OTHERS);
    ferry = make_floor(200, 0, FLOORS);
    rider = make_mover(200, -90);
    ct_body(rider)->vy = 3000;
    lift = make_floor(300, 0, FLOORS);
    passenger = make_mover(300, -6);
    ct_tween(&ct_body(lift)->y, -60, 1, CT_EASE_SINE | CT_EASE_IN_OUT);
    make_floor(20, 20, FLOORS);
    jumper = make_mover(20, 36);
}

static bool stands_on(CtEntity entity, CtEntity floor) {
    const CtMover *mover = ct_get(entity, CtMover);
    return mover->floor == floor && mover->on_floor && mover->air_seconds == 0 &&
           near(ct_body(entity)->y, ct_body(floor)->y - 6);
}

void cart_tick(void) {
    switch (ct_ticks()) {
    case 5: ct_body(ferry)->vx = 60, ct_body(ferry)->vy = 240, ct_body(jumper)->vy = -230; break;
    case 25: ct_body(ferry)->vy = -600; break;
    case 50: ct_get(rider, CtMover)->drops = true; break;
    }
}

void cart_draw(void) {
    uint32_t tick = ct_ticks();
    const CtMover *mover = ct_get(rider, CtMover);
    ct_assert(stands_on(passenger, lift));
    if (tick >= 2 && tick < 50) {
        ct_assert(stands_on(rider, ferry) && near(ct_body(rider)->x, ct_body(ferry)->x));
    }
    if (tick > 5 && tick < 15) {
        ct_assert(!ct_get(jumper, CtMover)->on_floor);
    }
    if (tick == 55) {
        ct_assert(!mover->floor && !mover->on_floor && near(mover->air_seconds, 0.1F));
        ct_assert(ct_get(jumper, CtMover)->floor && near(ct_body(jumper)->y, 14));
        done();
    }
}
