#include "check.h"

static CtEntity ship, gun, flash, flag;

static bool is_at(CtEntity entity, float x, float y) {
    return near(ct_body(entity)->x, x) && near(ct_body(entity)->y, y);
}

void cart_init(void) {
    flash = ct_spawn(-5, 3); // Older than its ancestors.
    gun = ct_spawn(-8, 0);
    ship = ct_spawn(-10, 0);
    flag = ct_create();
    ct_assert(ct_set_parent(flash, gun) && ct_set_parent(gun, ship) && ct_set_parent(flag, ship));
    ct_assert(!ct_set_parent(ship, flash) && !ct_set_parent(ship, ship) && !ct_parent(ship));
    ct_assert(ct_next_child(ship, 0) == gun && ct_next_child(ship, gun) == flag &&
              !ct_next_child(ship, flag));
    ct_assert(!ct_next_child(flash, 0) && !ct_next_child(ship, flash) && ct_parent(flash) == gun);
    ct_body(ship)->vx = 60;
}

void cart_tick(void) {
    switch (ct_ticks()) {
    case 1:
        ct_assert(is_at(gun, -7, 0) && is_at(flash, -4, 3));
        ct_body(gun)->y += 2;
        break;
    case 2:
        ct_assert(is_at(gun, -6, 2) && is_at(flash, -3, 5));
        ct_teleport(ship, 100, 100);
        ct_assert(is_at(flash, 105, 105) && ct_set_parent(flash, 0));
        break;
    case 3:
        ct_assert(is_at(flash, 105, 105) && ct_set_parent(flash, flag));
        ct_add(flag, CtBody, .x = 7);
        ct_add(flag, CtOffset, .y = -4);
        ct_destroy(gun);
        ct_assert(ct_next_child(ship, 0) == flag && ct_next_child(ship, gun) == flag &&
                  !ct_set_parent(flash, gun));
        break;
    case 4:
        ct_assert(is_at(flag, 102, 96) && is_at(flash, 105, 105));
        ct_destroy(ship);
        ct_assert(ct_entity_count() == 0 && !ct_alive(flash));
        break;
    case 5:
        ship = gun = ct_create();
        for (CtEntity next = 0; ct_entity_count() < ct_entity_limit(); gun = next) {
            ct_assert(ct_set_parent(next = ct_create(), gun) && !ct_next_child(next, 0));
        }
        ct_destroy(ship);
        ct_assert(ct_entity_count() == 0);
        done();
    }
}
