// kernel/input/shortcuts.h: the console's own keys. Each is a function key and a letter with Ctrl,
// neither of which a cart can see.
#ifndef KERNEL_INPUT_SHORTCUTS_H
#define KERNEL_INPUT_SHORTCUTS_H

#include "kernel/base/base.h"

typedef enum {
    SHORTCUT_NONE,
    SHORTCUT_REWIND,
    SHORTCUT_PAUSE,
    SHORTCUT_STEP,
    SHORTCUT_SLOWER,
    SHORTCUT_FASTER,
    SHORTCUT_SAVE,
    SHORTCUT_LOAD,
    SHORTCUT_SHOT,
    SHORTCUT_CLIP,
    SHORTCUT_OVERLAY,
    SHORTCUT_INSPECT,
    SHORTCUT_COUNT
} Shortcut;

typedef struct {
    int function_key; // 1 is F1.
    char letter;
    bool repeats;
    const char *help;
} ShortcutKeys;

extern const ShortcutKeys SHORTCUTS[SHORTCUT_COUNT];

Shortcut shortcut_of_function_key(int number);
Shortcut shortcut_of_letter(int letter);

// Zeroed, all are up.
typedef struct {
    bool is_down[SHORTCUT_COUNT];
    uint8_t presses[SHORTCUT_COUNT]; // Cleared by whoever answers them.
} Shortcuts;

// One that is already down repeats.
void shortcuts_key(Shortcuts *shortcuts, Shortcut shortcut, bool down);

#endif
