// tools/os/posix/descriptor.h: what the POSIX side's files share. Nothing outside this folder sees
// a descriptor or an errno.
#ifndef TOOLS_OS_POSIX_DESCRIPTOR_H
#define TOOLS_OS_POSIX_DESCRIPTOR_H

#include <sys/types.h>

#include "kernel/base/error.h"

// Sets an error for an errno, with its remedy, and returns false.
bool file_failed(Error *err, const char *path, const char *verb, int cause);

// For what has just been made. In a team's folder, which is set-group-ID and lets its group replace
// any file, the group may write it if they may read it. The usual umask would lock them out.
void share_with_team(int fd, const char *folder);

// Both set errno on failure. The first then gives -1, and otherwise reads all that fits.
ssize_t read_all(int fd, void *into, size_t room_bytes);
bool write_all(int fd, const void *bytes, size_t size_bytes);

#endif
