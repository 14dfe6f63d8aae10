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

static int seat_of(const WindowInput *input, SDL_JoystickID instance) {
    for (int player = 0; player < INPUT_PLAYERS; player++) {
        if (input->seats[player].pad && input->seats[player].instance == instance) {
            return player;
        }
    }
    return -1;
}

static void plug_in(WindowInput *input, int device) {
    SDL_JoystickGUID model = SDL_JoystickGetDeviceGUID(device);
    SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(device);
    Seat *best = NULL;
    bool found_own = false;
    for (Seat *seat = input->seats; seat < input->seats + INPUT_PLAYERS && !found_own; seat++) {
        found_own = !seat->pad && seat->was_taken && !memcmp(&seat->model, &model, sizeof model);
        best = found_own || (!best && !seat->pad) ? seat : best;
    }
    if (best && seat_of(input, instance) < 0) {
        *best = (Seat){SDL_GameControllerOpen(device), instance, model, true};
    }
}

static void unplug(WindowInput *input, int player, InputQueue *queue) {
    SDL_GameControllerClose(input->seats[player].pad);
    input->seats[player].pad = NULL;
    input_release_pad(queue, player);
}

static void pad_button(InputQueue *queue, int player, int pressed, bool down) {
    static const SDL_GameControllerButton BUTTONS[] = {SDL_CONTROLLER_BUTTON_DPAD_LEFT,
                                                       SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                                                       SDL_CONTROLLER_BUTTON_DPAD_UP,
                                                       SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                                                       SDL_CONTROLLER_BUTTON_A,
                                                       SDL_CONTROLLER_BUTTON_B,
                                                       SDL_CONTROLLER_BUTTON_X,
                                                       SDL_CONTROLLER_BUTTON_Y,
                                                       SDL_CONTROLLER_BUTTON_START,
                                                       SDL_CONTROLLER_BUTTON_BACK,
                                                       SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
                                                       SDL_CONTROLLER_BUTTON_RIGHTSHOULDER};
    for (int button = 0; button < (int)COUNT_OF(BUTTONS); button++) {
        if (BUTTONS[button] == pressed) {
            input_pad(queue, player, (PadButton)button, down);
        }
    }
    queue->menu |= down && pressed == SDL_CONTROLLER_BUTTON_GUIDE;
}

static void pad_axis(InputQueue *queue, int player, int moved, int value) {
    static const SDL_GameControllerAxis AXES[INPUT_AXES] = {
        SDL_CONTROLLER_AXIS_LEFTX,       SDL_CONTROLLER_AXIS_LEFTY,
        SDL_CONTROLLER_AXIS_RIGHTX,      SDL_CONTROLLER_AXIS_RIGHTY,
        SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_TRIGGERRIGHT};
    for (int axis = 0; axis < INPUT_AXES; axis++) {
        if (AXES[axis] == moved) {
            input_axis(queue, player, (CtAxis)axis, value);
        }
    }
}

static void pad_event(WindowInput *input, const SDL_Event *event, InputQueue *queue) {
    int player = seat_of(input, event->cdevice.which); // All these events start alike.
    if (player < 0) {
        return;
    }
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        unplug(input, player, queue);
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        pad_axis(queue, player, event->caxis.axis, event->caxis.value);
    } else {
        pad_button(queue, player, event->cbutton.button, event->cbutton.state == SDL_PRESSED);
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
    int key = key_at(event->keysym.scancode);
    // A repeat of a key that the console does not hold would read as a new press.
    if (!(shortcut && down) && (!event->repeat || queue->keys[key])) {
        input_key(queue, key, down);
    }
}

void window_input_event(WindowInput *input, const SDL_Event *event, InputQueue *queue) {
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
    case SDL_CONTROLLERDEVICEADDED: plug_in(input, event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
    case SDL_CONTROLLERAXISMOTION: pad_event(input, event, queue); break;
    default: break;
    }
}
