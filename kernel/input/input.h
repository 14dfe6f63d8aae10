// kernel/input/input.h: from what backends report to the one record that a tick may see.
//
//   backend --> InputQueue --input_take--> InputRecord --input_apply--> InputState
#ifndef KERNEL_INPUT_INPUT_H
#define KERNEL_INPUT_INPUT_H

#include "kernel/base/stream.h"
#include "kernel/input/bindings.h"
#include "kernel/input/shortcuts.h"

enum {
    INPUT_MOUSE = INPUT_PLAYERS, // Its buttons are kept like a fifth player's.
    INPUT_DEVICES,
    INPUT_MOUSE_BUTTONS = CT_MOUSE_MIDDLE + 1,
    INPUT_KEY_WORDS = (INPUT_KEYS + 31) / 32,
    INPUT_AXES = CT_RIGHT_TRIGGER + 1,
    INPUT_AXIS_MAX = 127,
    INPUT_EVENTS_PER_TICK = 64, // More wait for the next tick.
    INPUT_QUEUE_EVENTS = 1024,  // When nearly full, only releases are accepted.
};

// Events that no cart sees. The first four change whether a button or a key is down, with no press
// or release: a terminal learns only from its repeats that a key which it let go of was held all
// along. The code of the fifth is 256 times an axis, plus its value as a byte. For the sixth, see
// scores.h. The seventh comes with each repeat of a key that stands for a button. The code of the
// eighth is 256 times a button, plus its label: see labels.h. For the ninth, see offers.h.
enum {
    INPUT_EVENT_RESUME = 128,
    INPUT_EVENT_LAPSE,
    INPUT_EVENT_KEY_RESUME,
    INPUT_EVENT_KEY_LAPSE,
    INPUT_EVENT_AXIS,
    INPUT_EVENT_SCORES,
    INPUT_EVENT_REPEAT,
    INPUT_EVENT_LABEL,
    INPUT_EVENT_MENU_ITEM,
};

// As CtEvent.
typedef struct {
    uint8_t kind;
    uint8_t player;
    int16_t x;
    int16_t y;
    int32_t code;
} InputEvent;

// Recording each of these records the game.
typedef struct {
    bool infers_releases;
    uint32_t count;
    InputEvent events[INPUT_EVENTS_PER_TICK];
} InputRecord;

typedef struct {
    uint16_t held[INPUT_DEVICES]; // A bit for each button.
    uint16_t pressed[INPUT_DEVICES];
    uint16_t released[INPUT_DEVICES];
    uint16_t repeated[INPUT_DEVICES];
    int16_t mouse_x;
    int16_t mouse_y;
    uint32_t keys_held[INPUT_KEY_WORDS];
    uint32_t keys_pressed[INPUT_KEY_WORDS];
    int8_t axes[INPUT_PLAYERS][INPUT_AXES];
} InputState;

static inline bool input_has_key(const uint32_t words[INPUT_KEY_WORDS], int key) {
    return (uint32_t)key < INPUT_KEYS && (words[key / 32] >> key % 32 & 1);
}

// A button is down while any source holds it.
typedef enum { SOURCE_KEYS, SOURCE_PAD, SOURCE_STICK, SOURCE_SCRIPT, SOURCE_TOUCH } InputSource;

// Zeroed, it is empty. It reports only changes, so each press has exactly one release.
typedef struct {
    InputEvent events[INPUT_QUEUE_EVENTS];
    uint32_t count;
    uint8_t sources[INPUT_DEVICES][INPUT_BUTTONS]; // A bit for each InputSource.
    bool keys[INPUT_KEYS];
    int16_t mouse_x;
    int16_t mouse_y;
    bool resumed[INPUT_KEYS];            // Down with no press.
    uint64_t pad_buttons[INPUT_PLAYERS]; // A bit for each PadButton that is down.
    uint8_t pad_pressed; // The latest PadButton, plus one. Cleared by whoever waits for one.
    InputSource last_sources[INPUT_PLAYERS]; // What each player has in their hands.
    PadMake pad_makes[INPUT_PLAYERS];
    uint8_t keycaps[INPUT_KEYS]; // The ASCII on each key. Zero: as on a US keyboard.
    int8_t axes[INPUT_PLAYERS][INPUT_AXES];
    const Bindings *bindings; // NULL for the usual ones.
    bool infers_releases;
    bool text_input;  // Set by the loop, from the cart.
    bool menu;        // Esc was pressed. Cleared by whoever answers it.
    uint32_t strokes; // Presses and movements so far, to tell that somebody is there.
    Shortcuts shortcuts;
} InputQueue;

void input_button(InputQueue *queue, InputSource source, int player, CtButton button, bool down);

// `key` is a CtKey or a character of the US layout. A key that is already down repeats.
void input_key(InputQueue *queue, int key, bool down);

// Presses or releases the modifier keys that differ from these. They never repeat.
enum { MODIFIER_SHIFT = 1, MODIFIER_CTRL = 2, MODIFIER_ALT = 4 };
void input_modifiers(InputQueue *queue, unsigned held);

// Puts the button of a key that is up back down, or up again, with no press or release.
void input_resume_key(InputQueue *queue, int key, bool down);

// A repeat that is never a new press: a key that is up is resumed first.
void input_repeat_key(InputQueue *queue, int key);

static inline const Bindings *input_bindings(const InputQueue *queue) {
    return queue->bindings ? queue->bindings : &USUAL_BINDINGS;
}

// Start and Back together open the menu, since not every pad has a Guide button.
void input_pad(InputQueue *queue, int player, PadButton pad_button, bool down);

// `value` is from -32768 to 32767. The left stick also presses the directions.
void input_axis(InputQueue *queue, int player, CtAxis axis, int value);

void input_text(InputQueue *queue, uint32_t codepoint); // Control characters are ignored.
void input_mouse_move(InputQueue *queue, int x, int y);
void input_mouse_button(InputQueue *queue, CtMouseButton button, bool down);
void input_mouse_wheel(InputQueue *queue, int steps);

void input_menu_item(InputQueue *queue, int32_t code);

// The first player is taken to stay at the keyboard until they touch the pad.
void input_plug_pad(InputQueue *queue, int player, PadMake make);
void input_unplug_pad(InputQueue *queue, int player);
void input_release_pad(InputQueue *queue, int player);

// For when the focus is lost: lets go of everything but what a script holds.
void input_release_all(InputQueue *queue);

// Takes events in order, and stops before one that would press or release a button twice.
void input_take(InputQueue *queue, InputRecord *record);

// For one that was taken, and must wait after all.
void input_put_back(InputQueue *queue, const InputEvent *event);

// Takes any record.
void input_apply(InputState *state, const InputRecord *record);

// For a game that has jumped in time, or missed events: queues those that lead from its state to
// what is down now. What is down already comes with no press.
void input_catch_up(InputQueue *queue, const InputState *state);

// For the same with no player: a script is taken to hold whatever the state does.
void input_adopt(InputQueue *queue, const InputState *state);

// A section of the state.
void input_write(const InputState *state, StreamOut *out);
void input_read(InputState *state, StreamIn *in);

#endif
