// kernel/input/labels.h: what is printed on each player's buttons, so that a game can say "Press Z"
// to a keyboard and "Press A" to a phone. That depends on the device, so it reaches the game as
// events in the input record, and replays and rewinding stay true.
//
//   InputQueue --labels_send--> InputRecord --labels_apply--> Labels --labels_add_name--> text
#ifndef KERNEL_INPUT_LABELS_H
#define KERNEL_INPUT_LABELS_H

#include "kernel/base/text.h"
#include "kernel/input/input.h"

// Below LABEL_NONE, a label is a CtKey or a character. States and replays store these numbers.
typedef enum {
    LABEL_USUAL, // That of the usual key, so a keyboard adds nothing to a state.
    LABEL_NONE = 192,
    LABEL_START,
    LABEL_SELECT,
    LABEL_SOUTH,
    LABEL_EAST,
    LABEL_WEST,
    LABEL_NORTH,
    LABEL_CROSS,
    LABEL_CIRCLE,
    LABEL_SQUARE,
    LABEL_TRIANGLE,
    LABEL_L1,
    LABEL_R1,
    LABEL_L2,
    LABEL_R2,
    LABEL_L3,
    LABEL_R3,
    LABEL_NUMBERED = 224, // And the rest, for a joystick's buttons.
} Label;

// Any bytes will do.
typedef struct {
    uint8_t of[INPUT_PLAYERS][INPUT_BUTTONS];
} Labels;

// Adds the events that turn `seen` into the labels of the devices that are in use. Those that the
// record has no room for wait for the next.
void labels_send(const InputQueue *queue, const Labels *seen, InputRecord *record);
void labels_apply(Labels *labels, const InputRecord *record);

// What `labels` says of one player, as if of player 0. A guest's first player sits in another seat,
// whose usual keys are not theirs.
Labels labels_as_first(const Labels *labels, int player);

// Adds up to nine characters, or none for a button that nothing stands for.
void labels_add_name(const Labels *labels, int player, CtButton button, Text *text);

// A section of the state.
void labels_write(const Labels *labels, StreamOut *out);
void labels_read(Labels *labels, StreamIn *in);

#endif
