#include "tools/os/clock.h"

#include <sys/random.h>
#include <time.h>

static int64_t read_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

int64_t monotonic_ns(void) {
    return read_ns(CLOCK_MONOTONIC);
}

int64_t thread_cpu_ns(void) {
    return read_ns(CLOCK_THREAD_CPUTIME_ID);
}

int64_t calendar_seconds(void) {
    return read_ns(CLOCK_REALTIME) / NS_PER_SECOND;
}

void sleep_ns(int64_t length_ns) {
    nanosleep(&(struct timespec){length_ns / NS_PER_SECOND, length_ns % NS_PER_SECOND}, NULL);
}

uint64_t random_number(void) {
    uint64_t number = 0;
    if (getrandom(&number, sizeof number, GRND_NONBLOCK) < 0) {
        number = (uint64_t)monotonic_ns(); // A board that has only just booted.
    }
    return number;
}
