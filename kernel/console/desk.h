// kernel/console/desk.h: a backend as a tool sees it. A game gets buttons and a screen of its own
// size; an editor needs keys with their modifiers, pasted text, and all the room that there is.
//
// A backend that can be a desk has a second table of calls, on the same `self`. Only `cartty edit`
// refers to those tables, so the linker leaves them out of the player.
#ifndef KERNEL_CONSOLE_DESK_H
#define KERNEL_CONSOLE_DESK_H

#include "kernel/console/backend.h"

typedef enum {
    DESK_KEY,
    DESK_PASTED, // One character of a text, which is never a command.
    DESK_PASTE_END,
    DESK_PRESS, // Of a CtMouseButton.
    DESK_RELEASE,
    DESK_MOVE,
    DESK_WHEEL, // Up is positive.
    DESK_CLOSE, // The window's button.
} DeskEventKind;

// A key is the character that it types, or one of these plus a CtKey or a function key's number.
enum { DESK_NAMED = 1 << 21, DESK_FUNCTION = 2 << 21 };

// With Ctrl, a letter is in lower case. Shift is part of any other character.
enum { DESK_SHIFT = 1, DESK_CTRL = 4 };

typedef struct {
    DeskEventKind kind;
    int modifiers;
    int32_t code;
    Point at; // The mouse, in dots.
} DeskEvent;

enum { DESK_MAX_EVENTS = 1024 }; // More are dropped. No poll of a terminal gives that many.

struct DeskInput {
    bool has_keys; // Otherwise the game has them, but for Ctrl-C, Q, U and Z.
    uint32_t count;
    DeskEvent events[DESK_MAX_EVENTS];
};

static inline void desk_add(DeskInput *input, DeskEvent event) {
    if (input->count < DESK_MAX_EVENTS) {
        input->events[input->count++] = event;
    }
}

// True when the key is the desk's, and not the game's. Whatever follows a key that leaves the game
// is the desk's too, though it comes before the desk has had its turn.
static inline bool desk_add_key(DeskInput *input, int32_t key, int modifiers) {
    bool has_ctrl = modifiers & DESK_CTRL;
    bool has_room = input->count < DESK_MAX_EVENTS;
    input->has_keys |= has_room && has_ctrl && (key == 'c' || key == 'q');
    bool is_ours = input->has_keys || (has_ctrl && (key == 'u' || key == 'z'));
    if (key && is_ours) {
        desk_add(input, (DeskEvent){DESK_KEY, modifiers, key, {0, 0}});
    }
    return is_ours;
}

// Text lies in cells, and pictures in dots: a terminal's half blocks, or a screen's pixels.
enum { DESK_CELL_WIDTH = 8, DESK_CELL_HEIGHT = 16 };

typedef struct {
    Point cells;
    bool has_characters; // Then a cell is 1x2 dots.
    bool lacks_pointer;  // Nothing else shows where the mouse is.
} DeskRoom;

typedef struct {
    uint32_t codepoint; // Printable, or zero after a wide one.
    uint32_t fg, bg;    // 0xRRGGBB.
    bool bold;
} DeskCell;

// A backend that has characters shows the cells. The others show the dots, text and all.
typedef struct {
    Point size; // In cells.
    const DeskCell *cells;
    const uint32_t *dots;
    const uint32_t *palette; // 256 colours that are likely to be used.
} DeskPicture;

typedef struct {
    // Call first, and whenever `has_keys` changes. The input is the inbox's `desk`.
    void (*follow)(void *self, Inbox *inbox);

    // As the backend's own, but any event ends the wait.
    void (*poll)(void *self, Inbox *inbox, int64_t wait_ns);

    DeskRoom (*room)(void *self);
    bool (*show)(void *self, const DeskPicture *picture, Error *err);

    // Its frames will now be those of this cart. The arena takes the place of the last one given.
    bool (*change_cart)(void *self, const Cart *cart, Arena *arena, Error *err);

    // The system's clipboard; either may be NULL. The text lasts until the next call.
    void (*copy)(void *self, const char *text);
    const char *(*paste)(void *self);

    // Gives the screen to another program, or takes it back. NULL where both can have one.
    void (*lend)(void *self, bool lends);
} DeskBackend;

// How many of a screen's pixels a dot takes each way: as many as leave room to work in.
static inline int desk_scale(Point pixels, int wanted) {
    Point least = wanted ? (Point){80, 24} : (Point){112, 32};
    int most =
        min_int(pixels.x / (least.x * DESK_CELL_WIDTH), pixels.y / (least.y * DESK_CELL_HEIGHT));
    return max_int(wanted ? min_int(wanted, most) : most, 1);
}

static inline Point desk_cells(Point pixels, int scale) {
    return (Point){max_int(pixels.x / (scale * DESK_CELL_WIDTH), 1),
                   max_int(pixels.y / (scale * DESK_CELL_HEIGHT), 1)};
}

#endif
