// term/input/watcher.h: a helper process that can see the keyboard, by X or by the Linux console.
//
// It is a process because Xlib allocates for each query, and may wait for ever or exit. It looks
// only while a key that it was asked about is down, and tells of no other key.
#ifndef TERM_INPUT_WATCHER_H
#define TERM_INPUT_WATCHER_H

#include <sys/types.h>

#include "term/input/releases.h"

// Zeroed, there is none.
typedef struct {
    pid_t pid;
    int fd; // Readable when it has news.
} Watcher;

// Where a terminal's keyboard might be seen: "X", "the console", or NULL.
const char *watcher_source(int tty_fd);

// Starts one if it might see anything, and makes `releases` ask it.
void watcher_start(Watcher *watcher, int tty_fd, Releases *releases);

// Passes on its news, and never waits. If it has died, nobody is asked from then on.
void watcher_read(Watcher *watcher, Releases *releases, int64_t now_ns);

void watcher_stop(Watcher *watcher);

#endif
