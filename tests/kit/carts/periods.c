// Whatever counts seconds is within half a tick of the true time, however often it has repeated.
// The test gives it the tick rate, and holds A from the first tick.
#include <cartty/actions.h>
#include <cartty/systems.h>
#include <cartty/tween.h>

#include "check.h"

#define BEAT (60.0F / 140)

enum { SECONDS = 60, KINDS = 4 };

static const float PERIODS[KINDS] = {0.125F, 0.04F, BEAT, 0.001F};

CT_COMPONENT(Clock, (float, period), (int, calls));
CT_ACTION(fire, CT_BUTTON_ACTION);
CT_CONTEXT(playing, {&fire, CT_FROM_BUTTON(CT_A)});

static CtEntity clocks[KINDS], mayfly;
static int runs, action_repeats, button_repeats;
static float tweened;

// Nothing comes twice in a tick.
static double ticks_of(float period) {
    return fmax((double)period * ct_tick_rate(), 1);
}

static bool is_on_time(double tick, double due) {
    return fabs(tick - due) <= 0.501;
}

// Timers of cart_init count the first tick.
static void ring(CtEntity entity) {
    Clock *clock = ct_get(entity, Clock);
    ct_assert(is_on_time(ct_ticks() + 1, ++clock->calls * ticks_of(clock->period)));
}

CT_SYSTEM(run, .every = BEAT) {
    ct_assert(is_on_time(ct_ticks(), runs++ * ticks_of(BEAT)));
}

void cart_init(void) {
    ct_context_push(&playing);
    for (int i = 0; i < KINDS; i++) {
        ct_add(clocks[i] = ct_create(), Clock, .period = PERIODS[i]);
        ct_entity_every(clocks[i], PERIODS[i], ring);
    }
    ct_add(mayfly = ct_create(), CtLifetime, .seconds = 7 * BEAT);
    ct_tween(&tweened, 1, 7 * BEAT, CT_EASE_LINEAR);
}

static void check_held_button(int tick, int rate) {
    if (ct_action_repeats(0, &fire, 1, 0.125F) && tick > 0) {
        ct_assert(is_on_time(tick - rate, action_repeats++ * ticks_of(0.125F)));
    }
    if (ct_repeated(0, CT_A) && tick > 0) {
        ct_assert(is_on_time(tick, 0.35 * rate + button_repeats++ * ticks_of(0.1F)));
    }
}

void cart_draw(void) {
    int tick = (int)ct_ticks();
    int rate = ct_tick_rate();
    ct_assert(ct_alive(mayfly) == (tick + 1 < 3 * rate) && (tweened < 1) == ct_alive(mayfly));
    check_held_button(tick, rate);
    if (tick == SECONDS * rate - 1) {
        for (int i = 0; i < KINDS; i++) {
            ct_assert(ct_get(clocks[i], Clock)->calls ==
                      lround(SECONDS * rate / ticks_of(PERIODS[i])));
        }
        ct_assert(runs == 140 && action_repeats == (SECONDS - 1) * 8);
        ct_assert(button_repeats == 596 || button_repeats == 597);
        done();
    }
}

void cart_tick(void) {}
