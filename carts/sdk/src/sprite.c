#include <cartty.h>
#include <string.h>

CT_DESCRIBE_(CtSprite, (CtAsset, asset), (int, frame), (float, depth), (uint32_t, age),
             (int16_t, x), (int16_t, y), (uint16_t, animation), (uint8_t, layer), (bool, flip_x),
             (bool, flip_y), (bool, hidden), (bool, by_y), (bool, finished));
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
