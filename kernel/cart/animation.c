#include "kernel/cart/animation.h"

uint32_t animation_count(Bytes sprite) {
    return get_u32(sprite.data + SPRITE_AT_ANIMATIONS);
}

// The rows end the asset, so they are found without working out the size of the frames.
static const uint8_t *row_at(Bytes sprite, uint32_t index) {
    return sprite.data + sprite.size -
           (size_t)(animation_count(sprite) - index) * ANIMATION_ROW_BYTES;
}

Animation animation_at(Bytes sprite, uint32_t index) {
    const uint8_t *row = row_at(sprite, index);
    return (Animation){{sprite.data + get_u32(row), get_u32(row + 4)},
                       {sprite.data + get_u32(row + 8), get_u32(row + 12)},
                       get_u32(row + 16)};
}

static uint32_t step_count(const Animation *animation) {
    return animation->steps.size / ANIMATION_STEP_BYTES;
}

static uint32_t step_end_ms(const Animation *animation, uint32_t step) {
    return get_u32(animation->steps.data + (size_t)step * ANIMATION_STEP_BYTES + 4);
}

bool animations_are_valid(Bytes sprite, uint64_t frames_end) {
    uint32_t count = animation_count(sprite);
    bool valid = count <= SPRITE_MAX_ANIMATIONS &&
                 range_fits(frames_end, (uint64_t)count * ANIMATION_ROW_BYTES, sprite.size);
    for (uint32_t i = 0; valid && i < count; i++) {
        const uint8_t *row = row_at(sprite, i);
        if (!range_fits(get_u32(row), get_u32(row + 4), sprite.size) ||
            !range_fits(get_u32(row + 8), get_u32(row + 12), sprite.size)) {
            return false;
        }
        Animation animation = animation_at(sprite, i);
        valid = step_count(&animation) > 0 && step_end_ms(&animation, step_count(&animation) - 1);
    }
    return valid;
}

int32_t animation_frame(const Animation *animation, uint64_t time_ms, bool *finished) {
    uint32_t high = step_count(animation) - 1;
    uint32_t length_ms = step_end_ms(animation, high);
    *finished = animation->plays && time_ms / length_ms >= animation->plays;
    uint32_t within_ms = (uint32_t)(time_ms % length_ms);
    uint32_t low = *finished ? high : 0;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (step_end_ms(animation, middle) > within_ms) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return get_i32(animation->steps.data + (size_t)low * ANIMATION_STEP_BYTES);
}
