#include <cartty/actions.h>
#include <cartty/geometry.h>
#include <string.h>

#include "../core/kit.h"

NEEDS_PHASES;

enum { PLAYERS = 4, AXES = CT_RIGHT_TRIGGER + 1 };

#define USUAL_DEAD_ZONE 0.2F
#define HALF_WAY 0.5F

static const CtContext *contexts[CT_MAX_CONTEXTS];
static int context_count;
static CtAction *first_action;

KEEP(contexts, CT_FIELD_NEEDED_, 4);
KEEP_BYTES(context_count);

// What has no press of its own, in this tick and the last.
typedef struct {
    float axes[PLAYERS][AXES];
    CtVec mouse;
} Analogue;

static Analogue now, before;
static bool is_stirring[PLAYERS]; // Most pads are absent, and need not be read for each binding.

typedef struct {
    CtVec value;
    bool is_down, is_pressed;
    bool is_unbounded;
} Reading;

void ct_context_pop(const CtContext *context) {
    for (int i = context_count - 1; i >= 0; i--) {
        if (!context || contexts[i] == context) {
            memmove(&contexts[i], &contexts[i + 1], (--context_count - i) * sizeof *contexts);
            contexts[context_count] = NULL;
            return;
        }
    }
}

void ct_context_push(const CtContext *context) {
    if (!context) {
        return;
    }
    ct_context_pop(context);
    if (context_count == CT_MAX_CONTEXTS) {
        WARN_ONCE("16 contexts are stacked up, so another was not pushed. Pop one.");
        return;
    }
    contexts[context_count++] = context;
}

static void list_actions(const CtContext *context) {
    for (int i = 0; i < context->count; i++) {
        CtAction *action = context->bindings[i].action;
        if (!action->is_listed) {
            action->is_listed = true;
            action->next = first_action;
            first_action = action;
        }
    }
}

static Reading digital(bool is_down, bool is_pressed) {
    return (Reading){{is_down, 0}, is_down, is_pressed, false};
}

static CtVec stick_of(const Analogue *at, const CtBinding *binding, int player) {
    bool has_two = binding->source != CT_SOURCE_AXIS;
    if (binding->code < 0 || binding->code + has_two >= AXES) {
        return (CtVec){0, 0};
    }
    const float *axes = &at->axes[player][binding->code];
    return ct_vec_limit((CtVec){axes[0], has_two ? axes[1] : 0}, 1);
}

static Reading read_stick(const CtBinding *binding, int player) {
    CtVec value = stick_of(&now, binding, player);
    float length = ct_vec_length(value);
    float dead = binding->dead_zone == 0 ? USUAL_DEAD_ZONE : fmaxf(binding->dead_zone, 0);
    float threshold = fmaxf(dead, HALF_WAY);
    bool is_down = length > threshold;
    return (Reading){
        ct_vec_with_length(value, length > dead ? (length - dead) / (1 - dead) : 0), is_down,
        is_down && ct_vec_length(stick_of(&before, binding, player)) <= threshold, false};
}

static Reading read_directions(const CtBinding *binding, int player) {
    bool is_1d = binding->action->kind == CT_1D_ACTION;
    bool across = !is_1d || !binding->swizzle;
    bool along = !is_1d || binding->swizzle;
    Reading reading = read_stick(binding, player);
    if (reading.value.x == 0 && reading.value.y == 0) {
        reading.value = ct_vec_limit(
            (CtVec){(float)(across * ct_input_x(player)), (float)(along * ct_input_y(player))}, 1);
    }
    reading.is_down = reading.is_pressed = false;
    for (CtButton button = across ? CT_LEFT : CT_UP; button <= (along ? CT_DOWN : CT_RIGHT);
         button++) {
        reading.is_down |= ct_down(player, button);
        reading.is_pressed |= ct_pressed(player, button);
    }
    return reading;
}

static Reading movement(CtVec by) {
    bool moves = by.x != 0 || by.y != 0;
    return (Reading){by, moves, moves, true};
}

static Reading read_source(const CtBinding *binding, int player) {
    int code = binding->code;
    switch (binding->source) {
    case CT_SOURCE_BUTTON: return digital(ct_down(player, code), ct_pressed(player, code));
    case CT_SOURCE_AXIS:
    case CT_SOURCE_STICK: return read_stick(binding, player);
    case CT_SOURCE_DIRECTIONS: return read_directions(binding, player);
    case CT_SOURCE_KEY: return digital(ct_key_down(code), ct_key_pressed(code));
    case CT_SOURCE_MOUSE_BUTTON: return digital(ct_mouse_down(code), ct_mouse_pressed(code));
    case CT_SOURCE_MOUSE: return (Reading){.value = now.mouse, .is_unbounded = true};
    case CT_SOURCE_MOUSE_MOTION: return movement(ct_vec_sub(now.mouse, before.mouse));
    case CT_SOURCE_MOUSE_WHEEL: return movement((CtVec){(float)ct_mouse_wheel(), 0});
    }
    return (Reading){0};
}

static void apply(const CtBinding *binding, int player) {
    Reading reading = read_source(binding, player);
    if (reading.value.x == 0 && reading.value.y == 0 && !reading.is_down) {
        return;
    }
    CtActionState *state = &binding->action->players[player];
    float scale = binding->scale == 0 ? 1 : binding->scale;
    CtVec value = binding->swizzle ? (CtVec){reading.value.y, reading.value.x} : reading.value;
    state->value = ct_vec_add(state->value, ct_vec_scale(value, binding->negate ? -scale : scale));
    state->most = reading.is_unbounded ? INFINITY : fmaxf(state->most, fabsf(scale));
    state->is_down |= reading.is_down;
    state->is_pressed |= reading.is_pressed;
}

// A bit for each of a pad's buttons and then each axis, so that a stick hides its two axes.
static uint32_t pad_parts(const CtBinding *binding) {
    enum { FIRST_AXIS = CT_SELECT + 1, DIRECTIONS = 0xF | 3 << FIRST_AXIS };
    uint32_t code = (uint32_t)binding->code % 16;
    return binding->source == CT_SOURCE_BUTTON       ? 1U << code
           : binding->source == CT_SOURCE_AXIS       ? 1U << (FIRST_AXIS + code)
           : binding->source == CT_SOURCE_STICK      ? 3U << (FIRST_AXIS + code)
           : binding->source == CT_SOURCE_DIRECTIONS ? DIRECTIONS
                                                     : 0;
}

static bool is_hidden(const CtBinding *binding, int level) {
    while (++level < context_count) {
        const CtContext *above = contexts[level];
        for (const CtBinding *other = above->bindings; other < above->bindings + above->count;
             other++) {
            if ((pad_parts(other) & pad_parts(binding)) ||
                (other->source == binding->source && other->code == binding->code)) {
                return true;
            }
        }
    }
    return false;
}

static void apply_context(int level) {
    const CtContext *context = contexts[level];
    list_actions(context);
    for (const CtBinding *binding = context->bindings; binding < context->bindings + context->count;
         binding++) {
        bool is_visible = !is_hidden(binding, level);
        for (int player = 0; is_visible && player < PLAYERS; player++) {
            if (binding->source < CT_SOURCE_KEY ? is_stirring[player] : player == binding->player) {
                apply(binding, player);
            }
        }
    }
}

static void finish(CtActionState *state, CtActionKind kind) {
    CtVec value = {state->value.x, kind == CT_2D_ACTION ? state->value.y : 0};
    state->value =
        kind == CT_BUTTON_ACTION ? (CtVec){state->is_down, 0} : ct_vec_limit(value, state->most);
    state->down_ticks = state->is_pressed                     ? 1
                        : state->is_down && state->down_ticks ? state->down_ticks + 1
                                                              : 0;
    state->pressed_at = state->is_pressed ? ct_ticks() + 1 : state->pressed_at;
}

// Returns whether any of it is in use.
static bool read_pad(int player) {
    int used = 0;
    for (int axis = 0; axis < AXES; axis++) {
        int raw = ct_stick_raw(player, axis);
        now.axes[player][axis] = (float)raw / 127;
        used |= raw;
    }
    for (CtButton button = CT_LEFT; button <= CT_SELECT; button++) {
        used |= ct_down(player, button);
    }
    return used != 0;
}

void ct_actions_update(void) {
    before = now;
    now.mouse = (CtVec){(float)ct_mouse_x(), (float)ct_mouse_y()};
    for (int player = 0; player < PLAYERS; player++) {
        is_stirring[player] = read_pad(player);
        for (CtAction *action = first_action; action; action = action->next) {
            CtActionState *s = &action->players[player];
            *s = (CtActionState){
                .was_down = s->is_down, .down_ticks = s->down_ticks, .pressed_at = s->pressed_at};
        }
    }
    for (int level = context_count - 1; level >= 0; level--) {
        apply_context(level);
        if (contexts[level]->exclusive) {
            break;
        }
    }
    for (CtAction *action = first_action; action; action = action->next) {
        for (int player = 0; player < PLAYERS; player++) {
            finish(&action->players[player], action->kind);
        }
    }
}

void ct_actions_forget(void) {
    for (CtAction *action = first_action; action; action = action->next) {
        for (int player = 0; player < PLAYERS; player++) {
            action->players[player].pressed_at = 0;
        }
    }
}

static const CtActionState *state_of(int player, const CtAction *action) {
    static const CtActionState NOBODY;
    if (!action->is_listed && context_count == 0) {
        WARN_ONCE(
            "an action was read with no context pushed, so it never happens. Call ct_context_push.");
    }
    return player >= 0 && player < PLAYERS ? &action->players[player] : &NOBODY;
}

float ct_action_value(int player, const CtAction *action) {
    return state_of(player, action)->value.x;
}

CtVec ct_action_vec(int player, const CtAction *action) {
    return state_of(player, action)->value;
}

bool ct_action_down(int player, const CtAction *action) {
    return state_of(player, action)->is_down;
}

bool ct_action_pressed(int player, const CtAction *action) {
    return state_of(player, action)->is_pressed;
}

bool ct_action_released(int player, const CtAction *action) {
    return state_of(player, action)->was_down && !ct_action_down(player, action);
}

bool ct_action_held(int player, const CtAction *action, float seconds) {
    return state_of(player, action)->down_ticks == ticks_in(seconds) + 1;
}

bool ct_action_repeats(int player, const CtAction *action, float delay, float interval) {
    uint32_t ticks = state_of(player, action)->down_ticks;
    if (ticks <= ticks_in(delay)) {
        return ticks == 1;
    }
    // Each repeat comes in the tick that is nearest to its time, however many came before it.
    float period = interval * (float)ct_tick_rate();
    double since_first = ticks - 1 - ticks_in(delay);
    return !(period > 1) ||
           __builtin_ceil((since_first - 0.5) / period) * period < since_first + 0.5;
}

bool ct_action_buffered(int player, CtAction *action, float seconds) {
    uint32_t pressed_at = state_of(player, action)->pressed_at;
    if (!pressed_at || ct_ticks() + 1 - pressed_at > ticks_in(seconds)) {
        return false;
    }
    action->players[player].pressed_at = 0;
    return true;
}
