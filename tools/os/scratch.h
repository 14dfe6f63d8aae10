// tools/os/scratch.h: files that cost only time to lose. A process has at most one scratch folder,
// under TMPDIR, and holds a lock on it. It goes when the process is done with it or is told to
// stop. If the process is killed, the lock ends with it, and whoever next makes a scratch folder
// clears the old one away.
#ifndef TOOLS_OS_SCRATCH_H
#define TOOLS_OS_SCRATCH_H

#include "tools/os/new_file.h"

// Returns the absolute path of a new, private folder, which is for plain files only. NULL on
// failure.
const char *scratch_create(Error *err);
void scratch_remove(void);

// As new_file_commit, but it does not wait for the disk, so a power cut may leave a part of it.
bool scratch_commit(NewFile *file, Error *err);

#endif
