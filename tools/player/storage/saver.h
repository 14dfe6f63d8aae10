// tools/player/storage/saver.h: brings a cart's save to the disk in the background, so that no tick
// waits for it. Only the newest is written; after a failure it tries again until it succeeds.
//
// Time travel takes the cart's view of its save back, but not the newest. So what counts of a save
// is what it changes in that view.
#ifndef TOOLS_PLAYER_STORAGE_SAVER_H
#define TOOLS_PLAYER_STORAGE_SAVER_H

#include "tools/player/storage/guest.h"
#include "tools/player/storage/save_file.h"
#include "tools/player/storage/trouble.h"

typedef enum {
    KEPT_NOTHING,
    KEPT_FROM_TRAVEL,
    KEPT_FROM_COPY,
    KEPT_DAMAGED,
    KEPT_OWN, // The guest's newer game has saved, so this one is over.
} SaverNews;

typedef struct {
    // The main thread's.
    SaveCopy view;
    SaveCopy merged;
    bool has_travelled; // The view has changed other than by the cart's saving.
    uint32_t worth;     // Of the newest, as an Earlier's.
    uint32_t told;      // A bit for each SaverNews.
    Background background;

    Mutex disk; // For these. Taken before the other lock.
    const Guest *guest;
    SaveFile file;
    SaveCopy writing;
    SaveCopy keeping;

    Mutex lock; // For these. Never held while the disk is used.
    SaveCopy newest;
    SaveCopy overtaken;       // The newest, when a save after time travel replaced it.
    uint32_t overtaken_worth; // Zero when there is none.
    bool is_unwritten;
    Trouble trouble;
    _Atomic uint32_t news;
} Saver;

// A new saver has no save, and holds what it is given only in memory until it is started. `guest`
// is NULL outside a kiosk.
Saver *saver_take(Arena *arena, const Cart *cart, const Folder *folder, const Guest *guest);
bool saver_start(Saver *saver, Error *err);

// These wait for the disk, and write what waits first. They are save_file_read and
// save_file_restore, and make the result the newest.
bool saver_read(Saver *saver, Error *err);
bool saver_restore(Saver *saver, const Earlier *earlier, Error *err);

// As saver_read, from another folder. `own` is the one that it was given, and becomes that one.
bool saver_move(Saver *saver, Folder *own, const Folder *other, Error *err);

// Makes that the save, and the cart's view of it. What it replaces is kept among the earlier ones.
void saver_replace(Saver *saver, Bytes save);

// What the cart last saved, or else what was read.
static inline Bytes saver_newest(const Saver *saver) {
    return save_bytes(&saver->newest);
}

// Call when the cart is given that save other than by saving it: at a start, and after a jump.
void saver_follow(Saver *saver, Bytes view);

// Call when the cart has saved.
void saver_collect(Saver *saver, Bytes save);

// Gives each once in a run.
SaverNews saver_take_news(Saver *saver);

// Waits for the last write. False when the newest save is not on the disk.
bool saver_close(Saver *saver, Error *err);

#endif
