// tools/workbench/editors/documents/recovery.h: unsaved work outlives its workbench. Each document
// that has some is also written to a folder of the user's own, and removed from there once it is
// saved. A workbench holds a numbered lock, so what is found under a number that nobody holds was
// left by one that has been killed or cut off.
#ifndef TOOLS_WORKBENCH_EDITORS_DOCUMENTS_RECOVERY_H
#define TOOLS_WORKBENCH_EDITORS_DOCUMENTS_RECOVERY_H

#include "tools/workbench/editors/documents/project.h"

#define RECOVERY_NS (500 * NS_PER_MS) // How often to call recovery_write.

typedef struct {
    const char *dir;
    int locks;
    uint64_t owner;
} Recovery;

void recovery_open(Recovery *recovery, const Project *project);
void recovery_close(Recovery *recovery);

// Brings the folder up to date with the project.
bool recovery_write(Recovery *recovery, Project *project, Error *err);

// For work that its author gives up. It goes to the trash.
bool recovery_give_up(Recovery *recovery, Project *project, Error *err);

typedef struct {
    const char *file;
    const char *path; // The document's.
    uint64_t file_hash;
    int64_t written_at;
    Bytes draft;
} Orphan;

typedef LIST(Orphan) Orphans;

Orphans recovery_find(const Recovery *recovery);

// The first makes them unsaved work again, and the second puts them in the trash.
bool recovery_restore(Recovery *recovery, Project *project, Error *err);
bool recovery_discard(Recovery *recovery, Project *project, Error *err);

#endif
