// tools/player/storage/folder.h: a place where the console keeps a game's files, by name. A run
// that keeps no files has a folder that is none, so the same code serves it: every read finds
// nothing.
#ifndef TOOLS_PLAYER_STORAGE_FOLDER_H
#define TOOLS_PLAYER_STORAGE_FOLDER_H

#include "tools/os/file.h"

typedef struct {
    char text[64];
} FileName;

// Zeroed, it is none: it holds nothing, and cannot be made.
typedef struct {
    Path path;
} Folder;

// Both give none for a folder that is none, and for a path that would be too long.
Path folder_file(const Folder *folder, const char *name);
Folder folder_within(const Folder *folder, const char *format, ...) PRINTF_LIKE(2, 3);

// Harmless when it exists.
bool folder_make(const Folder *folder, Error *err);

// Makes the folder, and keeps other players from changing it until directory_unlock. Returns -1 on
// failure.
int folder_lock(const Folder *folder, Error *err);

// False when the file is not there. `age_seconds` may be NULL.
bool folder_has(const Folder *folder, const char *name, int64_t *age_seconds);

// Reads up to `room` bytes from the start. A file that is not there has NULL for its data.
bool folder_read(const Folder *folder, const char *name, uint8_t *into, uint32_t room, Bytes *file,
                 Error *err);

bool folder_write(const Folder *folder, const char *name, Bytes file, Error *err);
bool folder_move(const Folder *from, const char *name, const Folder *to, const char *new_name,
                 Error *err);
void folder_remove(const Folder *folder, const char *name);
void folder_list(const Folder *folder, DirectoryVisitor *visit, void *user);

// Renames a file to the first STEM-N.EXTENSION that is free, and gives that name. Hold the lock.
bool folder_set_aside(const Folder *folder, const char *name, const char *stem, FileName *aside,
                      Error *err);

#endif
