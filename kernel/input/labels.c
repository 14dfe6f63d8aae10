#include "kernel/input/labels.h"

_Static_assert((int)INPUT_KEYS <= LABEL_NONE && LABEL_NUMBERED + PAD_NUMBERS <= 256, "a byte");

typedef struct {
    uint8_t of[1 + INPUT_CONTROLS]; // By the control plus one, as in Bindings.
} Keys;

// All at once, since each tick asks for all. Of several keys, the arrows are named first, then
// letters, so those are written last.
static Keys keys_of(const Bindings *bindings) {
    static const uint8_t RANGES[][2] = {
        {1, INPUT_KEYS - 1}, {'a', 'z'}, {CT_KEY_LEFT, CT_KEY_DOWN}};
    Keys keys;
    memset(&keys, LABEL_NONE, sizeof keys);
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        for (int key = RANGES[i][1]; key >= RANGES[i][0]; key--) {
            keys.of[bindings->keys[key] <= INPUT_CONTROLS ? bindings->keys[key] : 0] = (uint8_t)key;
        }
    }
    return keys;
}

static int pad_label(PadMake make, int pad_button) {
    static const uint8_t FACES[][4] = {
        [PAD_OF_ANY_MAKE] = {LABEL_SOUTH, LABEL_EAST, LABEL_WEST, LABEL_NORTH},
        [PAD_OF_XBOX] = {'a', 'b', 'x', 'y'},
        [PAD_OF_NINTENDO] = {'b', 'a', 'y', 'x'},
        [PAD_OF_SONY] = {LABEL_CROSS, LABEL_CIRCLE, LABEL_SQUARE, LABEL_TRIANGLE}};
    return pad_button <= PAD_DOWN      ? CT_KEY_LEFT + pad_button
           : pad_button <= PAD_NORTH   ? FACES[make][pad_button - PAD_SOUTH]
           : pad_button <= PAD_BACK    ? LABEL_START + pad_button - PAD_START
           : pad_button < PAD_NUMBERED ? LABEL_L1 + pad_button - PAD_LEFT_SHOULDER
                                       : LABEL_NUMBERED + pad_button - PAD_NUMBERED;
}

static int label_on_pad(const Bindings *bindings, PadMake make, int button) {
    for (int pad_button = 0; pad_button < PAD_BUTTONS; pad_button++) {
        bool has_it = make == PAD_OF_NUMBERS ? pad_button <= PAD_DOWN || pad_button >= PAD_NUMBERED
                                             : pad_button < PAD_NUMBERED;
        if (has_it && bindings->pad[pad_button] == button + 1) {
            return pad_label(make, pad_button);
        }
    }
    return LABEL_NONE;
}

static int label_now(const InputQueue *queue, const Keys *keys, int player, int button) {
    InputSource source = queue->last_sources[player];
    if (source == SOURCE_PAD || source == SOURCE_STICK) {
        return label_on_pad(input_bindings(queue), queue->pad_makes[player], button);
    }
    if (queue->last_sources[0] == SOURCE_TOUCH) { // A phone has no keys for the others.
        return player ? LABEL_NONE : pad_label(PAD_OF_XBOX, button);
    }
    int key = keys->of[1 + CONTROL(player, button)];
    return key < INPUT_KEYS && queue->keycaps[key] ? queue->keycaps[key] : key;
}

static int label_seen(const Labels *labels, const Keys *usual, int player, int button) {
    int label = labels->of[player][button];
    return label == LABEL_USUAL ? usual->of[1 + CONTROL(player, button)] : label;
}

Labels labels_as_first(const Labels *labels, int player) {
    Labels first = {0};
    Keys usual = keys_of(&USUAL_BINDINGS);
    for (int button = 0; button < INPUT_BUTTONS; button++) {
        first.of[0][button] = (uint8_t)label_seen(labels, &usual, player, button);
    }
    return first;
}

void labels_send(const InputQueue *queue, const Labels *seen, InputRecord *record) {
    Keys keys = keys_of(input_bindings(queue));
    Keys usual = keys_of(&USUAL_BINDINGS);
    for (int player = 0; player < INPUT_PLAYERS; player++) {
        for (int button = 0; button < INPUT_BUTTONS; button++) {
            int label = label_now(queue, &keys, player, button);
            if (label != label_seen(seen, &usual, player, button) &&
                record->count < INPUT_EVENTS_PER_TICK) {
                record->events[record->count++] = (InputEvent){.kind = INPUT_EVENT_LABEL,
                                                               .player = (uint8_t)player,
                                                               .code = button << 8 | label};
            }
        }
    }
}

void labels_apply(Labels *labels, const InputRecord *record) {
    for (const InputEvent *event = record->events; event < record->events + record->count;
         event++) {
        uint32_t button = (uint32_t)event->code >> 8;
        if (event->kind == INPUT_EVENT_LABEL && event->player < INPUT_PLAYERS &&
            button < INPUT_BUTTONS) {
            labels->of[event->player][button] = (uint8_t)event->code;
        }
    }
}

void labels_add_name(const Labels *labels, int player, CtButton button, Text *text) {
    // clang-format off
    static const struct {
        uint8_t label;
        char name[10];
    } NAMES[] = {
        {CT_KEY_BACKSPACE, "Backspace"}, {CT_KEY_TAB, "Tab"}, {CT_KEY_ENTER, "Enter"}, {' ', "Space"},
        {CT_KEY_LEFT, "←"}, {CT_KEY_RIGHT, "→"}, {CT_KEY_UP, "↑"}, {CT_KEY_DOWN, "↓"},
        {CT_KEY_DELETE, "Delete"}, {CT_KEY_INSERT, "Insert"}, {CT_KEY_HOME, "Home"}, {CT_KEY_END, "End"},
        {CT_KEY_PAGE_UP, "PgUp"}, {CT_KEY_PAGE_DOWN, "PgDn"}, {CT_KEY_SHIFT, "Shift"}, {CT_KEY_CTRL, "Ctrl"}, {CT_KEY_ALT, "Alt"},
        {LABEL_START, "Start"}, {LABEL_SELECT, "Select"},
        {LABEL_SOUTH, "South"}, {LABEL_EAST, "East"}, {LABEL_WEST, "West"}, {LABEL_NORTH, "North"},
        {LABEL_CROSS, "Cross"}, {LABEL_CIRCLE, "Circle"}, {LABEL_SQUARE, "Square"}, {LABEL_TRIANGLE, "Triangle"},
        {LABEL_L1, "L1"}, {LABEL_R1, "R1"}, {LABEL_L2, "L2"}, {LABEL_R2, "R2"}, {LABEL_L3, "L3"}, {LABEL_R3, "R3"},
    };
    // clang-format on
    Keys usual = keys_of(&USUAL_BINDINGS);
    int label = label_seen(labels, &usual, player, (int)button);
    if (label >= LABEL_NUMBERED) {
        text_add(text, "Btn %d", label - LABEL_NUMBERED + 1);
    } else if (label > ' ' && label <= '~') {
        text_add(text, "%c", label >= 'a' && label <= 'z' ? label - 'a' + 'A' : label);
    }
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (NAMES[i].label == label) {
            text_add(text, "%s", NAMES[i].name);
        }
    }
}

void labels_write(const Labels *labels, StreamOut *out) {
    static const Labels USUAL;
    if (memcmp(labels, &USUAL, sizeof USUAL) != 0) {
        stream_put(out, labels, sizeof *labels);
    }
}

void labels_read(Labels *labels, StreamIn *in) {
    *labels = (Labels){0};
    stream_get(in, labels, stream_has_more(in) ? sizeof *labels : 0);
}
