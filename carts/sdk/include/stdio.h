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

#ifdef CT_CHECKS_STOP
#include <cartty/checks.h>

__attribute__((format(printf, 3, 4))) static inline int ct_sprintf_(CtCall_ call, char *to,
                                                                    const char *format, ...) {
    __builtin_va_list args;
    __builtin_va_start(args, format);
    int length = vsprintf(to, format, args);
    __builtin_va_end(args);
    ct_check_room_(call, (size_t)length + 1);
    return length;
}

#define sprintf(to, ...) CT_CHECKED_(sprintf, 1, to, __VA_ARGS__)
#endif

#endif
