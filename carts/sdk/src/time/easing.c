#include <cartty/tween.h>
#include <math.h>

// Three hops, each twice as long and four times as high as the last, then half of a fourth.
static float bounce_in(float t) {
    float start = 0;
    float length = 1.0F / 11;
    for (int hop = 0; hop < 3 && t > start + length; hop++) {
        start += length;
        length *= 2;
    }
    float from_top = (t - start) / length * 2 - 1;
    float height = length * 11 / 8;
    return height * height * (1 - from_top * from_top);
}

static float ease_in(int curve, float t) {
    switch (curve) {
    case CT_EASE_QUAD: return t * t;
    case CT_EASE_CUBIC: return t * t * t;
    case CT_EASE_SINE: return 1 - cosf(t * CT_PI / 2);
    case CT_EASE_EXPO: return (exp2f(10 * t) - 1) / 1023;
    case CT_EASE_BACK: return t * t * (2.7F * t - 1.7F);
    case CT_EASE_ELASTIC: return ease_in(CT_EASE_EXPO, t) * cosf((1 - t) * 6.5F * CT_PI);
    case CT_EASE_BOUNCE: return bounce_in(t);
    default: return t;
    }
}

float ct_ease(int easing, float fraction) {
    int curve = easing & ~CT_EASE_IN_OUT;
    if (!(fraction > 0 && fraction < 1)) {
        return fraction >= 1 ? 1 : 0;
    }
    if ((easing & CT_EASE_IN_OUT) == CT_EASE_IN_OUT) {
        return fraction < 0.5F ? ease_in(curve, 2 * fraction) / 2
                               : 1 - ease_in(curve, 2 - 2 * fraction) / 2;
    }
    return easing & CT_EASE_OUT ? 1 - ease_in(curve, 1 - fraction) : ease_in(curve, fraction);
}
