// tools/player/storage/claim.h: finds the folder that a run's cart may use, and asks the player
// when only they can tell. owners.h has the records, and docs/saves.md the rules.
#ifndef TOOLS_PLAYER_STORAGE_CLAIM_H
#define TOOLS_PLAYER_STORAGE_CLAIM_H

#include "tools/player/player.h"

// What holds the folders of every id: --data, or else $XDG_DATA_HOME/cartty.
Folder claim_data_folder(const Options *options);

// The cart need not be the running one. The error is ERR_NONE when the player left without
// answering.
bool claim_folder(Player *player, const Cart *cart, Arena *arena, Folder *folder, Error *err);

#endif
