// A scene's clock, its own systems, a fade between two, and a flash. A tick is 0.1 s.
#include <cartty/systems.h>

#include "check.h"

static void first_tick(void) {
    ct_assert(ct_scene_ticks() == ct_ticks());
}

static void pause_tick(void) {
    ct_assert(ct_scene_ticks() == ct_ticks() - 6);
}

CT_SCENE(first, .tick = first_tick);
CT_SCENE(second);
CT_SCENE(paused, .tick = pause_tick);

CT_SYSTEM(of_first, .scene = &first) {
    note("1");
}

CT_SYSTEM(of_second, .scene = &second) {
    note("2");
}

CT_SYSTEM(restless, .scene = &second, .while_paused = true) {
    note("r");
}

static CtEntity lamp;

void cart_init(void) {
    ct_scene_go(&first);
    ct_add(lamp = ct_spawn(0, 0), CtSprite, .asset = SPR_DOT);
    ct_assert(ct_lerp_rgb(0xFF0010, 0x00FF20, 0.25F) == 0xBF4014);
}

void cart_tick(void) {
    switch (ct_ticks()) {
    case 0: ct_flash(lamp, CT_RED, 0.2F); break;
    case 1: ct_scene_fade(&second, CT_BLACK, 0.6F); break;
    case 2: ct_scene_fade(&paused, CT_BLACK, 0.2F); break;
    case 4: ct_assert(ct_scene() == &second && ct_scene_ticks() == 0); break;
    case 5: ct_scene_push(&paused); break;
    case 7: ct_scene_pop(); break;
    case 8: EXPECT_TRAIL("1 1 1 1 2 r 2 r r r"), ct_assert(ct_scene_ticks() == 2), done();
    }
}

void cart_draw(void) {
    ct_assert((ct_get(lamp, CtSprite)->flash_ticks > 0) == (ct_ticks() < 2));
}
