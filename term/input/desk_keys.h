// term/input/desk_keys.h: what a terminal sends, as an editor wants it. While the desk has the
// keys, the terminal reports them in the plain way, and brackets what is pasted.
#ifndef TERM_INPUT_DESK_KEYS_H
#define TERM_INPUT_DESK_KEYS_H

#include "kernel/console/desk.h"
#include "term/input/parser.h"

// Zeroed, nothing is being pasted.
typedef struct {
    bool is_pasting;
    int64_t pasted_ns;
} DeskKeys;

// False when the token is the game's.
bool desk_keys_take(DeskKeys *keys, DeskInput *input, const Token *token, int64_t now_ns);

// Ends a paste whose last bracket has been lost.
void desk_keys_expire(DeskKeys *keys, DeskInput *input, int64_t now_ns);

#endif
