// However a thin lift rises, and however fast, no mover above it ends up beneath it.
#include <cartty/systems.h>
#include <cartty/tween.h>

#include "check.h"

enum { FLOORS = 2, RIDERS = 12, START = 2000 };

typedef enum { BY_SPEED, BY_TWEEN, BY_HAND, BY_PARENT, BY_LATE_SYSTEM, WAYS } Way;

static const float SPEEDS[] = {40, 150, 400, 1400};

enum { SPEED_COUNT = sizeof SPEEDS / sizeof *SPEEDS, LIFTS = WAYS * SPEED_COUNT };

static CtEntity lifts[LIFTS], riders[LIFTS][RIDERS];
static CtEntity elevator, bystander, climber;

static CtEntity make_floor(float x, float y) {
    CtEntity floor = ct_spawn(x, y);
    ct_add(floor, CtCollider, .w = 16, .h = 1, .layers = FLOORS);
    return floor;
}

static CtEntity make_mover(float x, float y, float vy, float gravity) {
    CtEntity mover = ct_spawn(x, y, .vy = vy, .gravity = gravity);
    ct_add(mover, CtCollider, .w = 4, .h = 8);
    ct_add(mover, CtMover, .map = MAP_ROOM, .rides = FLOORS);
    return mover;
}

void cart_init(void) {
    for (int i = 0; i < LIFTS; i++) {
        float x = (float)(200 + 40 * i);
        float speed = SPEEDS[i / WAYS];
        lifts[i] = make_floor(x, START);
        // The first stands on it. Every other one is going up, more slowly than the lift.
        for (int n = 0; n < RIDERS; n++) {
            riders[i][n] =
                make_mover(x, START - 4.5F - 3.3F * (float)n, n % 2 ? -speed / 2 : 0, 600);
        }
        if (i % WAYS == BY_SPEED) {
            ct_body(lifts[i])->vy = -speed;
        } else if (i % WAYS == BY_TWEEN) {
            ct_tween(&ct_body(lifts[i])->y, START - 3 * speed, 3, CT_EASE_LINEAR);
        } else if (i % WAYS == BY_PARENT) {
            ct_set_parent(lifts[i], ct_spawn(x, START, .vy = -speed));
        }
    }
    elevator = make_floor(-100, 400);
    bystander = make_mover(-100, 200, 0, 0);
    ct_body(make_floor(-200, 0))->vy = -20;
    climber = make_mover(-200, 20, -100, 0);
}

static void raise_lifts(Way way) {
    for (int i = way; i < LIFTS; i += WAYS) {
        ct_body(lifts[i])->y -= SPEEDS[i / WAYS] * ct_dt();
    }
}

CT_SYSTEM(late, .group = CT_POST) {
    raise_lifts(BY_LATE_SYSTEM);
}

void cart_tick(void) {
    raise_lifts(BY_HAND);
    if (ct_ticks() == 3) {
        ct_body(elevator)->y = 0;
    }
    if ((int)ct_ticks() < 2 * ct_tick_rate()) {
        return;
    }
    for (int i = 0; i < LIFTS * RIDERS; i++) {
        if (ct_get(riders[i / RIDERS][i % RIDERS], CtMover)->floor != lifts[i / RIDERS]) {
            ct_panic("rider %d is not on lift %d", i % RIDERS, i / RIDERS);
        }
    }
    // A floor that leaps takes nobody along, and one that rises still lets a mover up through it.
    ct_assert(ct_body(bystander)->y == 200 && ct_body(climber)->vy == -100);
    done();
}
