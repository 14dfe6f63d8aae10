// The pool that timers and tweens share. A tween is a timer that also has work to do in each tick
// until it ends, so one handle serves for both.
#ifndef CARTTY_SRC_TIMER_H
#define CARTTY_SRC_TIMER_H

#include "../core/kit.h"

typedef struct Timer Timer;

struct Timer {
    CtTimer handle;
    void (*step)(Timer *timer); // Every tick that it runs. NULL once it has ended.
    uint32_t age, length;       // In ticks.
    CtEntity entity;
    int scope;

    // A call.
    void (*plain)(void);
    void (*with_entity)(CtEntity);
    bool repeats;

    // A tween. That of a component's field points at the field of the first item.
    float *value;
    int easing;

    union {
        struct {
            float seconds, owed; // Of a call that repeats.
        };
        struct {
            float from, to; // Of a tween.
        };
    };
};

// Those in use, oldest first. Ended ones stay until the next tick.
extern Timer *ct_timers;
extern int ct_timer_count;
extern int ct_timer_capacity;
extern uint32_t ct_timer_moves; // Changes when they change places.

// NULL when they are all in use.
Timer *ct_timer_start(CtEntity entity, float seconds, void (*step)(Timer *timer));

#endif
