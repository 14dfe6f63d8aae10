// tools/player/keeper.h: brings a cart's save to the disk, on a thread of its own, so that no tick
// waits for it. Only the newest is written; after a failure it tries again until it succeeds.
//
// Time travel takes the cart's view of its save back, but not the newest. So what counts of a save
// is what it changes in that view.
#ifndef TOOLS_PLAYER_KEEPER_H
#define TOOLS_PLAYER_KEEPER_H

#include "tools/player/background.h"
#include "tools/player/storage/guest.h"
#include "tools/player/storage/save_file.h"

typedef enum {
    KEPT_NOTHING,
    KEPT_FROM_TRAVEL,
    KEPT_FROM_COPY,
    KEPT_DAMAGED,
    KEPT_OWN, // The guest's newer game has saved, so this one is over.
} KeeperNews;

typedef struct {
    // The main thread's.
    SaveCopy view;
    SaveCopy merged;
    bool has_travelled; // The view has changed other than by the cart's saving.
    uint32_t told;      // A bit for each KeeperNews.

    pthread_mutex_t disk; // For these. Taken before the background's lock.
    const Guest *guest;
    SaveFile file;
    SaveCopy writing;
    SaveCopy keeping;

    Background background; // Its lock is for what follows.
    SaveCopy newest;
    SaveCopy overtaken; // The newest, when a save after time travel replaced it.
    bool is_unwritten;
    bool has_overtaken;
    _Atomic uint32_t news;
} Keeper;

// A new keeper has no save, and holds what
// it is given only in memory until it is started. `guest` is NULL outside a kiosk.
Keeper *keeper_take(Arena *arena, const Cart *cart, const Folder *folder, const Guest *guest);
bool keeper_start(Keeper *keeper, Error *err);

// These wait for the disk, and write what waits first. They are save_file_read and
// save_file_restore, and make the result the newest.
bool keeper_read(Keeper *keeper, Error *err);
bool keeper_restore(Keeper *keeper, const Earlier *earlier, Error *err);

// The rest are harmless on NULL, which has no save.

// What the cart last saved, or else what was read.
Bytes keeper_newest(const Keeper *keeper);

// Call when the cart is given that save other than by saving it: at a start, and after a jump.
void keeper_follow(Keeper *keeper, Bytes view);

// Call after the cart has run: takes its save if that is new.
void keeper_collect(Keeper *keeper, Console *console);

// Gives each once in a run.
KeeperNews keeper_take_news(Keeper *keeper);

// Waits for the last write. False when the newest save is not on the disk.
bool keeper_close(Keeper *keeper, Error *err);

#endif
