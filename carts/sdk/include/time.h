// The C library's <time.h>, less what needs an operating system.
#ifndef CARTTY_TIME_H
#define CARTTY_TIME_H

#include_next <time.h>

#include <cartty_libc.h>

time_t time(time_t *now) CT_NO_CLOCK;
clock_t clock(void) CT_NO_CLOCK;
int clock_gettime(clockid_t clock, struct timespec *now) CT_NO_CLOCK;
int timespec_get(struct timespec *now, int base) CT_NO_CLOCK;
int nanosleep(const struct timespec *length, struct timespec *left) CT_NO_CLOCK;

#endif
