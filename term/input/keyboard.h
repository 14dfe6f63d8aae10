// term/input/keyboard.h: keys, from any of the three ways that terminals report them; the mouse;
// focus.
#ifndef TERM_INPUT_KEYBOARD_H
#define TERM_INPUT_KEYBOARD_H

#include "term/input/parser.h"
#include "term/input/releases.h"
#include "term/output/screen.h"

typedef struct {
    Holds holds;
    Releases releases;
    const Screen *screen; // For the mouse; may be NULL.
    Keys protocol;
    uint32_t high_surrogate;
    bool infers_modifiers; // They came with a stroke, and last as long as some other key does.
    // The control keys that a terminal in raw mode leaves to us. The owner clears them.
    bool wants_quit;
    bool wants_suspend;
    bool wants_redraw;
} Keyboard;

// It must not move afterwards.
void keyboard_init(Keyboard *keyboard, InputQueue *queue);

void keyboard_take(Keyboard *keyboard, const Token *token, int64_t now_ns);
void keyboard_expire(Keyboard *keyboard, int64_t now_ns); // Call often.
void keyboard_release_all(Keyboard *keyboard);

// Of an escape sequence: a CtKey, and 1 for F1. Zero for any other key.
int keyboard_named_key(const Token *token);
int keyboard_function_key(const Token *token);

#endif
