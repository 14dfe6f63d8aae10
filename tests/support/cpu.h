// tests/support/cpu.h: how busy another process is.
#ifndef TESTS_SUPPORT_CPU_H
#define TESTS_SUPPORT_CPU_H

#include <sys/types.h>

// The share of one core that all its threads take over the next two seconds.
int cpu_percent(pid_t pid);

#endif
