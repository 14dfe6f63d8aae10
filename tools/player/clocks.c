#include "tools/player/clocks.h"

#include <time.h>

static int64_t read_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

int64_t thread_cpu_ns(void) {
    return read_ns(CLOCK_THREAD_CPUTIME_ID);
}

int64_t monotonic_ns(void) {
    return read_ns(CLOCK_MONOTONIC);
}

int64_t loop_now_ns(void *unused) {
    (void)unused;
    return monotonic_ns();
}
