// tools/os/clock.h: time and chance, the two things that a tick must never see for itself. Tools
// read them here, and hand a game only a seed and a count of ticks.
#ifndef TOOLS_OS_CLOCK_H
#define TOOLS_OS_CLOCK_H

#include "kernel/base/base.h"

int64_t monotonic_ns(void);
int64_t thread_cpu_ns(void);
int64_t calendar_seconds(void); // Since 1970.

// A signal ends it early. A page cannot sleep, and returns at once.
void sleep_ns(int64_t length_ns);

// For seeds and names, not for secrets.
uint64_t random_number(void);

#endif
