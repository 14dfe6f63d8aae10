// A room in which eight people carry lamps. Holding A takes the darkness and the lamps away.
#include <cartty.h>

#include "assets.h"

void cart_init(void) {
    for (int i = 0; i < 8; i++) {
        CtEntity person = ct_spawn(40 + 80 * (i % 4), i < 4 ? 50 : 130, .bounce = 1,
                                   .vx = ct_random_float(-40, 40), .vy = ct_random_float(-40, 40));
        ct_add(person, CtSprite, .asset = SPR_HERO);
        ct_add(person, CtCollider, .w = 6, .h = 6);
        ct_add(person, CtMover, .map = MAP_ROOM, .blocked_by = CT_ANY);
    }
}

void cart_tick(void) {}

void cart_draw(void) {
    ct_clear(CT_FOREST);
    ct_map(MAP_ROOM, 0, 0);
    if (ct_down(0, CT_A)) {
        return;
    }
    ct_darkness(CT_BLACK, 0.8F);
    CT_EACH(person, (CtBody, body)) {
        ct_smooth_entity(person);
        ct_light(body->x, body->y, 48, 1);
    }
}
