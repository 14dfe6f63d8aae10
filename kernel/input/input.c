#include "kernel/input/input.h"

#include "kernel/base/utf8.h"

// Enough to release everything that can be down.
enum {
    RESERVED_EVENTS =
        (INPUT_DEVICES + 1) * INPUT_BUTTONS + 3 * INPUT_KEYS + INPUT_PLAYERS * INPUT_AXES
};

// Apart, so that a stick at the threshold does not chatter.
enum { STICK_PRESS = 16000, STICK_RELEASE = 11000 };

static bool has_room(const InputQueue *queue) {
    return queue->count < INPUT_QUEUE_EVENTS - RESERVED_EVENTS;
}

static void add(InputQueue *queue, int kind, int player, int code) {
    ENSURE(queue->count < INPUT_QUEUE_EVENTS);
    queue->strokes += kind < INPUT_EVENT_RESUME;
    queue->events[queue->count++] =
        (InputEvent){(uint8_t)kind, (uint8_t)player, queue->mouse_x, queue->mouse_y, code};
}

// True when the button as a whole changes.
static bool hold(InputQueue *queue, InputSource source, int device, int button, bool down) {
    uint8_t *sources = &queue->sources[device][button];
    bool was_down = *sources != 0;
    if (down && (was_down || has_room(queue))) {
        *sources |= 1U << source;
    } else if (!down) {
        *sources &= ~(1U << source);
    }
    return was_down != (*sources != 0);
}

void input_button(InputQueue *queue, InputSource source, int player, CtButton button, bool down) {
    ENSURE(player >= 0 && player < INPUT_PLAYERS && button < (CtButton)INPUT_BUTTONS);
    if (down && source != SOURCE_SCRIPT && !(queue->sources[player][button] >> source & 1)) {
        queue->last_sources[player] = source;
    }
    if (hold(queue, source, player, (int)button, down)) {
        add(queue, down ? CT_EVENT_PRESS : CT_EVENT_RELEASE, player, (int)button);
    }
}

// Several keys may stand for one button.
static bool holds_same_button(const InputQueue *queue, const bool keys[INPUT_KEYS], int key) {
    const uint8_t *controls = input_bindings(queue)->keys;
    for (int other = 0; other < INPUT_KEYS; other++) {
        if (keys[other] && other != key && controls[other] == controls[key]) {
            return true;
        }
    }
    return false;
}

// Only where the cart cannot time its own repeats.
static void repeat_button(InputQueue *queue, int control) {
    if (control >= 0 && queue->infers_releases && !queue->text_input) {
        add(queue, INPUT_EVENT_REPEAT, control_player(control), (int)control_button(control));
    }
}

void input_key(InputQueue *queue, int key, bool down) {
    if (key <= 0 || key >= INPUT_KEYS || (down ? !has_room(queue) : !queue->keys[key])) {
        return;
    }
    if (down && key == CT_KEY_ESCAPE && !queue->text_input) {
        queue->menu = true;
        queue->strokes++;
        return;
    }
    bool repeats = down && queue->keys[key];
    queue->keys[key] = down;
    add(queue, repeats ? CT_EVENT_KEY_REPEAT : down ? CT_EVENT_KEY : CT_EVENT_KEY_UP, 0, key);
    int control = bindings_control(input_bindings(queue), key);
    if (repeats) {
        repeat_button(queue, control);
    } else if (control >= 0 &&
               (down ? !queue->text_input : !holds_same_button(queue, queue->keys, key))) {
        input_button(queue, SOURCE_KEYS, control_player(control), control_button(control), down);
    }
}

void input_modifiers(InputQueue *queue, unsigned held) {
    for (int key = CT_KEY_SHIFT; key <= CT_KEY_ALT; key++, held >>= 1) {
        if (queue->keys[key] != (held & 1)) {
            input_key(queue, key, held & 1);
        }
    }
}

void input_resume_key(InputQueue *queue, int key, bool down) {
    int control = bindings_control(input_bindings(queue), key);
    if (control >= 0 && down != queue->resumed[key] && (!down || has_room(queue))) {
        queue->resumed[key] = down;
        int player = control_player(control);
        CtButton button = control_button(control);
        if (!queue->sources[player][button] && !holds_same_button(queue, queue->resumed, key)) {
            add(queue, down ? INPUT_EVENT_RESUME : INPUT_EVENT_LAPSE, player, (int)button);
        }
        add(queue, down ? INPUT_EVENT_KEY_RESUME : INPUT_EVENT_KEY_LAPSE, 0, key);
    }
}

void input_repeat_key(InputQueue *queue, int key) {
    if (!queue->keys[key]) {
        input_resume_key(queue, key, true);
    }
    if (has_room(queue)) {
        add(queue, CT_EVENT_KEY_REPEAT, 0, key);
        repeat_button(queue, bindings_control(input_bindings(queue), key));
    }
}

void input_text(InputQueue *queue, uint32_t codepoint) {
    if (has_room(queue) && !unicode_is_control(codepoint)) {
        add(queue, CT_EVENT_TEXT, 0, (int)codepoint);
    }
}

void input_mouse_move(InputQueue *queue, int x, int y) {
    x = clamp_int(x, INT16_MIN, INT16_MAX);
    y = clamp_int(y, INT16_MIN, INT16_MAX);
    if (!has_room(queue) || (x == queue->mouse_x && y == queue->mouse_y)) {
        return;
    }
    queue->mouse_x = (int16_t)x;
    queue->mouse_y = (int16_t)y;
    if (queue->count > 0 && queue->events[queue->count - 1].kind == CT_EVENT_MOUSE_MOVE) {
        queue->count--;
    }
    add(queue, CT_EVENT_MOUSE_MOVE, 0, 0);
}

void input_mouse_button(InputQueue *queue, CtMouseButton button, bool down) {
    ENSURE(button < (CtMouseButton)INPUT_MOUSE_BUTTONS);
    if (hold(queue, SOURCE_KEYS, INPUT_MOUSE, (int)button, down)) {
        add(queue, down ? CT_EVENT_MOUSE_PRESS : CT_EVENT_MOUSE_RELEASE, 0, (int)button);
    }
}

void input_mouse_wheel(InputQueue *queue, int steps) {
    if (steps && has_room(queue)) {
        add(queue, CT_EVENT_MOUSE_WHEEL, 0, steps);
    }
}

void input_menu_item(InputQueue *queue, int32_t code) {
    if (has_room(queue)) {
        add(queue, INPUT_EVENT_MENU_ITEM, 0, code);
    }
}

void input_pad(InputQueue *queue, int player, PadButton pad_button, bool down) {
    uint64_t *held = &queue->pad_buttons[player];
    uint64_t bit = 1ULL << pad_button;
    if (down == ((*held & bit) != 0)) {
        return;
    }
    *held ^= bit;
    queue->pad_pressed = down ? (uint8_t)(pad_button + 1) : queue->pad_pressed;
    uint64_t chord = pad_button < PAD_NUMBERED ? 3ULL << PAD_START : 3ULL << (PAD_NUMBERED + 8);
    if (down && (chord & bit) && (*held & chord) == chord) {
        queue->menu = true;
        return;
    }
    const uint8_t *buttons = input_bindings(queue)->pad;
    for (int other = 0; other < PAD_BUTTONS; other++) {
        down |= (*held >> other & 1) && buttons[other] == buttons[pad_button];
    }
    if (buttons[pad_button]) {
        input_button(queue, SOURCE_PAD, player, (CtButton)(buttons[pad_button] - 1), down);
    }
}

static void lean(InputQueue *queue, int player, CtButton button, int amount) {
    if (amount >= STICK_PRESS || amount <= STICK_RELEASE) {
        input_button(queue, SOURCE_STICK, player, button, amount >= STICK_PRESS);
    }
}

// A stick reports far more often than a game ticks, so its waiting event is brought up to date.
static void add_axis(InputQueue *queue, int player, CtAxis axis, int8_t value) {
    int code = (int)axis << 8 | (uint8_t)value;
    for (InputEvent *event = queue->events; event < queue->events + queue->count; event++) {
        if (event->kind == INPUT_EVENT_AXIS && event->player == player &&
            event->code >> 8 == (int)axis) {
            event->code = code;
            return;
        }
    }
    add(queue, INPUT_EVENT_AXIS, player, code);
}

void input_axis(InputQueue *queue, int player, CtAxis axis, int value) {
    int8_t coarse = (int8_t)clamp_int(value / 256, -INPUT_AXIS_MAX, INPUT_AXIS_MAX);
    if (coarse != queue->axes[player][axis]) {
        queue->axes[player][axis] = coarse;
        add_axis(queue, player, axis, coarse);
    }
    if (axis == CT_LEFT_STICK_X || axis == CT_LEFT_STICK_Y) {
        lean(queue, player, axis == CT_LEFT_STICK_X ? CT_LEFT : CT_UP, -value);
        lean(queue, player, axis == CT_LEFT_STICK_X ? CT_RIGHT : CT_DOWN, value);
    } else if (axis >= CT_LEFT_TRIGGER && (value >= STICK_PRESS || value <= STICK_RELEASE)) {
        input_pad(queue, player, axis == CT_LEFT_TRIGGER ? PAD_LEFT_TRIGGER : PAD_RIGHT_TRIGGER,
                  value >= STICK_PRESS);
    }
}

void input_release_pad(InputQueue *queue, int player) {
    for (int pad_button = 0; pad_button < PAD_BUTTONS; pad_button++) {
        input_pad(queue, player, (PadButton)pad_button, false);
    }
    for (int axis = 0; axis < INPUT_AXES; axis++) {
        input_axis(queue, player, (CtAxis)axis, 0);
    }
    for (int button = 0; button < INPUT_BUTTONS; button++) {
        input_button(queue, SOURCE_PAD, player, (CtButton)button, false);
        input_button(queue, SOURCE_TOUCH, player, (CtButton)button, false);
    }
}

void input_plug_pad(InputQueue *queue, int player, PadMake make) {
    queue->pad_makes[player] = make;
    queue->last_sources[player] = player ? SOURCE_PAD : queue->last_sources[player];
}

void input_unplug_pad(InputQueue *queue, int player) {
    input_release_pad(queue, player);
    queue->last_sources[player] = SOURCE_KEYS;
}

void input_release_all(InputQueue *queue) {
    memset(queue->shortcuts.is_down, 0, sizeof queue->shortcuts.is_down);
    for (int key = 0; key < INPUT_KEYS; key++) {
        input_key(queue, key, false);
        input_resume_key(queue, key, false);
    }
    for (int player = 0; player < INPUT_PLAYERS; player++) {
        input_release_pad(queue, player);
    }
    for (int button = 0; button < INPUT_MOUSE_BUTTONS; button++) {
        input_mouse_button(queue, (CtMouseButton)button, false);
    }
}

static void apply_key(InputState *state, const InputEvent *event) {
    uint32_t word = (uint32_t)event->code / 32;
    uint32_t bit = 1U << (uint32_t)event->code % 32;
    if (event->kind == CT_EVENT_KEY || event->kind == INPUT_EVENT_KEY_RESUME) {
        state->keys_held[word] |= bit;
        state->keys_pressed[word] |= event->kind == CT_EVENT_KEY ? bit : 0;
    } else if (event->kind == CT_EVENT_KEY_UP || event->kind == INPUT_EVENT_KEY_LAPSE) {
        state->keys_held[word] &= ~bit;
    }
}

static void apply_unseen(InputState *state, const InputEvent *event) {
    uint32_t code = (uint32_t)event->code;
    uint16_t *held = &state->held[event->player];
    if (event->kind == INPUT_EVENT_RESUME && code < INPUT_BUTTONS) {
        *held |= 1U << code;
    } else if (event->kind == INPUT_EVENT_LAPSE && code < INPUT_BUTTONS) {
        *held &= ~(1U << code);
    } else if (event->kind == INPUT_EVENT_REPEAT && code < INPUT_BUTTONS) {
        state->repeated[event->player] |= 1U << code;
    } else if (event->kind == INPUT_EVENT_AXIS && code >> 8 < INPUT_AXES) {
        state->axes[event->player][code >> 8] = (int8_t)max_int((int8_t)code, -INPUT_AXIS_MAX);
    }
}

// False, with nothing changed, when this tick has already had that press or release.
static bool apply_event(InputState *state, const InputEvent *event) {
    bool is_pad = event->kind == CT_EVENT_PRESS || event->kind == CT_EVENT_RELEASE;
    bool is_mouse = event->kind == CT_EVENT_MOUSE_PRESS || event->kind == CT_EVENT_MOUSE_RELEASE;
    if ((is_pad || is_mouse) && event->player < INPUT_PLAYERS &&
        (uint32_t)event->code < INPUT_BUTTONS) {
        int device = is_mouse ? INPUT_MOUSE : event->player;
        bool down = event->kind == CT_EVENT_PRESS || event->kind == CT_EVENT_MOUSE_PRESS;
        uint16_t bit = (uint16_t)(1U << event->code);
        uint16_t *edges = down ? &state->pressed[device] : &state->released[device];
        if (*edges & bit) {
            return false;
        }
        *edges |= bit;
        state->held[device] = down ? state->held[device] | bit : state->held[device] & ~bit;
    }
    if ((uint32_t)event->code < INPUT_KEYS) {
        apply_key(state, event);
    }
    if (event->player < INPUT_PLAYERS) {
        apply_unseen(state, event);
    }
    state->mouse_x = event->x;
    state->mouse_y = event->y;
    return true;
}

void input_take(InputQueue *queue, InputRecord *record) {
    InputState trial = {0};
    uint32_t count = 0;
    while (count < min_u32(queue->count, INPUT_EVENTS_PER_TICK) &&
           apply_event(&trial, &queue->events[count])) {
        count++;
    }
    record->infers_releases = queue->infers_releases;
    record->count = count;
    queue->count -= count;
    memcpy(record->events, queue->events, count * sizeof(InputEvent));
    memmove(queue->events, queue->events + count, queue->count * sizeof(InputEvent));
}

void input_put_back(InputQueue *queue, const InputEvent *event) {
    ENSURE(queue->count < INPUT_QUEUE_EVENTS);
    memmove(queue->events + 1, queue->events, queue->count++ * sizeof(InputEvent));
    queue->events[0] = *event;
}

void input_apply(InputState *state, const InputRecord *record) {
    memset(state->pressed, 0, sizeof state->pressed);
    memset(state->released, 0, sizeof state->released);
    memset(state->repeated, 0, sizeof state->repeated);
    memset(state->keys_pressed, 0, sizeof state->keys_pressed);
    for (uint32_t i = 0; i < record->count; i++) {
        int kind = record->events[i].kind;
        if (kind != INPUT_EVENT_SCORES && kind != INPUT_EVENT_LABEL) { // They lack the mouse.
            apply_event(state, &record->events[i]);
        }
    }
}

static InputState after_queue(const InputQueue *queue, InputState state) {
    for (uint32_t i = 0; i < queue->count; i++) {
        input_apply(&state, &(InputRecord){.count = 1, .events = {queue->events[i]}});
    }
    return state;
}

static bool is_down_now(const InputQueue *queue, int device, int button) {
    bool is_down = queue->sources[device][button];
    for (int key = 0; key < INPUT_KEYS; key++) {
        is_down |= queue->resumed[key] &&
                   bindings_control(input_bindings(queue), key) == CONTROL(device, button);
    }
    return is_down;
}

static void add_if_room(InputQueue *queue, int kind, int player, int code) {
    if (has_room(queue)) {
        add(queue, kind, player, code);
    }
}

static void catch_up_buttons(InputQueue *queue, int device, uint16_t held) {
    for (int button = 0; button < INPUT_BUTTONS; button++) {
        bool is_down = is_down_now(queue, device, button);
        if (is_down == (held >> button & 1)) {
            continue;
        }
        if (device == INPUT_MOUSE) {
            add_if_room(queue, is_down ? CT_EVENT_MOUSE_PRESS : CT_EVENT_MOUSE_RELEASE, 0, button);
        } else {
            add_if_room(queue, is_down ? INPUT_EVENT_RESUME : CT_EVENT_RELEASE, device, button);
        }
    }
}

void input_catch_up(InputQueue *queue, const InputState *state) {
    InputState seen = after_queue(queue, *state);
    for (int device = 0; device < INPUT_DEVICES; device++) {
        catch_up_buttons(queue, device, seen.held[device]);
    }
    for (int key = 0; key < INPUT_KEYS; key++) {
        bool is_down = queue->keys[key] || queue->resumed[key];
        if (is_down != input_has_key(seen.keys_held, key)) {
            add_if_room(queue, is_down ? INPUT_EVENT_KEY_RESUME : CT_EVENT_KEY_UP, 0, key);
        }
    }
    for (int player = 0; player < INPUT_PLAYERS; player++) {
        for (int axis = 0; axis < INPUT_AXES; axis++) {
            if (queue->axes[player][axis] != seen.axes[player][axis]) {
                add_axis(queue, player, (CtAxis)axis, queue->axes[player][axis]);
            }
        }
    }
}

void input_adopt(InputQueue *queue, const InputState *state) {
    InputState seen = after_queue(queue, *state);
    for (int device = 0; device < INPUT_DEVICES; device++) {
        for (int button = 0; button < INPUT_BUTTONS; button++) {
            if (!queue->sources[device][button] && (seen.held[device] >> button & 1)) {
                queue->sources[device][button] = 1U << SOURCE_SCRIPT;
            }
        }
    }
    memcpy(queue->axes, seen.axes, sizeof queue->axes);
    queue->mouse_x = seen.mouse_x;
    queue->mouse_y = seen.mouse_y;
}

void input_write(const InputState *state, StreamOut *out) {
    stream_put(out, state->held, sizeof state->held);
    stream_put(out, &state->mouse_x, sizeof state->mouse_x);
    stream_put(out, &state->mouse_y, sizeof state->mouse_y);
    stream_put(out, state->keys_held, sizeof state->keys_held);
    stream_put(out, state->axes, sizeof state->axes);
}

// Every value is one that a cart can cope with, and the console only tests bits.
void input_read(InputState *state, StreamIn *in) {
    *state = (InputState){0};
    if (stream_has_more(in)) {
        stream_get(in, state->held, sizeof state->held);
        stream_get(in, &state->mouse_x, sizeof state->mouse_x);
        stream_get(in, &state->mouse_y, sizeof state->mouse_y);
        stream_get(in, state->keys_held, sizeof state->keys_held);
        stream_get(in, state->axes, sizeof state->axes);
    }
}
