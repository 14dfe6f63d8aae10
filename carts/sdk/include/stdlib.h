// The C library's <stdlib.h>, less what needs an operating system.
#ifndef CARTTY_STDLIB_H
#define CARTTY_STDLIB_H

#include_next <stdlib.h>

_Noreturn void exit(int status)
    __attribute__((unavailable("use ct_quit(), or ct_panic() to fail")));
char *getenv(const char *name) __attribute__((
    unavailable("a cart has no environment. Put the value in assets/, and use ct_read()")));

#endif
