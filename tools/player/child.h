// tools/player/child.h: work done in a process of its own, where it can harm nothing else.
#ifndef TOOLS_PLAYER_CHILD_H
#define TOOLS_PLAYER_CHILD_H

#include <sys/types.h>

#include "kernel/base/error.h"

// Zeroed, there is none. It gets SIGTERM when its parent dies.
typedef struct {
    pid_t pid;
    int fd;
    void *answer;
    size_t answer_bytes;
} Child;

// `work` fills in its own copy of the answer.
bool child_start(Child *child, void (*work)(const void *task, void *answer), const void *task,
                 void *answer, size_t answer_bytes, Error *err);

bool child_has_answered(const Child *child, int wait_ms); // Or has died.

// Waits for it, and passes on a signal to stop. False when it died first, and then the answer is
// rubbish.
bool child_finish(Child *child);

void child_kill(Child *child); // Harmless when there is none.

#endif
