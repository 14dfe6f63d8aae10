// tools/os/new_file.h: a file that appears whole or not at all. It is written beside its place,
// synced and then renamed, so a failure, a kill or a power cut leaves the old file as it was. It
// keeps the mode of a file that it replaces. A device or a pipe is written directly.
#ifndef TOOLS_OS_NEW_FILE_H
#define TOOLS_OS_NEW_FILE_H

#include "kernel/base/stream.h"
#include "tools/os/file.h"

// Zeroed, it is closed.
typedef struct {
    const char *name; // NULL while it is closed.
    int handle;
    int failure; // Not zero once a write has failed.
    Path target;
    Path temporary; // Empty when it is written directly.
} NewFile;

// The path must last until it is closed. A failed write is reported by the commit.
bool new_file_open(NewFile *file, const char *path, Error *err);
void new_file_write(NewFile *file, const void *bytes, size_t size_bytes);
bool new_file_commit(NewFile *file, Error *err);
void new_file_discard(NewFile *file); // Harmless once closed.

// For a header whose numbers are known only at the end. A pipe keeps what it was given first.
void new_file_rewrite_start(NewFile *file, Bytes start);

// Lets those run it who may read it.
void new_file_make_executable(NewFile *file);

// Fails unless a file could be put at that path now. It also sweeps the directory.
bool new_file_try(const char *path, Error *err);

// Removes the new files that killed processes have left in a directory.
void new_files_sweep(const char *directory);

// What follows is the same on every system.

StreamOut new_file_stream(NewFile *file);
bool file_save(const char *path, Bytes bytes, Error *err);

#endif
