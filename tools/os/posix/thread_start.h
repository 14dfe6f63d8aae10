// tools/os/posix/thread_start.h: how every thread of ours begins.
#ifndef TOOLS_OS_POSIX_THREAD_START_H
#define TOOLS_OS_POSIX_THREAD_START_H

#include <pthread.h>

// The thread takes no signals but crashes, since they are meant to end the first thread's waits.
// Returns an errno, or zero.
int thread_start(pthread_t *thread, void *(*run)(void *user), void *user);

#endif
