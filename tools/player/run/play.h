// tools/player/run/play.h: one run of a cart, from its file to the exit status. The player's memory
// is never given back, so a process makes one run; the launcher starts a process for each.
#ifndef TOOLS_PLAYER_RUN_PLAY_H
#define TOOLS_PLAYER_RUN_PLAY_H

#include "tools/player/run/player.h"

typedef struct {
    const Options *options; // Messages call the cart by its `cart`.
    const Tools *tools;
    const char *path; // Of the cart, the game's folder or the exported game. Saves are found by it.
    Bytes image;      // With no data, the cart is copied from the path, which may then change.
} PlayDesc;

typedef struct {
    int status;
    bool was_cut_off; // The player has gone, and has not only left this game.
    Error last_message;
} PlayOutcome;

PlayOutcome play(const PlayDesc *desc);

// The parts of that, for an owner that has other things to do between the steps. If it opens the
// display itself, the player uses that one.
Player *player_make(const PlayDesc *desc, Error *err); // NULL on failure.
bool player_begin(Player *player, const PlayDesc *desc, Bytes image, Error *err);
bool player_open_sound(Player *player, Error *err); // Again, after speaker_close.
bool player_is_over(Player *player);                // It also deals with a fault.

// Does what is due at the deadline, and gives the next. It never waits.
bool player_step(Player *player, int64_t *deadline_ns, Error *err);

// The hooks of an exported game, and of a player that was built without the author's tools.
extern const Tools NO_TOOLS;

#endif
