// tools/player/files.h: whole files in and out, without the heap. Errors name the file.
#ifndef TOOLS_PLAYER_FILES_H
#define TOOLS_PLAYER_FILES_H

#include <limits.h>

#include "kernel/base/arena.h"

// Maps a regular file, or reads a pipe into the arena. Either lasts as long as the process.
bool file_load(const char *path, Arena *arena, Bytes *bytes, Error *err);
bool file_load_open(int fd, const char *path, Arena *arena, Bytes *bytes, Error *err);

// Ends that early. `mark` is what the arena had used before. Harmless after a failed load.
void file_unload(Bytes bytes, Arena *arena, size_t mark);

// Sets an error for an errno, with its remedy, and returns false.
bool file_failed(Error *err, const char *path, const char *verb, int cause);

// Sets errno on failure.
bool write_all(int fd, const void *bytes, size_t size_bytes);

// A file that appears whole or not at all: it is written beside its place, synced, then renamed.
// A device or a pipe is written directly. Zeroed, it is closed.
typedef struct {
    const char *name;
    int fd;
    int failure; // The errno of the first write that failed.
    char target[PATH_MAX];
    char temporary[PATH_MAX + 32]; // Empty when written directly.
} NewFile;

bool new_file_open(NewFile *file, const char *path, Error *err);
void new_file_write(NewFile *file, const void *bytes, size_t size_bytes);
bool new_file_commit(NewFile *file, Error *err);
void new_file_discard(NewFile *file); // Harmless once closed.

// Whether the name is that of a NewFile whose process was killed.
bool new_file_is_abandoned(const char *name);

bool file_save(const char *path, Bytes bytes, Error *err);
bool file_can_be_saved(const char *path, Error *err);

// Whether both name one regular file.
bool files_are_same(const char *a, const char *b);

// Changes when a file is written, replaced, made or removed.
uint64_t file_stamp(const char *path);

#endif
