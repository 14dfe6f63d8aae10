// A game with no scene of its own, under a menu, an overlay and a plain pause.
#include <cartty/tween.h>

#include "check.h"

static CtEntity hero, hat, spawned, of_overlay;

static void resume(void) {
    ct_pause_world(false);
}

static void spawn(void) {
    spawned = ct_create();
}

static void overlay_enter(void) {
    of_overlay = ct_create();
    CtEntity kept = ct_create();
    ct_set_parent(hat = ct_create(), kept);
    ct_keep(kept);
}

CT_SCENE(menu);
CT_SCENE(overlay, .enter = overlay_enter, .is_overlay = true);

static void tween_many(void) {
    for (int i = 0; i < 2500; i++) {
        ct_tween(&ct_body(ct_spawn(0, 0))->x, 9, 1, CT_EASE_LINEAR);
    }
}

void cart_tick(void) {
    float x = ct_body(hero)->x;
    switch (ct_ticks()) {
    case 0: ct_camera_follow(hero = ct_spawn(0, 0, .vx = 60), 0), ct_scene_push(&menu); break;
    case 3: ct_assert(x == 1), ct_scene_pop(); break;
    case 5:
        ct_assert(x == 2 && ct_camera_position().x == -78);
        ct_after(2.0F / 60, resume);
        ct_pause_world(true);
        break;
    case 8: ct_assert(x == 3), ct_after(2.0F / 60, spawn), ct_scene_push(&overlay); break;
    case 10: ct_assert(x == 5), ct_scene_push(&menu); break;
    case 12: ct_assert(x == 6), ct_scene_pop(); break;
    case 14: ct_assert(x == 7), ct_scene_pop(); break;
    case 15:
        ct_assert(ct_alive(spawned) && ct_alive(hat) && !ct_alive(of_overlay)), tween_many(),
            done();
    }
}
