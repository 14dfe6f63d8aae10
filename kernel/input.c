#include "kernel/input.h"

#include "kernel/base/utf8.h"

// Enough to release everything that can be down.
enum { RESERVED_EVENTS = (INPUT_DEVICES + 1) * INPUT_BUTTONS + INPUT_KEYS + 1 };

static bool has_room(const InputQueue *queue) {
    return queue->count < INPUT_QUEUE_EVENTS - RESERVED_EVENTS;
}

static void add(InputQueue *queue, int kind, int player, int code) {
    ENSURE(queue->count < INPUT_QUEUE_EVENTS);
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
    if (hold(queue, source, player, (int)button, down)) {
        add(queue, down ? CT_EVENT_PRESS : CT_EVENT_RELEASE, player, (int)button);
    }
}

int input_button_of_key(int key) {
    static const uint8_t KEYS[INPUT_BUTTONS] = {CT_KEY_LEFT,  CT_KEY_RIGHT, CT_KEY_UP, CT_KEY_DOWN,
                                                'z',          'x',          'c',       'v',
                                                CT_KEY_ENTER, CT_KEY_TAB};
    for (int button = 0; button < INPUT_BUTTONS; button++) {
        if (KEYS[button] == key) {
            return button;
        }
    }
    return -1;
}

void input_key(InputQueue *queue, int key, bool down) {
    if (key <= 0 || key >= INPUT_KEYS || (down ? !has_room(queue) : !queue->keys[key])) {
        return;
    }
    if (down && key == CT_KEY_ESCAPE && !queue->text_input) {
        queue->menu = true;
        return;
    }
    bool repeats = down && queue->keys[key];
    queue->keys[key] = down;
    add(queue, repeats ? CT_EVENT_KEY_REPEAT : down ? CT_EVENT_KEY : CT_EVENT_KEY_UP, 0, key);
    int button = input_button_of_key(key);
    if (button >= 0 && !repeats && !(down && queue->text_input)) {
        input_button(queue, SOURCE_KEYS, 0, (CtButton)button, down);
    }
}

void input_resume_key(InputQueue *queue, int key, bool down) {
    int button = input_button_of_key(key);
    if (button >= 0 && down != (queue->resumed >> button & 1) && (!down || has_room(queue))) {
        queue->resumed ^= 1U << button;
        if (!queue->sources[0][button]) {
            add(queue, down ? INPUT_EVENT_RESUME : INPUT_EVENT_LAPSE, 0, button);
        }
    }
    if (down && has_room(queue)) {
        add(queue, CT_EVENT_KEY_REPEAT, 0, key);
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

void input_release_pad(InputQueue *queue, int player) {
    for (int button = 0; button < INPUT_BUTTONS; button++) {
        input_button(queue, SOURCE_PAD, player, (CtButton)button, false);
        input_button(queue, SOURCE_STICK, player, (CtButton)button, false);
    }
}

void input_release_all(InputQueue *queue) {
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
    if (event->kind >= INPUT_EVENT_RESUME && (uint32_t)event->code < INPUT_BUTTONS) {
        uint16_t bit = (uint16_t)(1U << event->code);
        state->held[0] =
            event->kind == INPUT_EVENT_RESUME ? state->held[0] | bit : state->held[0] & ~bit;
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

void input_apply(InputState *state, const InputRecord *record) {
    memset(state->pressed, 0, sizeof state->pressed);
    memset(state->released, 0, sizeof state->released);
    for (uint32_t i = 0; i < record->count; i++) {
        apply_event(state, &record->events[i]);
    }
}
