// tools/player/run/places.h: where a native run keeps things, and how its cart is known there. The
// storage has the rules; this reads the command line and the environment for it.
#ifndef TOOLS_PLAYER_RUN_PLACES_H
#define TOOLS_PLAYER_RUN_PLACES_H

#include "tools/player/run/options.h"
#include "tools/player/storage/storage.h"

// What holds the folders of every id: --data, or else $XDG_DATA_HOME/cartty.
Folder places_for_data(const Options *options);

// `path` is that of the cart, the game's folder or the exported game.
StorageDesc places_for_storage(const Options *options, const char *path);

// For the replay of a fault. A run that is apart from the player's files must not replace theirs.
Folder places_for_faults(const Storage *storage, const Cart *cart);

#endif
