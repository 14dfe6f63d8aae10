// Why parts of the C library are missing, and what to use instead.
#ifndef CARTTY_LIBC_H
#define CARTTY_LIBC_H

#define CT_NO_CLOCK \
    __attribute__(( \
        unavailable("a cart has no clock. Use ct_ticks() for time, and ct_random() for chance")))

#endif
