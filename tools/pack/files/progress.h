// tools/pack/files/progress.h: says what a pack is at, once it has taken long enough to wonder.
#ifndef TOOLS_PACK_FILES_PROGRESS_H
#define TOOLS_PACK_FILES_PROGRESS_H

#include "kernel/base/base.h"

// From now on, names every file that is converted or compiled, however quick.
void progress_tell_all(void);

void progress_begin(size_t file_count);
void progress_next_file(void);
void progress_converting(const char *path);
void progress_compiling(const char *path); // Says nothing unless it tells all.

// Takes the line off a terminal, before a message and at the end.
void progress_clear(void);

#endif
