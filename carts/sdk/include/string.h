// The C library's <string.h>, with checks in a build for --debug or --watch.
#ifndef CARTTY_STRING_H
#define CARTTY_STRING_H

#include_next <string.h>

#ifdef CT_CHECKS_STOP
#include <cartty/checks.h>

static inline void *ct_memcpy_(CtCall_ call, void *to, const void *from, size_t size) {
    return memcpy(to, from, ct_check_room_(call, size));
}

static inline void *ct_memmove_(CtCall_ call, void *to, const void *from, size_t size) {
    return memmove(to, from, ct_check_room_(call, size));
}

static inline void *ct_memset_(CtCall_ call, void *to, int byte, size_t size) {
    return memset(to, byte, ct_check_room_(call, size));
}

static inline char *ct_strcpy_(CtCall_ call, char *to, const char *from) {
    return memcpy(to, from, ct_check_room_(call, strlen(from) + 1));
}

static inline char *ct_strncpy_(CtCall_ call, char *to, const char *from, size_t size) {
    return strncpy(to, from, ct_check_room_(call, size));
}

static inline char *ct_strcat_(CtCall_ call, char *to, const char *from) {
    size_t length = strlen(to);
    memcpy(to + length, from, ct_check_room_(call, length + strlen(from) + 1) - length);
    return to;
}

#define memcpy(to, ...) CT_CHECKED_(memcpy, 0, to, __VA_ARGS__)
#define memmove(to, ...) CT_CHECKED_(memmove, 0, to, __VA_ARGS__)
#define memset(to, ...) CT_CHECKED_(memset, 0, to, __VA_ARGS__)
#define strcpy(to, ...) CT_CHECKED_(strcpy, 1, to, __VA_ARGS__)
#define strncpy(to, ...) CT_CHECKED_(strncpy, 1, to, __VA_ARGS__)
#define strcat(to, ...) CT_CHECKED_(strcat, 1, to, __VA_ARGS__)
#endif

#endif
