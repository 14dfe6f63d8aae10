// tools/player/storage/merge.h: joins two saves that went separate ways from a third. A save that
// ct_save_fields made is a row of named structs, so each can come from the side that changed it.
// Any other save is one piece.
#ifndef TOOLS_PLAYER_STORAGE_MERGE_H
#define TOOLS_PLAYER_STORAGE_MERGE_H

#include "kernel/console/console.h"

enum { MERGE_MAX_STRUCTS = 256 }; // A save with more is one piece.

typedef struct {
    uint32_t size;
    uint8_t bytes[SAVE_MAX_BYTES];
} SaveCopy;

static inline Bytes save_bytes(const SaveCopy *copy) {
    return (Bytes){copy->bytes, copy->size};
}

void save_copy(SaveCopy *copy, Bytes save);

// Returns `theirs` with each struct that `mine` has changed since `base`. That is `mine` itself
// when a save is one piece or the result would be too large, and otherwise lies in `room`.
Bytes save_merge(Bytes base, Bytes mine, Bytes theirs, SaveCopy *room);

#endif
