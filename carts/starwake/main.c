// Starwake: a shooter for one or two. This file has what goes on in every scene.
#include "game.h"

void cart_init(void) {
    ct_bounds(0, TOP, WIDTH, HEIGHT - TOP);
    for (int layer = LAYER_SHOTS; layer < LAYER_HUD; layer++) {
        ct_camera_parallax(layer, 1); // So that all but the scenery and the HUD shakes.
    }
    ct_scene_go(&title);
}

void cart_tick(void) {
    if (!game.has_joined[1] && (ct_pressed(1, CT_START) || ct_pressed(1, CT_A))) {
        game.has_joined[1] = true;
        ct_play(SND_POWER);
    }
    backdrop_tick();
}

void cart_draw(void) {
    effects_draw();
}
