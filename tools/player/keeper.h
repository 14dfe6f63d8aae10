// tools/player/keeper.h: brings a cart's save to the disk, on a thread of its own, so that no tick
// waits for it. Only the newest is written; after a failure it tries again until it succeeds.
#ifndef TOOLS_PLAYER_KEEPER_H
#define TOOLS_PLAYER_KEEPER_H

#include "kernel/console.h"
#include "tools/player/background.h"
#include "tools/player/folder.h"

// Zeroed, it has no save and keeps none.
typedef struct {
    const Cart *cart;
    const Folder *folder;
    uint8_t *writing; // The thread's own copy.

    Background background; // Its lock is for what follows.
    uint8_t *newest;
    uint32_t size;
    bool is_unwritten;
} Keeper;

// Reads the save. Fails on one that is there but cannot be used, since playing on would replace it.
bool keeper_open(Keeper *keeper, const Cart *cart, const Folder *folder, Arena *arena, Error *err);

// What the cart last saved, or else what was read.
Bytes keeper_newest(const Keeper *keeper);

// Call after the cart has run: takes its save if that is new.
void keeper_collect(Keeper *keeper, Console *console);

// Waits for the last write. False when the newest save is not on the disk.
bool keeper_close(Keeper *keeper, Error *err);

#endif
