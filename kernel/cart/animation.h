// kernel/cart/animation.h: the named animations that follow a sprite's frames, read in place. Each
// is a list of frames with their durations. Which frame shows depends only on the time since it
// began, so playing one needs no other state.
#ifndef KERNEL_CART_ANIMATION_H
#define KERNEL_CART_ANIMATION_H

#include "kernel/base/base.h"

enum {
    SPRITE_AT_ANIMATIONS = 12,
    SPRITE_MAX_ANIMATIONS = 1024,
    ANIMATION_ROW_BYTES = 20,
    ANIMATION_STEP_BYTES = 8
};

typedef struct {
    Bytes name; // Empty for the one that plays the whole sprite.
    Bytes steps;
    uint32_t plays; // Zero: for ever.
} Animation;

// `sprite` is the whole asset, and its frames end at `frames_end`.
bool animations_are_valid(Bytes sprite, uint64_t frames_end);

uint32_t animation_count(Bytes sprite);
Animation animation_at(Bytes sprite, uint32_t index);

// The frame may be one that the sprite lacks, and then wraps as any does.
int32_t animation_frame(const Animation *animation, uint64_t time_ms, bool *finished);

#endif
