// tools/player/input/names.h: what scripts and the controls file call buttons and keys.
#ifndef TOOLS_PLAYER_INPUT_NAMES_H
#define TOOLS_PLAYER_INPUT_NAMES_H

#include "kernel/base/text.h"
#include "kernel/input/input.h"

#define BUTTON_CHOICES "a button (left, right, up, down, a, b, x, y, start or select)"
#define KEY_CHOICES "a key: one character, or a name such as enter or left"

// A pad's, then the mouse's.
extern const char *const BUTTON_NAMES[INPUT_BUTTONS + INPUT_MOUSE_BUTTONS];

int key_named(Bytes name); // Zero when there is none.
void text_add_key(Text *text, int key);

#endif
