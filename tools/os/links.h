// tools/os/links.h: the two things besides folders that decide where a path leads: symbolic links,
// and the directory that relative paths start from.
#ifndef TOOLS_OS_LINKS_H
#define TOOLS_OS_LINKS_H

#include "tools/os/file.h"

// Makes `path` a link to `target`, in place of any file or link that is there.
bool link_make(const char *path, const char *target, Error *err);

bool directory_current(Path *path);

#endif
