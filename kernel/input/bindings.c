#include "kernel/input/bindings.h"

#define FIRST(button) (CONTROL(0, button) + 1)
#define SECOND(button) (CONTROL(1, button) + 1)

// The first player's buttons are also beside the arrows, to leave the left side to a second.
const Bindings USUAL_BINDINGS = {
    .keys =
        {
            [CT_KEY_LEFT] = FIRST(CT_LEFT),
            [CT_KEY_RIGHT] = FIRST(CT_RIGHT),
            [CT_KEY_UP] = FIRST(CT_UP),
            [CT_KEY_DOWN] = FIRST(CT_DOWN),
            ['z'] = FIRST(CT_A),
            ['x'] = FIRST(CT_B),
            ['c'] = FIRST(CT_X),
            ['v'] = FIRST(CT_Y),
            ['.'] = FIRST(CT_A),
            ['/'] = FIRST(CT_B),
            [';'] = FIRST(CT_X),
            ['\''] = FIRST(CT_Y),
            [CT_KEY_ENTER] = FIRST(CT_START),
            [CT_KEY_TAB] = FIRST(CT_SELECT),
            ['a'] = SECOND(CT_LEFT),
            ['d'] = SECOND(CT_RIGHT),
            ['w'] = SECOND(CT_UP),
            ['s'] = SECOND(CT_DOWN),
            ['f'] = SECOND(CT_A),
            ['g'] = SECOND(CT_B),
            ['r'] = SECOND(CT_X),
            ['t'] = SECOND(CT_Y),
            ['e'] = SECOND(CT_START),
            ['q'] = SECOND(CT_SELECT),
        },
    .pad = {CT_LEFT + 1, CT_RIGHT + 1, CT_UP + 1, CT_DOWN + 1, CT_A + 1, CT_B + 1, CT_X + 1,
            CT_Y + 1, CT_START + 1, CT_SELECT + 1,
            // As on most plain USB pads.
            [PAD_NUMBERED] = CT_A + 1, CT_B + 1, CT_X + 1, CT_Y + 1,
            [PAD_NUMBERED + 8] = CT_SELECT + 1, CT_START + 1},
};

int key_shifted(int key) {
    static const char PLAIN[] = "`1234567890-=[]\\;',./";
    static const char SHIFTED[] = "~!@#$%^&*()_+{}|:\"<>?";
    for (int i = 0; PLAIN[i]; i++) {
        if (PLAIN[i] == key) {
            return SHIFTED[i];
        }
    }
    return key >= 'a' && key <= 'z' ? key - 'a' + 'A' : key;
}

Bindings bindings_with_keys(Bytes keys) {
    Bindings bindings = USUAL_BINDINGS;
    for (uint32_t key = 0; key < min_u32(keys.size, INPUT_KEYS); key++) {
        bool is_sound = keys.data[key] <= INPUT_CONTROLS && key && key != CT_KEY_ESCAPE;
        bindings.keys[key] = is_sound ? keys.data[key] : 0;
    }
    return bindings;
}

PadMake pad_make_of_vendor(int vendor) {
    enum { MICROSOFT = 0x045E, SONY = 0x054C, NINTENDO = 0x057E };
    return vendor == MICROSOFT  ? PAD_OF_XBOX
           : vendor == SONY     ? PAD_OF_SONY
           : vendor == NINTENDO ? PAD_OF_NINTENDO
                                : PAD_OF_ANY_MAKE;
}
