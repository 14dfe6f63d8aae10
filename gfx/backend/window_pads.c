#include "gfx/backend/window_pads.h"

void window_pads_start(void) {
    // Buttons go by position. SDL would swap those of Nintendo's pads to match their letters.
    sdl.SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    sdl.InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static int seat_of(const WindowPads *pads, SDL_JoystickID instance) {
    for (int player = 0; player < INPUT_PLAYERS; player++) {
        if (pads->seats[player].is_taken && pads->seats[player].instance == instance) {
            return player;
        }
    }
    return -1;
}

static void take_seat(WindowPads *pads, SDL_Joystick *stick, PadMake make, InputQueue *queue) {
    SDL_JoystickGUID model = sdl.JoystickGetGUID(stick);
    SDL_JoystickID instance = sdl.JoystickInstanceID(stick);
    Seat *best = NULL;
    bool found_own = false;
    for (Seat *seat = pads->seats; seat < pads->seats + INPUT_PLAYERS && !found_own; seat++) {
        found_own =
            !seat->is_taken && seat->was_taken && !memcmp(&seat->model, &model, sizeof model);
        best = found_own || (!best && !seat->is_taken) ? seat : best;
    }
    if (best && seat_of(pads, instance) < 0) {
        *best = (Seat){true, true, instance, model};
        input_plug_pad(queue, (int)(best - pads->seats), make);
    }
}

// SDL knows the pads that others make for each console.
static PadMake make_of(SDL_GameController *pad) {
    switch (sdl.GameControllerGetType(pad)) {
    case SDL_CONTROLLER_TYPE_XBOX360:
    case SDL_CONTROLLER_TYPE_XBOXONE: return PAD_OF_XBOX;
    case SDL_CONTROLLER_TYPE_PS3:
    case SDL_CONTROLLER_TYPE_PS4:
    case SDL_CONTROLLER_TYPE_PS5: return PAD_OF_SONY;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO: return PAD_OF_NINTENDO;
    default: return pad_make_of_vendor(sdl.GameControllerGetVendor(pad));
    }
}

// Some mice and keyboards pass for joysticks, so one of unknown layout gets its seat only when a
// button is pressed.
static void plug_in(WindowPads *pads, int device, Inbox *inbox) {
    SDL_GameController *pad = sdl.IsGameController(device) ? sdl.GameControllerOpen(device) : NULL;
    if (pad) {
        take_seat(pads, sdl.GameControllerGetJoystick(pad), make_of(pad), &inbox->input);
        return;
    }
    SDL_Joystick *stick = sdl.JoystickOpen(device);
    if (stick && sdl.JoystickNumButtons(stick) > 0) {
        const char *name = sdl.JoystickName(stick);
        Text news = TEXT_OVER(inbox->news.message);
        text_add(&news, "The layout of '");
        text_add_printable(&news, bytes_of_string(name ? name : "a joystick"));
        text_add(&news, "' is unknown. Press a button to use it; Esc, Controls sets them.");
    }
}

static void unplug(WindowPads *pads, SDL_JoystickID instance, InputQueue *queue) {
    SDL_GameController *pad = sdl.GameControllerFromInstanceID(instance);
    if (pad) {
        sdl.GameControllerClose(pad);
    } else {
        sdl.JoystickClose(sdl.JoystickFromInstanceID(instance));
    }
    int player = seat_of(pads, instance);
    if (player >= 0) {
        pads->seats[player].is_taken = false;
        input_unplug_pad(queue, player);
    }
}

static void pad_button(InputQueue *queue, int player, int pressed, bool down) {
    static const uint8_t BUTTONS[][2] = {{SDL_CONTROLLER_BUTTON_DPAD_LEFT, PAD_LEFT},
                                         {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, PAD_RIGHT},
                                         {SDL_CONTROLLER_BUTTON_DPAD_UP, PAD_UP},
                                         {SDL_CONTROLLER_BUTTON_DPAD_DOWN, PAD_DOWN},
                                         {SDL_CONTROLLER_BUTTON_A, PAD_SOUTH},
                                         {SDL_CONTROLLER_BUTTON_B, PAD_EAST},
                                         {SDL_CONTROLLER_BUTTON_X, PAD_WEST},
                                         {SDL_CONTROLLER_BUTTON_Y, PAD_NORTH},
                                         {SDL_CONTROLLER_BUTTON_START, PAD_START},
                                         {SDL_CONTROLLER_BUTTON_BACK, PAD_BACK},
                                         {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, PAD_LEFT_SHOULDER},
                                         {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, PAD_RIGHT_SHOULDER},
                                         {SDL_CONTROLLER_BUTTON_LEFTSTICK, PAD_LEFT_STICK},
                                         {SDL_CONTROLLER_BUTTON_RIGHTSTICK, PAD_RIGHT_STICK}};
    for (size_t i = 0; i < COUNT_OF(BUTTONS); i++) {
        if (BUTTONS[i][0] == pressed) {
            input_pad(queue, player, (PadButton)BUTTONS[i][1], down);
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

static void pad_event(const WindowPads *pads, const SDL_Event *event, InputQueue *queue) {
    int player = seat_of(pads, event->cdevice.which); // All these events start alike.
    if (player >= 0 && event->type == SDL_CONTROLLERAXISMOTION) {
        pad_axis(queue, player, event->caxis.axis, event->caxis.value);
    } else if (player >= 0) {
        pad_button(queue, player, event->cbutton.button, event->cbutton.state == SDL_PRESSED);
    }
}

// Only the first two axes are read, since a further one may be a throttle that rests anywhere.
static void joystick_event(WindowPads *pads, const SDL_Event *event, InputQueue *queue) {
    static const uint8_t WAYS[] = {SDL_HAT_LEFT, SDL_HAT_RIGHT, SDL_HAT_UP, SDL_HAT_DOWN};
    SDL_JoystickID instance = event->jdevice.which;
    SDL_Joystick *stick = sdl.JoystickFromInstanceID(instance);
    if (!stick || sdl.GameControllerFromInstanceID(instance)) {
        return;
    }
    if (event->type == SDL_JOYBUTTONDOWN) {
        take_seat(pads, stick, PAD_OF_NUMBERS, queue);
    }
    int player = seat_of(pads, instance);
    if (player < 0) {
        return;
    }
    if (event->type == SDL_JOYHATMOTION) {
        for (PadButton way = PAD_LEFT; way <= PAD_DOWN; way++) {
            input_pad(queue, player, way, event->jhat.value & WAYS[way]);
        }
    } else if (event->type == SDL_JOYAXISMOTION) {
        if (event->jaxis.axis <= CT_LEFT_STICK_Y) {
            input_axis(queue, player, (CtAxis)event->jaxis.axis, event->jaxis.value);
        }
    } else if (event->jbutton.button < PAD_NUMBERS) {
        input_pad(queue, player, (PadButton)(PAD_NUMBERED + event->jbutton.button),
                  event->type == SDL_JOYBUTTONDOWN);
    }
}

void window_pads_event(WindowPads *pads, const SDL_Event *event, Inbox *inbox) {
    switch (event->type) {
    case SDL_JOYDEVICEADDED: plug_in(pads, event->jdevice.which, inbox); break;
    case SDL_JOYDEVICEREMOVED: unplug(pads, event->jdevice.which, &inbox->input); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
    case SDL_CONTROLLERAXISMOTION: pad_event(pads, event, &inbox->input); break;
    case SDL_JOYBUTTONDOWN:
    case SDL_JOYBUTTONUP:
    case SDL_JOYAXISMOTION:
    case SDL_JOYHATMOTION: joystick_event(pads, event, &inbox->input); break;
    default: break;
    }
}
