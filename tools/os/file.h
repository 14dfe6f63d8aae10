// tools/os/file.h: files and directories by path, without the heap. Errors name the file, the cause
// and the remedy. In an exported page a file is the key of localStorage that spells its path, and
// directories need not be made. new_file.h writes whole files.
#ifndef TOOLS_OS_FILE_H
#define TOOLS_OS_FILE_H

#include "kernel/base/arena.h"

enum { PATH_BYTES = 4096, FILE_NAME_BYTES = 256 }; // Each with its zero.

typedef struct {
    char text[PATH_BYTES];
} Path;

typedef enum { FILE_NONE, FILE_PLAIN, FILE_DIRECTORY, FILE_PIPE, FILE_DEVICE } FileKind;

// Of what a link leads to. All zero when there is nothing, or it cannot be reached.
typedef struct {
    FileKind kind;
    uint64_t size_bytes;
    int64_t written_at; // As calendar_seconds.
    uint64_t identity;  // The same for every path to one file.
    uint64_t stamp;     // Changes when it is written or replaced.
} FileInfo;

FileInfo file_info(const char *path);

// Whether both name one plain file.
static inline bool files_are_same(const char *a, const char *b) {
    FileInfo first = file_info(a);
    return first.kind == FILE_PLAIN && first.identity == file_info(b).identity;
}

// False also for a file that cannot be reached and a link that leads nowhere, which may be back.
bool file_is_absent(const char *path);

// Absolute, with no links in it. False when there is no such file.
bool file_real_path(const char *path, Path *real);

// Maps a plain file, or reads anything else into the arena. The limit is CART_MAX_BYTES.
bool file_load(const char *path, Arena *arena, Bytes *bytes, Error *err);

// The same for a file that is used for long: a copy, which writing over the file does not change.
// Errors call it `name`.
bool file_load_copy(const char *path, const char *name, Arena *arena, Bytes *bytes, Error *err);

// Ends either load. `mark` is what the arena had used before. Harmless after a failed load.
void file_unload(Bytes bytes, Arena *arena, size_t mark);

// Reads as much as fits, and never waits for a pipe.
bool file_read_start(const char *path, uint8_t *into, uint32_t room, Bytes *bytes, Error *err);

// Makes the file if need be. After a failure it may have a part of what was added.
bool file_append(const char *path, Bytes more, Error *err);

bool file_rename(const char *path, const char *new_path, Error *err);
void file_remove(const char *path); // Or a directory that is empty.

// Makes it and those above it, for this user alone if `is_private`. Harmless when it is there.
bool directory_make(const char *path, bool is_private, Error *err);

// Visits each name but . and .., in no order. Fails for a directory that cannot be read.
typedef void DirectoryVisitor(void *user, const char *name);
bool directory_list(const char *path, DirectoryVisitor *visit, void *user, Error *err);

#endif
