// tools/player/input/controls.h: the player's own bindings, from controls.ini. See
// docs/controls.md.
#ifndef TOOLS_PLAYER_INPUT_CONTROLS_H
#define TOOLS_PLAYER_INPUT_CONTROLS_H

#include "kernel/base/arena.h"
#include "kernel/input/input.h"

extern const char *const PAD_NAMES[PAD_BUTTONS];

// Gives the queue the usual bindings or the cart's own, changed by the file if there is one. A
// headless run does without, so that a script means the same on every machine.
bool controls_load(InputQueue *queue, Bindings *bindings, Bytes cart_keys, Arena *arena,
                   Error *err);

// A section of the file: a player's keys, or this.
enum { CONTROLS_OF_PAD = INPUT_PLAYERS };

// Makes `source`, a key or a PadButton, stand for a button. With a `button` of INPUT_BUTTONS, it
// takes back the whole section.
typedef struct {
    int section;
    int button;
    int source;
} Rebinding;

// Changes the bindings at once, and then the file if `keeps`. Its other lines stay as they are.
// The arena is only borrowed.
bool controls_change(InputQueue *queue, Bindings *bindings, Bytes cart_keys, Rebinding change,
                     bool keeps, Arena *arena, Error *err);

// Changes those that the text names. `path` is for messages.
bool controls_parse(Bindings *bindings, Bytes text, const char *path, Error *err);

#endif
