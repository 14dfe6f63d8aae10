// tools/player/folder.h: a place where the console keeps a game's files, by name. A native player
// has a directory (folder.c), and a page has the keys of localStorage that start with the path
// (tools/web/folder.c). The rules in storage/ are written against these calls, so both share them.
#ifndef TOOLS_PLAYER_FOLDER_H
#define TOOLS_PLAYER_FOLDER_H

#include <limits.h>

#include "kernel/cart/cart.h"

typedef struct {
    char text[PATH_MAX];
} Path;

typedef struct {
    char text[64];
} FileName;

// Zeroed, there is none: it holds nothing, and cannot be made.
typedef struct {
    Path path;
} Folder;

// Both give none for a folder that is none, and for a path that would be too long.
Path folder_file(const Folder *folder, const char *name);
Folder folder_within(const Folder *folder, const char *format, ...) PRINTF_LIKE(2, 3);

// Renames a file to the first STEM-N.EXTENSION that is free, and gives that name. Hold the lock.
bool folder_set_aside(const Folder *folder, const char *name, const char *stem, FileName *aside,
                      Error *err);

// What follows is each system's own. None of it uses the heap.

// Harmless when it exists.
bool folder_make(const Folder *folder, Error *err);

// Makes the folder, and keeps other players from changing it until folder_unlock. Returns -1 on
// failure, which includes a wait of five seconds.
int folder_lock(const Folder *folder, Error *err);
void folder_unlock(int lock);

// False when the file is not there. `age_seconds` may be NULL.
bool folder_has(const Folder *folder, const char *name, int64_t *age_seconds);

// Reads up to `room` bytes from the start. A file that is not there has NULL for its data.
bool folder_read(const Folder *folder, const char *name, uint8_t *into, uint32_t room, Bytes *file,
                 Error *err);

// The first replaces a file whole or not at all. The second may leave a part of what it adds.
bool folder_write(const Folder *folder, const char *name, Bytes file, Error *err);
bool folder_append(const Folder *folder, const char *name, Bytes more, Error *err);

bool folder_move(const Folder *from, const char *name, const Folder *to, const char *new_name,
                 Error *err);
void folder_remove(const Folder *folder, const char *name);

// Visits the name of each file and folder in it, in no order.
void folder_list(const Folder *folder, void (*visit)(void *user, const char *name), void *user);

int64_t folder_time(void); // Seconds since 1970.

#endif
