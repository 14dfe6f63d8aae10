// tools/player/clocks.h: the time.
#ifndef TOOLS_PLAYER_CLOCKS_H
#define TOOLS_PLAYER_CLOCKS_H

#include "kernel/base/base.h"

int64_t thread_cpu_ns(void);
int64_t monotonic_ns(void);
int64_t loop_now_ns(void *unused); // The same, for a LoopDesc.

#endif
