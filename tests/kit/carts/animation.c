#include "check.h"

static CtEntity entity;

void cart_init(void) {
    ct_add(entity = ct_spawn(0, 0), CtSprite, .asset = SPR_DOT);
    ct_animate(entity, "fly");
    ct_assert(ct_animation_frame(SPR_DOT, ct_find_animation(SPR_DOT, "walk", 4), 7) == 2);
}

void cart_tick(void) {
    uint32_t tick = ct_ticks();
    ct_animate(entity, tick < 7 ? "walk" : tick < 12 ? "fall" : tick < 21 ? "" : NULL);
}

void cart_draw(void) {
    const CtSprite *sprite = ct_get(entity, CtSprite);
    ct_assert(sprite->frame == "1122311"
                               "32111"
                               "001122330"
                               "00"[ct_ticks()] -
                                   '0');
    ct_assert(sprite->finished == (ct_ticks() == 10 || ct_ticks() == 11));
    if (ct_ticks() == 22) {
        done();
    }
}
