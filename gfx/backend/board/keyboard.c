// Key codes are positions, so the buttons stay together on any layout.
#include "gfx/backend/board/device.h"

int keyboard_key_at(int code) {
    static const char US[] = "\0\0001234567890-=\0\0qwertyuiop[]\0\0asdfghjkl;'`\0\\zxcvbnm,./";
    static const uint8_t NAMED[] = {
        [KEY_ESC] = CT_KEY_ESCAPE,
        [KEY_BACKSPACE] = CT_KEY_BACKSPACE,
        [KEY_TAB] = CT_KEY_TAB,
        [KEY_ENTER] = CT_KEY_ENTER,
        [KEY_SPACE] = ' ',
        [KEY_KPENTER] = CT_KEY_ENTER,
        [KEY_HOME] = CT_KEY_HOME,
        [KEY_END] = CT_KEY_END,
        [KEY_PAGEUP] = CT_KEY_PAGE_UP,
        [KEY_PAGEDOWN] = CT_KEY_PAGE_DOWN,
        [KEY_LEFT] = CT_KEY_LEFT,
        [KEY_RIGHT] = CT_KEY_RIGHT,
        [KEY_UP] = CT_KEY_UP,
        [KEY_DOWN] = CT_KEY_DOWN,
        [KEY_INSERT] = CT_KEY_INSERT,
        [KEY_DELETE] = CT_KEY_DELETE,
    };
    return code < (int)sizeof US && US[code] ? US[code]
           : code < (int)sizeof NAMED        ? NAMED[code]
                                             : 0;
}

// Any will do, since buttons on a board's pins make a keyboard of a few keys.
bool keyboard_has_keys(const KeyBits *keys) {
    for (int code = 0; code < BTN_MISC; code++) {
        if (keyboard_key_at(code) && bit_is_set(keys->bytes, code)) {
            return true;
        }
    }
    return false;
}

static bool holds_either(const Device *device, int left, int right) {
    return bit_is_set(device->down.bytes, left) || bit_is_set(device->down.bytes, right);
}

static void type(const Device *device, int key, InputQueue *queue) {
    bool has_capital = device->caps_lock && key >= 'a' && key <= 'z';
    bool shifts = holds_either(device, KEY_LEFTSHIFT, KEY_RIGHTSHIFT) != has_capital;
    if (key >= ' ' && key <= '~') {
        input_text(queue, (uint32_t)(shifts ? key_shifted(key) : key));
    }
}

static int function_key(int code) {
    return code >= KEY_F1 && code <= KEY_F10    ? code - KEY_F1 + 1
           : code == KEY_F11 || code == KEY_F12 ? code - KEY_F11 + 11
                                                : 0;
}

void keyboard_pass_text(Inbox *inbox) {
    InputQueue *queue = &inbox->input;
    for (uint32_t i = 0; inbox->desk->has_keys && i < queue->count; i++) {
        if (queue->events[i].kind == CT_EVENT_TEXT) {
            desk_add_key(inbox->desk, queue->events[i].code, 0);
        }
    }
    queue->count = inbox->desk->has_keys ? 0 : queue->count;
}

// Characters come as text, from the console's own layout where there is one.
static bool is_for_desk(const Device *device, int key, int function, bool control, Inbox *inbox) {
    bool is_named = key && (key < ' ' || key > '~');
    keyboard_pass_text(inbox);
    return desk_add_key(inbox->desk,
                        function   ? DESK_FUNCTION + function
                        : is_named ? DESK_NAMED + key
                                   : control * key,
                        (control ? DESK_CTRL : 0) |
                            (holds_either(device, KEY_LEFTSHIFT, KEY_RIGHTSHIFT) ? DESK_SHIFT : 0));
}

void keyboard_key(Device *device, int code, bool down, bool repeats, Inbox *inbox) {
    InputQueue *queue = &inbox->input;
    int key = keyboard_key_at(code);
    bool control = holds_either(device, KEY_LEFTCTRL, KEY_RIGHTCTRL);
    bool alt = holds_either(device, KEY_LEFTALT, KEY_RIGHTALT);
    bool shift = holds_either(device, KEY_LEFTSHIFT, KEY_RIGHTSHIFT);
    if (!key) { // Or typing on one keyboard would let go of another's.
        input_modifiers(queue,
                        shift * MODIFIER_SHIFT | control * MODIFIER_CTRL | alt * MODIFIER_ALT);
    }
    // With Alt, a function key belongs to the console.
    int function = down && alt ? 0 : function_key(code);
    Shortcut shortcut = function                    ? shortcut_of_function_key(function)
                        : key && (control || !down) ? shortcut_of_letter(key)
                                                    : SHORTCUT_NONE;
    device->caps_lock ^= code == KEY_CAPSLOCK && down && !repeats;
    if (!(down && inbox->desk && is_for_desk(device, key, function, control, inbox))) {
        shortcuts_key(&queue->shortcuts, shortcut, down);
        if (down && control && key == 'c') {
            inbox->quit = true;
        } else if (!(shortcut && down) && (!repeats || queue->keys[key])) {
            input_key(queue, key, down);
        }
    }
    if (down && !control && device->types) {
        type(device, key, queue);
    }
}
