#include "gfx/backend/window_input.h"

#include "kernel/base/utf8.h"

// Scancodes are positions, so the buttons stay together on any layout.
static int key_at(SDL_Scancode position) {
    static const uint8_t KEYS[] = {
        [SDL_SCANCODE_1] = '1',
        '2',
        '3',
        '4',
        '5',
        '6',
        '7',
        '8',
        '9',
        '0',
        [SDL_SCANCODE_RETURN] = CT_KEY_ENTER,
        CT_KEY_ESCAPE,
        CT_KEY_BACKSPACE,
        CT_KEY_TAB,
        [SDL_SCANCODE_SPACE] = ' ',
        '-',
        '=',
        '[',
        ']',
        '\\',
        [SDL_SCANCODE_SEMICOLON] = ';',
        '\'',
        '`',
        ',',
        '.',
        '/',
        [SDL_SCANCODE_INSERT] = CT_KEY_INSERT,
        CT_KEY_HOME,
        CT_KEY_PAGE_UP,
        [SDL_SCANCODE_DELETE] = CT_KEY_DELETE,
        CT_KEY_END,
        CT_KEY_PAGE_DOWN,
        [SDL_SCANCODE_RIGHT] = CT_KEY_RIGHT,
        CT_KEY_LEFT,
        CT_KEY_DOWN,
        CT_KEY_UP,
        [SDL_SCANCODE_KP_ENTER] = CT_KEY_ENTER,
    };
    if (position >= SDL_SCANCODE_A && position <= SDL_SCANCODE_Z) {
        return 'a' + (int)(position - SDL_SCANCODE_A);
    }
    return position < COUNT_OF(KEYS) ? KEYS[position] : 0;
}

static bool is_printed(int key) {
    return key > ' ' && key <= '~';
}

// A key that types goes by its place. Any other is what the system has made of it: Caps Lock may be
// Esc, and the keypad has arrows while Num Lock is off.
static int key_of(SDL_Keysym key, bool down) {
    static const uint8_t KEYPAD[] = {
        CT_KEY_END, CT_KEY_DOWN,    CT_KEY_PAGE_DOWN, CT_KEY_LEFT,  0, CT_KEY_RIGHT, CT_KEY_HOME,
        CT_KEY_UP,  CT_KEY_PAGE_UP, CT_KEY_INSERT,    CT_KEY_DELETE};
    if (key.sym >= SDLK_KP_1 && key.sym <= SDLK_KP_PERIOD) {
        return down && (key.mod & KMOD_NUM) ? 0 : KEYPAD[key.sym - SDLK_KP_1];
    }
    if (key.sym & SDLK_SCANCODE_MASK) {
        int meant = key.sym & ~SDLK_SCANCODE_MASK; // None, for a dead key.
        return key_at(meant ? (SDL_Scancode)meant : key.scancode);
    }
    bool is_named = key.sym == SDLK_ESCAPE || key.sym == SDLK_RETURN || key.sym == SDLK_TAB ||
                    key.sym == SDLK_BACKSPACE || key.sym == SDLK_DELETE;
    return is_named ? key.sym : key_at(key.scancode);
}

void window_read_layout(InputQueue *queue) {
    for (SDL_Scancode position = 0; position < SDL_NUM_SCANCODES; position++) {
        int key = key_at(position);
        SDL_Keycode cap = sdl.GetKeyFromScancode(position);
        if (is_printed(key)) {
            queue->keycaps[key] = is_printed(cap) && cap != key ? (uint8_t)cap : 0;
        }
    }
}

void window_set_typing(bool is_typing) {
    if (is_typing && !sdl.IsTextInputActive()) {
        sdl.StartTextInput();
    } else if (!is_typing && sdl.IsTextInputActive()) {
        sdl.StopTextInput();
    }
}

// Between spells of typing SDL sends no text, but a cart and the menu still get plain characters.
// What Shift makes of a sign is known only for the US layout.
static void type_plainly(InputQueue *queue, SDL_Keysym key) {
    static const uint8_t US_KEYCAPS[INPUT_KEYS];
    bool shift = key.mod & KMOD_SHIFT;
    if (key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_MODE | KMOD_GUI)) {
        return;
    }
    if (key.sym >= SDLK_KP_1 && key.sym <= SDLK_KP_0 && (key.mod & KMOD_NUM)) {
        input_text(queue, (uint32_t)('0' + (key.sym - SDLK_KP_1 + 1) % 10));
    } else if (key.sym >= 'a' && key.sym <= 'z') {
        bool is_capital = shift != ((key.mod & KMOD_CAPS) != 0);
        input_text(queue, (uint32_t)(is_capital ? key_shifted(key.sym) : key.sym));
    } else if (!(key.sym & SDLK_SCANCODE_MASK) &&
               (!shift || key.sym == ' ' || !memcmp(queue->keycaps, US_KEYCAPS, INPUT_KEYS))) {
        input_text(queue, (uint32_t)(shift ? key_shifted(key.sym) : key.sym));
    }
}

static void mouse_button(InputQueue *queue, const SDL_MouseButtonEvent *event) {
    static const CtMouseButton BUTTONS[] = {[SDL_BUTTON_LEFT] = CT_MOUSE_LEFT,
                                            [SDL_BUTTON_MIDDLE] = CT_MOUSE_MIDDLE,
                                            [SDL_BUTTON_RIGHT] = CT_MOUSE_RIGHT};
    if (event->button < COUNT_OF(BUTTONS)) {
        input_mouse_button(queue, BUTTONS[event->button], event->state == SDL_PRESSED);
    }
}

// Letters go by what they type, or by their place on a layout that has no Latin ones.
static Shortcut shortcut_of(SDL_Keysym key, bool down) {
    if (key.sym >= SDLK_F1 && key.sym <= SDLK_F12) {
        return shortcut_of_function_key(key.sym - SDLK_F1 + 1);
    }
    bool may_be = !down || ((key.mod & KMOD_CTRL) && !(key.mod & KMOD_ALT)); // Both are AltGr.
    return may_be ? shortcut_of_letter(key.sym < 0x80 ? key.sym : key_at(key.scancode))
                  : SHORTCUT_NONE;
}

static void key_event(InputQueue *queue, const SDL_KeyboardEvent *event) {
    bool down = event->type == SDL_KEYDOWN;
    Uint16 held = event->keysym.mod;
    input_modifiers(queue, (held & KMOD_SHIFT ? MODIFIER_SHIFT : 0) |
                               (held & KMOD_CTRL ? MODIFIER_CTRL : 0) |
                               (held & KMOD_ALT ? MODIFIER_ALT : 0));
    Shortcut shortcut = shortcut_of(event->keysym, down);
    shortcuts_key(&queue->shortcuts, shortcut, down);
    int key = key_of(event->keysym, down);
    // A repeat of a key that the console does not hold would read as a new press.
    if (!(shortcut && down) && (!event->repeat || queue->keys[key])) {
        input_key(queue, key, down);
    }
    if (down && !sdl.IsTextInputActive()) {
        type_plainly(queue, event->keysym);
    }
}

void window_input_event(const SDL_Event *event, InputQueue *queue) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: key_event(queue, &event->key); break;
    case SDL_TEXTINPUT:
        for (Bytes text = bytes_of_string(event->text.text); text.size;) {
            input_text(queue, utf8_take(&text));
        }
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: mouse_button(queue, &event->button); break;
    case SDL_MOUSEWHEEL: input_mouse_wheel(queue, event->wheel.y); break;
    case SDL_KEYMAPCHANGED: window_read_layout(queue); break;
    default: break;
    }
}
