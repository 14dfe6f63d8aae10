#include "check.h"

static CtEntity hero;

static bool is_at(float x, float y) {
    return ct_camera_position().x == x && ct_camera_position().y == y;
}

void cart_tick(void) {
    switch (ct_ticks()) {
    case 0: ct_camera_follow(hero = ct_spawn(-100, 200), 0.5F); break;
    case 1: ct_assert(is_at(-180, 152)), ct_body(hero)->x = 0; break;
    case 31: ct_assert(ct_camera_position().x > -100 && ct_camera_position().x < -90); break;
    case 200: ct_assert(is_at(-80, 152)), ct_destroy(hero); break;
    case 202:
        ct_assert(is_at(-80, 152));
        ct_camera_look_at(1000, 1000, 0);
        ct_camera_limits(-10, 20, 300, 50);
        ct_camera_shake(9, 1);
        break;
    case 203: ct_assert(is_at(130, -3)), done();
    }
}
