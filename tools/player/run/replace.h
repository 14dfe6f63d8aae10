// tools/player/run/replace.h: another build takes the place of the one that is being played. All
// that points into the old image is stopped or made again, and the window or terminal stays if it
// can.
#ifndef TOOLS_PLAYER_RUN_REPLACE_H
#define TOOLS_PLAYER_RUN_REPLACE_H

#include "tools/player/run/player.h"

// The new build's memory, which each replacement gives back and maps anew. Zeroed, there is none.
typedef struct {
    Arena for_code; // Of the latest build that had new code. It stays while later ones use that.
    Arena for_cart; // Of one that had none.
    Arena for_display;
} Replacement;

// It goes on from `state`, or with that empty it starts again. Afterwards the old image may be
// freed. After a failure the run must end.
bool player_replace_cart(Player *player, Replacement *memory, const Cart *cart, Bytes state,
                         Error *err);

#endif
