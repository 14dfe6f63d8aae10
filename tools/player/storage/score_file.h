// tools/player/storage/score_file.h: a game's high scores in its folder. A row there has more than
// a cart sees: whose it is, since names are freely chosen, and which ending earned it, since an
// ending can be played again.
#ifndef TOOLS_PLAYER_STORAGE_SCORE_FILE_H
#define TOOLS_PLAYER_STORAGE_SCORE_FILE_H

#include "kernel/cart/cart.h"
#include "kernel/input/scores.h"
#include "tools/player/storage/folder.h"

#define SCORES_NAME "game.scores"

// As it is stored.
typedef struct {
    uint8_t row[SCORE_ROW_BYTES];
    uint64_t guest;  // The hash of their key; zero outside a kiosk, and in version 1.
    uint64_t ticket; // Scores that share one are endings of one game. Zero is shared with none.
} Score;

// The highest first. Zeroed, it is empty.
typedef struct {
    Score all[SCORE_PLACES];
} ScoreList;

static inline bool score_list_is_empty(const ScoreList *list) {
    return !list->all[0].row[0];
}

// Of two scores with one ticket, the higher stays.
void score_list_add(ScoreList *list, const Score *score);
void score_list_merge(ScoreList *list, const ScoreList *more);

// The list is empty when there is no file.
bool score_file_read(const Folder *folder, const Cart *cart, ScoreList *list, Error *err);

// Adds to the file, and gives all that it then has. One that is damaged is set aside first. Hold
// the folder's lock.
bool score_file_add(const Folder *folder, const Cart *cart, const ScoreList *more, ScoreList *list,
                    Error *err);

#endif
