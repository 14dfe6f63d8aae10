// Lamplighter: cross the town at dusk, and light its lamps, so that the boats can find their way.
// level.c is the place to start reading, and light.c has the trick behind the look.
#include "game.h"
#include "light.h"
#include "progress.h"
#include "sky.h"

CT_CONTEXT(controls, {&run, CT_FROM_DIRECTIONS}, {&jump, CT_FROM_BUTTON(CT_A)},
           {&jump, CT_FROM_KEY(' ')}, {&swing, CT_FROM_BUTTON(CT_B)},
           {&confirm, CT_FROM_BUTTON(CT_A)}, {&confirm, CT_FROM_BUTTON(CT_START)},
           {&confirm, CT_FROM_KEY(' ')});

void cart_init(void) {
    ct_camera_parallax(LAYER_SKY, 0);
    ct_camera_parallax(LAYER_FAR, FAR_SPEED);
    ct_camera_parallax(LAYER_NEAR, NEAR_SPEED);
    ct_camera_parallax(LAYER_SCENERY, 1);
    ct_camera_parallax(LAYER_PLAY, 1);
    ct_camera_parallax(LAYER_FRONT, 1);
    ct_context_push(&controls);
    light_init();
    progress_load();
    ct_scene_go(&title);
}

void cart_tick(void) {}
