// tools/player/storage/save_file.h: a game's save in its folder. Each write first looks at what is
// there, since another copy of the game or another build may have put it there. What this run has
// not changed is left in it, and what it replaces goes among the earlier saves.
#ifndef TOOLS_PLAYER_STORAGE_SAVE_FILE_H
#define TOOLS_PLAYER_STORAGE_SAVE_FILE_H

#include "kernel/history/envelope.h"
#include "tools/player/storage/earlier.h"
#include "tools/player/storage/merge.h"

#define SAVE_NAME "game.save"

// Zero it, and set the first two.
typedef struct {
    const Cart *cart;
    const Folder *folder;
    bool yields; // Any other copy is the newer one. Once that has saved, this one only adds earlier
                 // saves.

    // Set by a write, and cleared by whoever tells the player.
    bool met_copy;
    bool met_damage;

    bool has_yielded;
    SaveCopy base;  // This run's save, as it last read or wrote it.
    uint64_t filed; // The hash of what the folder had then, which may be more.
    SaveCopy merged;
    uint8_t found[SAVE_MAX_BYTES + STORED_MAX_ENVELOPE_BYTES + 1];
    uint8_t compared[SAVE_MAX_BYTES + STORED_MAX_ENVELOPE_BYTES];
    uint8_t sealed[SAVE_MAX_BYTES + STORED_MAX_ENVELOPE_BYTES];
} SaveFile;

// Gives the save in `base`, where it is empty if there is none. The error is ERR_FILE if the disk
// failed, and otherwise says what is wrong with the save.
bool save_file_read(SaveFile *file, Error *err);

// Hold the folder's lock for the rest.

bool save_file_write(SaveFile *file, Bytes save, Error *err);

// Puts a save of this run among the earlier ones.
bool save_file_keep(SaveFile *file, Bytes save, Cause cause, uint32_t worth, Error *err);

// Makes an earlier save the present one, and gives it in `base`. With NULL there is then no save.
// What was there becomes an earlier save or, if it cannot be read, is set aside.
bool save_file_restore(SaveFile *file, const Earlier *earlier, Error *err);

#endif
