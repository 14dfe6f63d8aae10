// tools/player/storage/storage.h: a run's save and high scores, from finding their folder to the
// last write, and all that the player is asked or told about them.
#ifndef TOOLS_PLAYER_STORAGE_STORAGE_H
#define TOOLS_PLAYER_STORAGE_STORAGE_H

#include "tools/player/player.h"

// Once the display is open, since it may ask. The error is ERR_NONE when the player left instead.
bool storage_open(Player *player, Error *err);

// The save that storage_open would give another cart. It lies in the arena.
bool storage_peek(Player *player, const Cart *cart, Arena *arena, Bytes *save, Error *err);

// The save to start again from, with what another copy of the game has added.
Bytes storage_newest(Player *player);

// After the cart has run: takes the save and the high scores, if they are new.
void storage_collect(Player *player);

// Tells of failures, and of saves that were kept. Ends the game of a guest who has come again.
void storage_update(Player *player);

// Waits for the last writes. False when the save or a score is not on the disk.
bool storage_close(Player *player, Error *err);

#endif
