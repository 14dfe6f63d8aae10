// The C library's <unistd.h>, less what needs a clock.
#ifndef CARTTY_UNISTD_H
#define CARTTY_UNISTD_H

#include_next <unistd.h>

#include <cartty_libc.h>

unsigned sleep(unsigned seconds) CT_NO_CLOCK;
int usleep(unsigned microseconds) CT_NO_CLOCK;

#endif
