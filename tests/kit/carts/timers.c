#include <cartty/tween.h>

#include "check.h"

NOTING(once)
NOTING(often)
NOTING(never)

static CtTimer repeating;
static CtEntity first, second, third;
static float value = 10;

static void poke(CtEntity entity) {
    note(entity == third ? "poke" : "wrong");
}

static void check_easing(void) {
    for (int curve = CT_EASE_LINEAR; curve <= CT_EASE_BOUNCE; curve++) {
        for (int easing = curve; easing <= (curve | CT_EASE_IN_OUT); easing += CT_EASE_IN) {
            ct_assert(ct_ease(easing, -1) == 0 && ct_ease(easing, 1) == 1 &&
                      ct_ease(easing, NAN) == 0);
            for (int i = 0; i < 1000; i++) {
                ct_assert(fabsf(ct_ease(easing, (float)(i + 1) / 1000) -
                                ct_ease(easing, (float)i / 1000)) < 0.03F);
            }
        }
    }
    ct_assert(ct_ease(CT_EASE_QUAD, 0.5F) == 0.25F &&
              ct_ease(CT_EASE_QUAD | CT_EASE_OUT, 0.5F) == 0.75F);
    ct_assert(ct_ease(CT_EASE_BACK | CT_EASE_OUT, 0.7F) > 1 &&
              ct_ease(CT_EASE_CUBIC | CT_EASE_IN_OUT, 0.25F) == 0.0625F);
}

static void start(void) {
    first = ct_spawn(0, 0), second = ct_spawn(0, 0), third = ct_spawn(0, 0);
    ct_after(0, once);
    repeating = ct_every(0.2F, often);
    ct_cancel(ct_after(0.1F, never));
    ct_entity_every(third, 0.1F, poke);
    ct_entity_after(first, 0.1F, ct_destroy);
    ct_tween(&value, 99, 9, CT_EASE_LINEAR);
    ct_tween(&value, 20, 0.4F, CT_EASE_LINEAR);
    ct_tween(&ct_body(second)->y, -8, 0.4F, CT_EASE_LINEAR);
    ct_tween(&ct_body(third)->y, 50, 0.4F, CT_EASE_LINEAR);
    float local = 0;
    ct_assert(!ct_tween(&local, 1, 1, 0) && !ct_tween(&ct_body(0)->x, 1, 1, 0) &&
              !ct_entity_after(0, 1, poke) && !ct_pending(0));
}

void cart_tick(void) {
    switch (ct_ticks()) {
    case 0: check_easing(), start(); break;
    case 1: EXPECT_TRAIL("once poke"), ct_assert(!ct_alive(first) && value == 12.5F); break;
    case 2: EXPECT_TRAIL("often poke"), ct_destroy(third); break;
    case 3: EXPECT_TRAIL(""), ct_assert(ct_body(second)->y == -6), third = ct_spawn(0, 0); break;
    case 4: EXPECT_TRAIL("often"), ct_assert(ct_pending(repeating)), ct_cancel(repeating); break;
    case 7:
        EXPECT_TRAIL("");
        ct_assert(value == 20 && ct_body(second)->y == -8 && ct_body(third)->y == 0);
        for (int i = 0; i < 4 + 64; i++) {
            ct_assert(repeating = ct_after(9, never));
        }
        ct_assert(!ct_after(9, never) && !ct_after(9, never));
        ct_cancel(repeating);
        ct_assert(ct_after(9, never));
        done();
    }
}
