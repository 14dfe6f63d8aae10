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
// A step is about as long as a real tap, but at a high tick rate that would go too far.
#define STEP_NS MS(150)
enum { MOST_STEP_TICKS = 10 };
// An action that comes later than this was chosen after seeing the step end.
#define RUN_UP_NS MS(350)
// Two directions this close were struck together.
#define CHORD_NS MS(70)
#define LATCHED INT64_MAX

void holds_configure(Holds *holds, const Settings *settings) {
    holds->action_hold_ns = MS(settings->hold_ms);
    holds->steering = (Steering)settings->steering;
    holds->step_ns = min_i64(STEP_NS, MOST_STEP_TICKS * NS_PER_SECOND / settings->tick_rate);
}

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

// Puts a key that was let go of back down, with no second press.
static void keep_down(Holds *holds, int key, int64_t until_ns) {
    if (!holds->queue->keys[key]) {
        input_resume_key(holds->queue, key, true);
    }
    hold_until(holds, key, until_ns);
}

static bool is_latched(const Holds *holds, int player) {
    bool has_one = false;
    for (int button = CT_LEFT; button <= CT_DOWN; button++) {
        has_one |= holds->held[CONTROL(player, button)].until_ns == LATCHED;
    }
    return has_one;
}

static bool steer_one_player(int control, int other) {
    return is_direction(control) && is_direction(other) &&
           control_player(control) == control_player(other);
}

// Whether `control` makes a diagonal with the direction that was struck a moment before.
static bool joins_last_stroke(const Holds *holds, int control, int64_t now_ns) {
    int last = control_of(holds, holds->key);
    return (holds->steering == STEERING_STEP || holds->steering == STEERING_LATCH) &&
           steer_one_player(control, last) && (control ^ last) > 1 && !holds->repeated_ns &&
           now_ns - holds->stroke_ns <= CHORD_NS;
}

// A step that has ended may be a held key's pause, and after an action no repeat will come to say
// so. It runs on, as a direction that is still down does.
static void resume_step(Holds *holds, int64_t now_ns) {
    if (holds->steering == STEERING_STEP && is_direction(control_of(holds, holds->key)) &&
        !holds->repeated_ns && now_ns - holds->stroke_ns < min_i64(pause_ns(holds), RUN_UP_NS)) {
        keep_down(holds, holds->key, now_ns + RUN_ON_NS);
        if (holds->partner) {
            keep_down(holds, holds->partner, now_ns + RUN_ON_NS);
        }
    }
}

// A key that stands for no button may be anybody's action.
static bool is_action_for(int control, int direction) {
    return control < 0 ||
           (!is_direction(control) && control_player(control) == control_player(direction));
}

// A stroke of a new key. Directions that it silences are stopped, or else trusted to be still down.
static void interrupt_directions(Holds *holds, int control, int partner, int64_t now_ns) {
    if (is_action_for(control, control_of(holds, holds->key))) {
        resume_step(holds, now_ns);
    }
    for (int other = 0; other < INPUT_CONTROLS; other++) {
        int key = holds->held[other].key;
        if (other == control || !is_direction(other) || !holds->held[other].until_ns ||
            key == partner) {
            continue;
        }
        bool steers = steer_one_player(control, other);
        bool stops = holds->steering != STEERING_GLIDE || control_button(control) == CT_DOWN ||
                     other == (control ^ 1);
        bool runs_on = holds->steering == STEERING_GLIDE ? !steers : is_action_for(control, other);
        if (holds->steering == STEERING_TAPS || (steers && stops)) {
            let_go(holds, other);
        } else if (runs_on || (key == holds->key && holds->repeated_ns)) {
            hold_until(holds, key, now_ns + RUN_ON_NS);
        }
    }
}

// Down is also the brake for a latched direction, and then is only a step.
static bool brakes(const Holds *holds, int control) {
    return is_direction(control) && control_button(control) == CT_DOWN &&
           is_latched(holds, control_player(control));
}

static int64_t end_of_tap(const Holds *holds, int control, int64_t stroke_ns) {
    if (!is_direction(control)) {
        return stroke_ns + (holds->steering == STEERING_TAPS ? 0 : holds->action_hold_ns);
    }
    switch (holds->steering) {
    case STEERING_GLIDE: return stroke_ns + pause_ns(holds);
    case STEERING_STEP: // It does not cut short a jump.
        return max_i64(stroke_ns + holds->step_ns, holds->held[control].until_ns);
    case STEERING_LATCH:
        return !holds->partner && brakes(holds, control) ? stroke_ns + holds->step_ns : LATCHED;
    default: return stroke_ns;
    }
}

static void tap(Holds *holds, int key, int64_t until_ns) {
    let_go(holds, control_of(holds, key));
    input_key(holds->queue, key, true);
    hold_until(holds, key, until_ns);
}

static void tap_again(Holds *holds, int64_t stroke_ns) {
    holds->partner = 0;
    tap(holds, holds->key, end_of_tap(holds, control_of(holds, holds->key), stroke_ns));
}

static void repeat(Holds *holds, int key, int64_t now_ns) {
    int control = control_of(holds, key);
    input_repeat_key(holds->queue, key);
    // Now that repeats flow, their end shows at once that the key is up.
    int64_t until_ns = now_ns + 2 * interval_ns(holds) + JITTER_NS;
    if (holds->held[control].until_ns != LATCHED) {
        holds->held[control].until_ns = 0;
    }
    hold_until(holds, key, until_ns);
    if (holds->partner) {
        keep_down(holds, holds->partner, until_ns);
    }
    holds->repeated_ns = now_ns;
}

static void decide_tap(Holds *holds) {
    if (holds->undecided_ns) {
        holds->undecided_ns = 0;
        tap_again(holds, holds->stroke_ns);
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
            if (holds->steering == STEERING_STEP && is_direction(control_of(holds, key))) {
                keep_down(holds, key, now_ns); // Either way it moves, so it need not wait.
            }
        } else {
            tap_again(holds, now_ns);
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

static void stroke_anew(Holds *holds, int key, int control, int64_t now_ns) {
    decide_tap(holds);
    int partner = joins_last_stroke(holds, control, now_ns) ? holds->key : 0;
    bool is_brake = !partner && brakes(holds, control);
    interrupt_directions(holds, control, partner, now_ns);
    holds->partner = partner;
    holds->gap_ns = holds->repeated_ns = 0;
    if (control >= 0) {
        tap(holds, key, is_brake ? now_ns + holds->step_ns : end_of_tap(holds, control, now_ns));
    } else {
        input_key(holds->queue, key, true);
        input_key(holds->queue, key, false);
    }
}

void holds_stroke(Holds *holds, int key, int64_t now_ns) {
    holds_expire(holds, now_ns);
    let_go_of_shortcut(holds);
    if (key == CT_KEY_ESCAPE) { // Nothing runs on, or stays latched, through the menu.
        holds_release_all(holds);
    }
    int control = holds->queue->text_input ? -1 : control_of(holds, key);
    if (control < 0 || key != holds->key) {
        stroke_anew(holds, key, control, now_ns);
    } else {
        if (!is_direction(control)) {
            interrupt_directions(holds, control, 0, now_ns);
        }
        stroke_again(holds, key, now_ns);
    }
    holds->key = control >= 0 ? key : 0;
    holds->stroke_ns = now_ns;
}

void holds_hand_over(Holds *holds, int key) {
    decide_tap(holds);
    if (control_of(holds, key) >= 0) {
        holds->held[control_of(holds, key)].until_ns = 0;
    }
    holds_release_all(holds);
}

// Even to a game that wants long glides, a tap that came and went unseen was a short one.
void holds_take_over(Holds *holds, int key, int64_t stroke_ns) {
    holds_release_all(holds);
    if (control_of(holds, key) < 0) {
        input_key(holds->queue, key, false);
        return;
    }
    hold_until(holds, key, stroke_ns + holds->step_ns);
    holds->key = key;
    holds->stroke_ns = stroke_ns;
    holds->gap_ns = holds->repeated_ns = 0;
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
    holds->key = holds->partner = 0;
    for (int control = 0; control < INPUT_CONTROLS; control++) {
        let_go(holds, control);
    }
}
