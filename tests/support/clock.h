// tests/support/clock.h: time for tests' deadlines. It is monotonic, so that setting the date, or
// suspending the machine, fails no test.
#ifndef TESTS_SUPPORT_CLOCK_H
#define TESTS_SUPPORT_CLOCK_H

#include <time.h>

// How long a test waits for what must happen. Only a failure takes that long.
enum { PATIENCE_SECONDS = 90 };

static inline double seconds_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
