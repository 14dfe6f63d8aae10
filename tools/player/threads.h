// tools/player/threads.h: the process's one pool of threads, for kernel/base/jobs.h.
#ifndef TOOLS_PLAYER_THREADS_H
#define TOOLS_PLAYER_THREADS_H

#include "kernel/base/jobs.h"

// `count` includes the caller, and zero means one for each core. Gives fewer where the system
// refuses more. The threads last as long as the process; a forked child works alone.
const Workers *threads_start(uint32_t count);

#endif
