// term/input/holds.h: infers how long keys are held, on a terminal that reports no releases.
//
// There a held key is one stroke, a pause of some hundred milliseconds, then quick repeats; and any
// other key ends those for good. docs/terminal.md describes the result from the player's side.
#ifndef TERM_INPUT_HOLDS_H
#define TERM_INPUT_HOLDS_H

#include "kernel/cart/cart.h"
#include "kernel/input/input.h"

typedef struct {
    InputQueue *queue;
    int64_t action_hold_ns;
    Steering steering;
    int64_t step_ns; // How long a tap of a direction lasts, where it is a step.

    int64_t delay_ns; // The pause, once it has been seen; else zero.
    int64_t interval_ns;
    struct {
        int key;
        int64_t until_ns; // Zero when up, and INT64_MAX when latched.
    } held[INPUT_CONTROLS];

    // The latest stroke, whose key is the only one that can repeat.
    int key;
    int64_t stroke_ns;
    int partner;          // A direction that was struck together with it; else zero.
    int64_t gap_ns;       // Before it, if it was of the same key.
    int64_t repeated_ns;  // When that key last certainly repeated; else zero.
    int64_t first_gap_ns; // The pause before the repeats that are coming now,
    int steady;           // and how many of them in a row came evenly.
    int64_t undecided_ns; // While not zero: it was a tap, unless another stroke comes by then.

    Shortcut shortcut; // The one that is down.
    int64_t shortcut_until_ns;
} Holds;

// Sets all that a cart decides.
void holds_configure(Holds *holds, const Settings *settings);

void holds_stroke(Holds *holds, int key, int64_t now_ns);
void holds_shortcut(Holds *holds, Shortcut shortcut, int64_t now_ns);
void holds_expire(Holds *holds, int64_t now_ns);
void holds_release_all(Holds *holds);

// For releases.h. The first lets go of every key but this, and leaves it as it is. The second takes
// a key that has been pressed, and times it as a tap.
void holds_hand_over(Holds *holds, int key);
void holds_take_over(Holds *holds, int key, int64_t stroke_ns);

#endif
