#include <string.h>

#include "../core/kit.h"

CT_DESCRIBE_(CtSprite, (CtAsset, asset), (int, frame), (float, depth), (uint32_t, age),
             (int16_t, x), (int16_t, y), (uint16_t, animation), (uint8_t, layer), (bool, flip_x),
             (bool, flip_y), (bool, hidden), (bool, by_y), (bool, finished),
             (uint16_t, flash_ticks), (uint8_t, flash_colour));
CT_DEFINE_KIND_(CtSprite, INT32_MAX, "");

void ct_animate(CtEntity entity, const char *name) {
    CtSprite *sprite = ct_get(entity, CtSprite);
    int animation = name ? ct_find_animation(sprite->asset, name, strlen(name)) : 0;
    if (animation != sprite->animation) {
        sprite->animation = (uint16_t)animation;
        sprite->frame = animation ? ct_animation_frame(sprite->asset, animation, 0) : sprite->frame;
        sprite->age = 0;
        sprite->finished = false;
    }
}

void ct_flash(CtEntity entity, int colour, float seconds) {
    CtSprite *sprite = ct_get(entity, CtSprite);
    uint32_t ticks = ticks_in(seconds);
    sprite->flash_ticks = ticks < UINT16_MAX ? (uint16_t)(ticks + 1) : UINT16_MAX;
    sprite->flash_colour = (uint8_t)colour;
}
