// gfx/backend/board/device.h: one evdev device, and what its events mean. It may be a keyboard, a
// pad or both, and nothing that it reports is trusted.
#ifndef GFX_BACKEND_BOARD_DEVICE_H
#define GFX_BACKEND_BOARD_DEVICE_H

#include <linux/input.h>

#include "kernel/console/desk.h"

typedef struct {
    uint8_t bytes[KEY_CNT / 8];
} KeyBits;

static inline bool bit_is_set(const uint8_t *bytes, int bit) {
    return bytes[bit / 8] >> bit % 8 & 1;
}

typedef struct {
    int32_t least;
    int32_t most; // No more than `least` for an axis that it lacks.
} Range;

typedef struct {
    bool is_open;
    int fd;
    int number; // As in its file's name.
    struct input_id model;
    bool is_keyboard;
    bool types;       // No console turns its keys into text.
    bool is_dropping; // Events were lost, so those up to the next report make no sense.
    bool caps_lock;
    PadMake make;
    bool is_announced; // To the queue.
    int player;        // -1 unless it is a pad, and has a seat.
    KeyBits down;
    Range ranges[ABS_CNT];
} Device;

int keyboard_key_at(int code); // A CtKey, a character of the US layout, or zero.
bool keyboard_has_keys(const KeyBits *keys);
void keyboard_key(Device *device, int code, bool down, bool repeats, Inbox *inbox);
void keyboard_pass_text(Inbox *inbox); // From the game's queue to a desk that has the keys.

bool pad_has_buttons(const KeyBits *keys);
void pad_button(const Device *device, int code, bool down, InputQueue *queue);
void pad_axis(const Device *device, int code, int32_t value, InputQueue *queue);

#endif
