// The C library's <stdio.h>, less what needs an operating system. Output goes to the log.
#ifndef CARTTY_STDIO_H
#define CARTTY_STDIO_H

#include_next <stdio.h>

#define CT_NO_FILES \
    __attribute__((unavailable("a cart has no files. Put the file in assets/, and use ct_read()")))
#define CT_NO_STDIN \
    __attribute__(( \
        unavailable("a cart has no standard input. Use ct_pressed() or ct_next_event()")))

FILE *fopen(const char *restrict path, const char *restrict mode) CT_NO_FILES;
FILE *freopen(const char *restrict path, const char *restrict mode,
              FILE *restrict file) CT_NO_FILES;
int getchar(void) CT_NO_STDIN;
int scanf(const char *restrict format, ...) CT_NO_STDIN;

#endif
