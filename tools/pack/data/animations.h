// tools/pack/data/animations.h: a sprite's named animations, each a list of frames with their
// times. They come from a .sprite, from Aseprite's tags or from cart.ini, which overrides the
// others, and are stored after the sprite's pixels.
#ifndef TOOLS_PACK_DATA_ANIMATIONS_H
#define TOOLS_PACK_DATA_ANIMATIONS_H

#include "tools/pack/base/text_file.h"

// The steps are those of all a sprite's animations together.
enum { ANIMATION_MAX_STEPS = 65536, ANIMATION_MAX_STEP_MS = 65535 };

typedef struct {
    uint32_t frame;
    uint32_t ms; // At least 1.
} AnimationStep;

typedef struct {
    const char *name; // "" for the one that ct_animate plays when given no name.
    Where where;
    LIST(AnimationStep) steps; // At least one.
    uint32_t plays;            // Zero: for ever.
} PackedAnimation;

typedef LIST(PackedAnimation) Animations;

// Adds one from words such as `0 1 4-6 80ms once`. Reports what is wrong.
bool animations_parse(Animations *animations, Where where, Bytes name, Bytes words);

// Reports a name that is taken, and too many animations or steps.
bool animations_add(Animations *animations, PackedAnimation animation);

// NULL when there is none.
PackedAnimation *animations_find(const Animations *animations, Bytes name);

// Adds the others, each in place of one that has its name.
void animations_override(Animations *animations, const Animations *others);

// Reports frames that a sprite of `frames` lacks.
bool animations_check(const Animations *animations, int frames);

// Appends them to a sprite's bytes, and counts them in its header.
void animations_store(const Animations *animations, Buffer *sprite);

#endif
