// kernel/input/scores.h: a cart's table of high scores. Others may change the table while a game
// runs, so it reaches the game as events in the input record, and replays and rewinding stay true.
//
//   the host's view --scores_send--> InputRecord --scores_apply--> the cart's view
#ifndef KERNEL_INPUT_SCORES_H
#define KERNEL_INPUT_SCORES_H

#include "kernel/input/input.h"

enum { SCORE_PLACES = 10, SCORE_NAME_BYTES = 12, SCORE_ROW_BYTES = SCORE_NAME_BYTES + 4 };

// A row is the player's own if it has their name, unless the name's last byte says otherwise.
enum { SCORE_AT_OWNER = SCORE_NAME_BYTES - 1, SCORE_OF_ANOTHER = 1, SCORE_OF_PLAYER = 2 };

#define SCORE_NAMELESS "you"

// As a state has it. A row is a name in UTF-8, padded with zeros, and the points; it is empty if
// the name is. Any bytes will do. Zeroed, it is empty.
typedef struct {
    uint8_t rows[SCORE_PLACES][SCORE_ROW_BYTES];
} ScoreTable;

typedef struct {
    ScoreTable table;
    uint8_t own[SCORE_ROW_BYTES]; // The player's name, if there is one.
} ScoreView;

typedef struct {
    ScoreView view;
    ScoreTable fresh; // What the cart has submitted, until it is taken. No part of the state.
} Scores;

// Returns the row's place, which is after its equals; or -1 when it is not good enough.
int score_table_add(ScoreTable *table, const uint8_t row[SCORE_ROW_BYTES]);

static inline int32_t score_points(const uint8_t row[SCORE_ROW_BYTES]) {
    return get_i32(row + SCORE_NAME_BYTES);
}

static inline bool score_table_is_empty(const ScoreTable *table) {
    return !table->rows[0][0];
}

// Adds the events that turn `seen` into `wanted`: all of them, or none if the record lacks room.
void scores_send(const ScoreView *wanted, const ScoreView *seen, InputRecord *record);
void scores_apply(Scores *scores, const InputRecord *record);

// A section of the state.
void scores_write(const Scores *scores, StreamOut *out);
void scores_read(Scores *scores, StreamIn *in);

#endif
