// tools/player/threads.h: starting a thread, and the process's one pool, for kernel/base/jobs.h.
#ifndef TOOLS_PLAYER_THREADS_H
#define TOOLS_PLAYER_THREADS_H

#include <pthread.h>

#include "kernel/base/jobs.h"

// The thread takes no signals but crashes, since they are meant to end the first thread's waits.
// Returns an errno, or zero.
int thread_start(pthread_t *thread, void *(*run)(void *user), void *user);

// `count` includes the caller, and zero means one for each core. Gives fewer where the system
// refuses more. The threads last as long as the process; a forked child works alone.
const Workers *threads_start(uint32_t count);

#endif
