// tools/text/keys.h: what scripts, cart.ini and controls.ini call buttons and keys, and the lines
// by which those two files bind them.
#ifndef TOOLS_TEXT_KEYS_H
#define TOOLS_TEXT_KEYS_H

#include "kernel/input/input.h"
#include "tools/text/ini.h"

#define BUTTON_CHOICES "a button (left, right, up, down, a, b, x, y, start or select)"
#define KEY_CHOICES "a key: one character, or a name such as enter or left"

// A pad's, then the mouse's.
extern const char *const BUTTON_NAMES[INPUT_BUTTONS + INPUT_MOUSE_BUTTONS];

int key_named(Bytes name); // Zero when there is none.
void text_add_key(Text *text, int key);

// Takes a line such as `a = z space`. It replaces all that stood for that player's button, and
// takes its keys from whatever had them.
bool keys_bind(Bindings *bindings, int player, const IniLine *line, Error *err);

// Adds each key that stands for the control, after a space.
void text_add_keys_of(Text *text, const Bindings *bindings, int control);

#endif
