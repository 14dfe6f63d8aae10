// cartty/tween.h: numbers that change smoothly by themselves.
#ifndef CARTTY_TWEEN_H
#define CARTTY_TWEEN_H

#include <cartty.h>

// A curve, and at which end it is gentle: CT_EASE_BACK | CT_EASE_OUT. Alone, a curve eases in.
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

// From exactly 0 to exactly 1, as `fraction` goes.
float ct_ease(int easing, float fraction);

// Takes a float from where it is to `to`, in place of any tween that it has. It may be static, or a
// field of a component, and then the tween ends with that: ct_tween(&ct_body(door)->y, ...).
CtTimer ct_tween(float *value, float to, float seconds, int easing);

#endif
