#include "tests/support/cpu.h"

#include <unistd.h>

#include "tests/support/clock.h"
#include "tests/support/test.h"

enum { SECONDS = 2 };

static double cpu_seconds(pid_t pid) {
    clockid_t clock = 0;
    struct timespec spent = {0};
    ck_assert(clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &spent) == 0);
    return (double)spent.tv_sec + (double)spent.tv_nsec / 1e9;
}

int cpu_percent(pid_t pid) {
    double began = seconds_now();
    double before = cpu_seconds(pid);
    sleep(SECONDS);
    return (int)(100 * (cpu_seconds(pid) - before) / (seconds_now() - began));
}
