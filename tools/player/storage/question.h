// tools/player/storage/question.h: something that only the player can decide, as text. The native
// menu and a page each show it in their own way.
#ifndef TOOLS_PLAYER_STORAGE_QUESTION_H
#define TOOLS_PLAYER_STORAGE_QUESTION_H

#include "tools/player/storage/earlier.h"

enum { QUESTION_MAX_ANSWERS = 2 * EARLIER_KEPT + 2 };

// Zeroed, there is nothing to ask. The first answer is the default.
typedef struct {
    char text[512];
    char answers[QUESTION_MAX_ANSWERS][224];
    int count;
    bool can_be_dismissed; // Esc gives the first answer. Otherwise it quits, and decides nothing.
} Question;

// Adds an answer, and returns its text to be written.
Text question_add(Question *question);

// The answers are those of the list, after one that changes nothing.
Question question_of_earlier(const EarlierList *list);

// For a save that cannot be read. The answers are those of the list, and then to start with none.
Question question_of_damage(const Error *damage, const EarlierList *list);

#endif
