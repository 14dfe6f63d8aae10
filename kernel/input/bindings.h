// kernel/input/bindings.h: which keys, and which buttons of a real pad, stand for the players'
// buttons. They apply before input is recorded, so changing them changes no replay.
#ifndef KERNEL_INPUT_BINDINGS_H
#define KERNEL_INPUT_BINDINGS_H

#include "kernel/base/base.h"
#include "kernel/cart/constants.h"

enum {
    INPUT_PLAYERS = 4,
    INPUT_BUTTONS = CT_SELECT + 1,
    INPUT_CONTROLS = INPUT_PLAYERS * INPUT_BUTTONS, // A control is one player's one button.
    INPUT_KEYS = CT_KEY_ALT + 1,
};

// By position. The first ten usually stand for the CtButtons, in order.
typedef enum {
    PAD_LEFT,
    PAD_RIGHT,
    PAD_UP,
    PAD_DOWN,
    PAD_SOUTH,
    PAD_EAST,
    PAD_WEST,
    PAD_NORTH,
    PAD_START,
    PAD_BACK,
    PAD_LEFT_SHOULDER,
    PAD_RIGHT_SHOULDER,
    PAD_LEFT_TRIGGER,
    PAD_RIGHT_TRIGGER,
    PAD_LEFT_STICK, // Pressed in.
    PAD_RIGHT_STICK,
    PAD_NUMBERED, // The first of those whose position nobody knows.
    PAD_NUMBERS = 32,
    PAD_BUTTONS = PAD_NUMBERED + PAD_NUMBERS
} PadButton;

// It tells what is printed on the buttons. The last has only directions and numbered buttons.
typedef enum { PAD_OF_ANY_MAKE, PAD_OF_XBOX, PAD_OF_NINTENDO, PAD_OF_SONY, PAD_OF_NUMBERS } PadMake;

// By its maker's USB number.
PadMake pad_make_of_vendor(int vendor);

typedef struct {
    uint8_t keys[INPUT_KEYS]; // A control plus one, or zero.
    uint8_t pad[PAD_BUTTONS]; // A CtButton plus one, or zero.
} Bindings;

extern const Bindings USUAL_BINDINGS;

// The usual ones, but with a cart's `keys` if it has any. Any bytes will do.
Bindings bindings_with_keys(Bytes keys);

// What a key of the US layout types with Shift.
int key_shifted(int key);

#define CONTROL(player, button) ((player)*INPUT_BUTTONS + (int)(button))

static inline int control_player(int control) {
    return control / INPUT_BUTTONS;
}

static inline CtButton control_button(int control) {
    return (CtButton)(control % INPUT_BUTTONS);
}

// The control that a key stands for, or -1.
static inline int bindings_control(const Bindings *bindings, int key) {
    return (uint32_t)key < INPUT_KEYS ? bindings->keys[key] - 1 : -1;
}

#endif
