// cartty/tween.h: numbers that change smoothly by themselves.
#ifndef CARTTY_TWEEN_H
#define CARTTY_TWEEN_H

#include <cartty.h>

// An easing is a curve combined with the end at which it applies, such as CT_EASE_BACK |
// CT_EASE_OUT. A curve by itself eases in.
enum {
    CT_EASE_LINEAR,
    CT_EASE_QUAD,
    CT_EASE_CUBIC,
    CT_EASE_SINE,
    CT_EASE_EXPO,
    CT_EASE_BACK,
    CT_EASE_ELASTIC,
    CT_EASE_BOUNCE,
    CT_EASE_IN = 16,
    CT_EASE_OUT = 32,
    CT_EASE_IN_OUT = CT_EASE_IN | CT_EASE_OUT,
};

// Applies an easing to `fraction`. The result is exactly 0 at 0 and exactly 1 at 1.
float ct_ease(int easing, float fraction);

// Animates a float from its current value to `to`, and replaces any tween that it already has. The
// float may be a static variable or a field of a component, as in ct_tween(&ct_body(door)->y, ...).
// In that case the tween ends when the component is removed.
CtTimer ct_tween(float *value, float to, float seconds, int easing);

#endif
