// tools/os/lock.h: locks between the processes that share a game's files. Each ends with its
// process, however that ends, so none is ever stale. An exported page has none, and gets each at
// once: a tab finishes one call before it starts the next, and cannot wait for another tab.
#ifndef TOOLS_OS_LOCK_H
#define TOOLS_OS_LOCK_H

#include "kernel/base/error.h"

// On a directory, since its files are replaced. Returns -1 on failure. It gives up after five
// seconds, so that a process which was stopped while holding it cannot keep others from leaving.
int directory_lock(const char *path, Error *err);
void directory_unlock(int lock); // Harmless on -1.

// Any file has 2^62 numbered locks, which leave its content alone. Returns -1 when it cannot be
// opened, and the others then fail.
int numbered_locks_open(const char *path);
void numbered_locks_close(int locks);

// Any number of processes can hold one. The second looks for other processes' in a range.
bool numbered_lock_take(int locks, uint64_t number);
bool numbered_locks_are_held(int locks, uint64_t first, uint64_t count);

#endif
