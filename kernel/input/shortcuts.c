#include "kernel/input/shortcuts.h"

const ShortcutKeys SHORTCUTS[SHORTCUT_COUNT] = {
    [SHORTCUT_REWIND] = {6, 'r', false, "rewind, while held"},
    [SHORTCUT_PAUSE] = {4, 'p', false, "pause"},
    [SHORTCUT_STEP] = {7, 'n', true, "one tick"},
    [SHORTCUT_SLOWER] = {2, 'd', false, "slower"},
    [SHORTCUT_FASTER] = {3, 'f', false, "faster"},
    [SHORTCUT_SAVE] = {5, 's', false, "save the state"},
    [SHORTCUT_LOAD] = {9, 'o', false, "load it"},
    [SHORTCUT_SHOT] = {12, 'k', false, "screenshot"},
    [SHORTCUT_CLIP] = {8, 'g', false, "GIF of the last 10 s"},
    [SHORTCUT_OVERLAY] = {1, 't', false, "debug overlay"},
    [SHORTCUT_INSPECT] = {10, 'e', false, "inspector"},
};

Shortcut shortcut_of_function_key(int number) {
    Shortcut shortcut = SHORTCUT_COUNT - 1;
    while (shortcut && SHORTCUTS[shortcut].function_key != number) {
        shortcut--;
    }
    return shortcut;
}

Shortcut shortcut_of_letter(int letter) {
    Shortcut shortcut = SHORTCUT_COUNT - 1;
    while (shortcut && SHORTCUTS[shortcut].letter != letter) {
        shortcut--;
    }
    return shortcut;
}

void shortcuts_key(Shortcuts *shortcuts, Shortcut shortcut, bool down) {
    if (shortcut == SHORTCUT_NONE) {
        return;
    }
    bool counts = down && (!shortcuts->is_down[shortcut] || SHORTCUTS[shortcut].repeats);
    shortcuts->presses[shortcut] += counts && shortcuts->presses[shortcut] < UINT8_MAX;
    shortcuts->is_down[shortcut] = down;
}
