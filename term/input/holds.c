#include "term/input/holds.h"

#define MS(count) ((count)*NS_PER_MS)

// Keyboards wait from 200 to 660 ms before they repeat, and then repeat faster than anyone taps.
#define SHORTEST_DELAY_NS MS(190)
#define LONGEST_DELAY_NS MS(700)
#define SLOWEST_REPEAT_NS MS(95)
#define USUAL_REPEAT_NS MS(40)
#define JITTER_NS MS(40)
// Strokes closer than this were sent by a program, or held up together on the way.
#define BUNCHED_NS MS(8)
// How long a direction runs on after another key has silenced its repeats: a jump, and a little
// more.
#define RUN_ON_NS MS(1100)

static int control_of(const Holds *holds, int key) {
    return bindings_control(input_bindings(holds->queue), key);
}

static bool is_direction(int control) {
    return control >= 0 && control_button(control) <= CT_DOWN;
}

static void let_go(Holds *holds, int control) {
    if (holds->held[control].until_ns) {
        holds->held[control].until_ns = 0;
        input_key(holds->queue, holds->held[control].key, false);
        input_resume_key(holds->queue, holds->held[control].key, false);
    }
}

static int64_t pause_ns(const Holds *holds) {
    return holds->delay_ns ? holds->delay_ns + JITTER_NS : LONGEST_DELAY_NS;
}

static int64_t interval_ns(const Holds *holds) {
    return holds->interval_ns ? holds->interval_ns : USUAL_REPEAT_NS;
}

static void hold_until(Holds *holds, int key, int64_t until_ns) {
    int control = control_of(holds, key);
    holds->held[control].key = key;
    holds->held[control].until_ns = max_i64(holds->held[control].until_ns, until_ns);
}

// A stroke of a new key. Directions that it silences are stopped, or else trusted to be still down.
static void interrupt_directions(Holds *holds, int control, int64_t now_ns) {
    for (int other = 0; other < INPUT_CONTROLS; other++) {
        if (other == control || !is_direction(other) || !holds->held[other].until_ns) {
            continue;
        }
        bool was_repeating = holds->held[other].key == holds->key && holds->repeated_ns;
        bool steers = is_direction(control) && control_player(control) == control_player(other);
        if (holds->taps ||
            (steers && (control_button(control) == CT_DOWN || other == (control ^ 1)))) {
            let_go(holds, other);
        } else if (!steers || was_repeating) {
            hold_until(holds, holds->held[other].key, now_ns + RUN_ON_NS);
        }
    }
}

static void tap(Holds *holds, int key, int64_t stroke_ns) {
    int control = control_of(holds, key);
    let_go(holds, control);
    input_key(holds->queue, key, true);
    int64_t length_ns = holds->taps             ? 0
                        : is_direction(control) ? pause_ns(holds)
                                                : holds->action_hold_ns;
    hold_until(holds, key, stroke_ns + length_ns);
}

static void repeat(Holds *holds, int key, int64_t now_ns) {
    int control = control_of(holds, key);
    if (holds->queue->keys[key]) {
        input_key(holds->queue, key, true);
    } else {
        input_resume_key(holds->queue, key, true);
    }
    // Now that repeats flow, their end shows at once that the key is up.
    holds->held[control].until_ns = 0;
    hold_until(holds, key, now_ns + 2 * interval_ns(holds) + JITTER_NS);
    holds->repeated_ns = now_ns;
}

static void decide_tap(Holds *holds) {
    if (holds->undecided_ns) {
        holds->undecided_ns = 0;
        tap(holds, holds->key, holds->stroke_ns);
    }
}

static bool is_repeat(const Holds *holds, int64_t gap_ns, int64_t now_ns) {
    if (holds->repeated_ns && gap_ns <= 2 * interval_ns(holds) + JITTER_NS) {
        return true;
    }
    if (gap_ns < BUNCHED_NS) {
        return holds->undecided_ns ||
               (holds->repeated_ns && now_ns - holds->repeated_ns < LONGEST_DELAY_NS);
    }
    // A slow repeat is as quick as a fast finger. Only the pause before it tells them apart.
    bool may_be_slow = !holds->interval_ns && holds->gap_ns >= SHORTEST_DELAY_NS;
    return gap_ns <= (may_be_slow ? SLOWEST_REPEAT_NS
                                  : max_i64(interval_ns(holds), USUAL_REPEAT_NS) + JITTER_NS / 2);
}

// Only from a steady run of repeats, which no tapping can imitate.
static void learn(Holds *holds, int64_t gap_ns) {
    enum { STEADY_REPEATS = 4 };
    if (!holds->repeated_ns) {
        holds->first_gap_ns = holds->gap_ns;
        holds->steady = 0;
    }
    bool is_even = holds->steady == 0 ||
                   (gap_ns - holds->gap_ns < BUNCHED_NS && holds->gap_ns - gap_ns < BUNCHED_NS);
    holds->steady =
        is_even && gap_ns >= BUNCHED_NS && gap_ns <= SLOWEST_REPEAT_NS ? holds->steady + 1 : 0;
    if (holds->steady == STEADY_REPEATS) {
        holds->interval_ns = gap_ns;
        if (holds->first_gap_ns >= SHORTEST_DELAY_NS && holds->first_gap_ns <= LONGEST_DELAY_NS) {
            holds->delay_ns = holds->first_gap_ns;
        }
    }
}

static bool may_be_first_repeat(const Holds *holds, int64_t gap_ns) {
    int64_t least_ns = holds->delay_ns ? holds->delay_ns - JITTER_NS : SHORTEST_DELAY_NS;
    return gap_ns >= least_ns && gap_ns <= pause_ns(holds);
}

static void stroke_again(Holds *holds, int key, int64_t now_ns) {
    int64_t gap_ns = now_ns - holds->stroke_ns;
    if (is_repeat(holds, gap_ns, now_ns)) {
        holds->undecided_ns = 0;
        learn(holds, gap_ns);
        repeat(holds, key, now_ns);
    } else {
        decide_tap(holds);
        // Only the stroke after this one can tell a second tap from the first repeat.
        if (may_be_first_repeat(holds, gap_ns) && !holds->repeated_ns) {
            holds->undecided_ns = now_ns + interval_ns(holds) + JITTER_NS / 2;
        } else {
            tap(holds, key, now_ns);
        }
        holds->repeated_ns = gap_ns < SHORTEST_DELAY_NS ? holds->repeated_ns : 0;
    }
    holds->gap_ns = gap_ns;
}

static void let_go_of_shortcut(Holds *holds) {
    shortcuts_key(&holds->queue->shortcuts, holds->shortcut, false);
    holds->shortcut = SHORTCUT_NONE;
}

// Only rewinding is held through the pause. The others must answer to quick taps.
void holds_shortcut(Holds *holds, Shortcut shortcut, int64_t now_ns) {
    holds_expire(holds, now_ns);
    bool repeats = shortcut == holds->shortcut && shortcut == SHORTCUT_REWIND;
    if (!repeats) {
        let_go_of_shortcut(holds);
    }
    shortcuts_key(&holds->queue->shortcuts, shortcut, true);
    holds->shortcut = shortcut;
    holds->shortcut_until_ns =
        now_ns + (repeats ? 2 * interval_ns(holds) + JITTER_NS : pause_ns(holds));
}

void holds_stroke(Holds *holds, int key, int64_t now_ns) {
    holds_expire(holds, now_ns);
    let_go_of_shortcut(holds);
    int control = holds->queue->text_input ? -1 : control_of(holds, key);
    if (key != holds->key || control < 0) {
        decide_tap(holds);
    }
    if (!is_direction(control) || key != holds->key) {
        interrupt_directions(holds, control, now_ns);
    }
    if (control >= 0 && key == holds->key) {
        stroke_again(holds, key, now_ns);
    } else {
        holds->gap_ns = holds->repeated_ns = 0;
        if (control >= 0) {
            tap(holds, key, now_ns);
        } else {
            input_key(holds->queue, key, true);
            input_key(holds->queue, key, false);
        }
    }
    holds->key = control >= 0 ? key : 0;
    holds->stroke_ns = now_ns;
}

void holds_expire(Holds *holds, int64_t now_ns) {
    if (holds->shortcut && now_ns >= holds->shortcut_until_ns) {
        let_go_of_shortcut(holds);
    }
    if (now_ns >= holds->undecided_ns) {
        decide_tap(holds);
    }
    for (int control = 0; control < INPUT_CONTROLS; control++) {
        bool is_undecided = holds->undecided_ns && holds->held[control].key == holds->key;
        if ((now_ns >= holds->held[control].until_ns && !is_undecided) ||
            holds->queue->text_input) {
            let_go(holds, control);
        }
    }
}

void holds_release_all(Holds *holds) {
    let_go_of_shortcut(holds);
    holds->undecided_ns = 0;
    holds->key = 0;
    for (int control = 0; control < INPUT_CONTROLS; control++) {
        let_go(holds, control);
    }
}
