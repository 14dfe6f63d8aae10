// As in the kernel's "Linux Gamepad Specification", and as the drivers that depart from it do.
#include "gfx/backend/board/device.h"

enum { AXIS_MOST = 32767 };

// For each: the specification's code, then that of a plain USB joystick, or of a wireless Xbox
// pad's cross.
static const int CODES[][2] = {
    [PAD_LEFT] = {BTN_DPAD_LEFT, BTN_TRIGGER_HAPPY1},
    [PAD_RIGHT] = {BTN_DPAD_RIGHT, BTN_TRIGGER_HAPPY2},
    [PAD_UP] = {BTN_DPAD_UP, BTN_TRIGGER_HAPPY3},
    [PAD_DOWN] = {BTN_DPAD_DOWN, BTN_TRIGGER_HAPPY4},
    [PAD_SOUTH] = {BTN_SOUTH, BTN_THUMB2},
    [PAD_EAST] = {BTN_EAST, BTN_THUMB},
    [PAD_WEST] = {BTN_WEST, BTN_TOP},
    [PAD_NORTH] = {BTN_NORTH, BTN_TRIGGER},
    [PAD_START] = {BTN_START, BTN_BASE4},
    [PAD_BACK] = {BTN_SELECT, BTN_BASE3},
    [PAD_LEFT_SHOULDER] = {BTN_TL, BTN_TOP2},
    [PAD_RIGHT_SHOULDER] = {BTN_TR, BTN_PINKIE},
    [PAD_LEFT_STICK] = {BTN_THUMBL},
    [PAD_RIGHT_STICK] = {BTN_THUMBR},
};

bool pad_has_buttons(const KeyBits *keys) {
    return bit_is_set(keys->bytes, BTN_GAMEPAD) || bit_is_set(keys->bytes, BTN_JOYSTICK);
}

static bool has_axis(const Device *device, int code) {
    return device->ranges[code].least < device->ranges[code].most;
}

// The CtAxis, or -1. Z and RZ are the triggers, unless they are needed for the right stick.
static int axis_of(const Device *device, int code) {
    bool has_right_stick = has_axis(device, ABS_RX);
    switch (code) {
    case ABS_X: return CT_LEFT_STICK_X;
    case ABS_Y: return CT_LEFT_STICK_Y;
    case ABS_RX: return CT_RIGHT_STICK_X;
    case ABS_RY: return CT_RIGHT_STICK_Y;
    case ABS_Z: return has_right_stick ? CT_LEFT_TRIGGER : CT_RIGHT_STICK_X;
    case ABS_RZ: return has_right_stick ? CT_RIGHT_TRIGGER : CT_RIGHT_STICK_Y;
    case ABS_HAT2Y:
    case ABS_BRAKE: return CT_LEFT_TRIGGER;
    case ABS_HAT2X:
    case ABS_GAS: return CT_RIGHT_TRIGGER;
    default: return -1;
    }
}

static void press_trigger(const Device *device, CtAxis trigger, bool down, InputQueue *queue) {
    for (int code = 0; code < ABS_CNT; code++) {
        if (has_axis(device, code) && axis_of(device, code) == (int)trigger) {
            return;
        }
    }
    input_axis(queue, device->player, trigger, down ? AXIS_MOST : 0);
}

// The PadButton, or -1. A joystick's further buttons have numbers, so that they can be bound.
static int button_of(int code) {
    for (int button = 0; button < (int)COUNT_OF(CODES); button++) {
        if (CODES[button][0] == code || CODES[button][1] == code) {
            return button;
        }
    }
    return code >= BTN_JOYSTICK && code < BTN_GAMEPAD ? PAD_NUMBERED + code - BTN_JOYSTICK : -1;
}

void pad_button(const Device *device, int code, bool down, InputQueue *queue) {
    // Xbox pads report their labels, and the code of X is that of north.
    if (device->make == PAD_OF_XBOX && (code == BTN_X || code == BTN_Y)) {
        code = code == BTN_X ? BTN_WEST : BTN_NORTH;
    }
    int button = button_of(code);
    if (button >= 0) {
        input_pad(queue, device->player, (PadButton)button, down);
    }
    if (code == BTN_TL2 || code == BTN_TR2) {
        press_trigger(device, code == BTN_TL2 ? CT_LEFT_TRIGGER : CT_RIGHT_TRIGGER, down, queue);
    }
    queue->menu |= down && code == BTN_MODE;
}

void pad_axis(const Device *device, int code, int32_t value, InputQueue *queue) {
    if (!has_axis(device, code)) {
        return;
    }
    Range range = device->ranges[code];
    int64_t along = (int64_t)clamp_int(value, range.least, range.most) - range.least;
    int from_least = (int)(along * 2 * AXIS_MOST / ((int64_t)range.most - range.least));
    int from_middle = from_least - AXIS_MOST;
    int axis = axis_of(device, code);
    if (code == ABS_HAT0X || code == ABS_HAT0Y) {
        bool is_x = code == ABS_HAT0X;
        input_pad(queue, device->player, is_x ? PAD_LEFT : PAD_UP, from_middle < -AXIS_MOST / 2);
        input_pad(queue, device->player, is_x ? PAD_RIGHT : PAD_DOWN, from_middle > AXIS_MOST / 2);
    } else if (axis >= 0) {
        bool is_trigger = axis == CT_LEFT_TRIGGER || axis == CT_RIGHT_TRIGGER;
        input_axis(queue, device->player, (CtAxis)axis, is_trigger ? from_least / 2 : from_middle);
    }
}
