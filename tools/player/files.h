// tools/player/files.h: whole files in and out, without the heap. Errors name the file.
#ifndef TOOLS_PLAYER_FILES_H
#define TOOLS_PLAYER_FILES_H

#include <limits.h>

#include "kernel/base/arena.h"

// Maps a regular file, or reads a pipe into the arena. Either lasts as long as the process.
bool file_load(const char *path, Arena *arena, Bytes *bytes, Error *err);
bool file_load_open(int fd, const char *path, Arena *arena, Bytes *bytes, Error *err);

// For a file that is used for long: a copy, which writing over the file does not change.
// Errors call it `name`.
bool file_load_copy(const char *path, const char *name, Arena *arena, Bytes *bytes, Error *err);

// Reads as much as fits, and never waits for a pipe.
bool file_read_start(const char *path, uint8_t *into, uint32_t room, Bytes *bytes, Error *err);

// Ends a load early. `mark` is what the arena had used before. Harmless after a failed load.
void file_unload(Bytes bytes, Arena *arena, size_t mark);

// Sets an error for an errno, with its remedy, and returns false.
bool file_failed(Error *err, const char *path, const char *verb, int cause);

// Sets errno on failure.
bool write_all(int fd, const void *bytes, size_t size_bytes);

// Visits each name but . and .., in no order. A directory that cannot be read has none.
void directory_list(const char *path, void (*visit)(void *user, const char *name), void *user);

// A file that appears whole or not at all: it is written beside its place, synced, then renamed.
// It keeps the mode of a file that it replaces. A device or a pipe is written directly. Zeroed, it
// is closed.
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

// Removes the NewFiles of processes that were killed: those in a directory, or beside a file.
void new_files_sweep(const char *directory);
void new_files_sweep_beside(const char *path);

bool file_save(const char *path, Bytes bytes, Error *err);

// Whether both name one regular file.
bool files_are_same(const char *a, const char *b);

// Changes when a file is written, replaced, made or removed.
uint64_t file_stamp(const char *path);

#endif
