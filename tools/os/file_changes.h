// tools/os/file_changes.h: telling whether a file is still what it was, by its content or by its
// dates. Caches are built on this.
#ifndef TOOLS_OS_FILE_CHANGES_H
#define TOOLS_OS_FILE_CHANGES_H

#include "kernel/base/base.h"

// As hash_bytes of its content with no seed, in little memory. Zero for anything but a plain file
// that can be read and has at most that size.
uint64_t file_hash(const char *path, uint64_t most_bytes);

// When anything about it last changed, by the clock that dates files. Unlike the time of writing,
// no program can set this back. INT64_MAX when there is no such file.
int64_t file_changed_ns(const char *path);

// Dates it as written now.
void file_touch(const char *path);

#endif
