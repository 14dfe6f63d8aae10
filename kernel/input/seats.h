// kernel/input/seats.h: who is playing. In a shared game each of the four players has a machine,
// and so a name, a keyboard and a mouse. All of that reaches the game as events in the input
// record, so it is the same on every machine and in a replay.
//
// There, every event's player is the seat that it came from. The console's own InputState has all
// four pads, and the keys and mouse of seat 0. Each other seat has an InputState in which it is
// player 0, just as its own machine sees it.
#ifndef KERNEL_INPUT_SEATS_H
#define KERNEL_INPUT_SEATS_H

#include "kernel/base/text.h"
#include "kernel/input/input.h"

enum { SEAT_NAME_BYTES = 16, SEAT_MOST_EVENTS = 3 };

// The code of the first is an Occupant's flags. The next two each carry half of a name in their x,
// y and code. After the last, the game is shared no longer.
enum { INPUT_EVENT_SEAT = 160, INPUT_EVENT_NAME, INPUT_EVENT_NAME_END, INPUT_EVENT_ALONE };

enum { SEAT_IS_TAKEN = 1, SEAT_INFERS_RELEASES = 2 };

// Any bytes will do.
typedef struct {
    uint8_t name[SEAT_NAME_BYTES]; // UTF-8, padded with zeros. The last byte is not used.
    uint8_t flags;
} Occupant;

// Zeroed, the game is one machine's.
typedef struct {
    bool is_shared;
    uint8_t typing;  // A bit for each player who has text input on for themselves.
    uint8_t stirred; // On one machine, a bit for each further player who has pressed a button.
    Occupant occupants[INPUT_PLAYERS];
    InputState inputs[INPUT_PLAYERS - 1];
} Seats;

// As input_apply, for `first` and the other seats. Takes any record.
void seats_apply(Seats *seats, InputState *first, const InputRecord *record);

// For a cart that asks who is present. Call it after each seats_apply.
void seats_note_presses(Seats *seats, const InputState *first);

bool seats_has_player(const Seats *seats, uint32_t player);

static inline const InputState *seats_input(const Seats *seats, const InputState *first, int seat) {
    return seat > 0 ? &seats->inputs[seat - 1] : first;
}

// Whether it is of a pad, and not of the keys or the mouse.
bool event_is_of_pad(const InputEvent *event);

// Adds the events that give the seat to `wanted`: all of them, or none if the record lacks room.
void seats_send(const Seats *seats, int seat, const Occupant *wanted, InputRecord *record);

// Cuts a name to the whole characters that fit, with '?' for any that is not printable.
void seat_name_set(uint8_t name[SEAT_NAME_BYTES], Bytes untrusted);

// Adds a name as it is shown, which is "Player 2" or "A watcher" for an empty one. A watcher's seat
// is negative.
void seat_name_add(Text *text, const uint8_t name[SEAT_NAME_BYTES], int seat);

// A section of the state.
void seats_write(const Seats *seats, StreamOut *out);
void seats_read(Seats *seats, StreamIn *in);

#endif
