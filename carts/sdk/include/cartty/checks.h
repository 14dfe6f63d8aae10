// cartty/checks.h: how a build for --debug or --watch checks the C library's calls that write to a
// buffer, wherever the compiler can tell its size. Nothing here is for a cart to name.
#ifndef CARTTY_CHECKS_H
#define CARTTY_CHECKS_H

#include <stddef.h>

typedef struct {
    const char *name;
    const char *file;
    unsigned line;
    size_t room;
    _Bool stops;
} CtCall_;

void ct_report_overrun_(const CtCall_ *call, size_t size);

static inline __attribute__((always_inline)) size_t ct_check_room_(CtCall_ call, size_t size) {
    if (size > call.room) {
        ct_report_overrun_(&call, size);
    }
    return size;
}

// A string must stay within its own field. Plain bytes may run on into the next.
#define CT_CHECKED_(name, is_string, to, ...)                                             \
    ct_##name##_((CtCall_){#name, __FILE__, __LINE__,                                     \
                           __builtin_dynamic_object_size(to, is_string), CT_CHECKS_STOP}, \
                 to, __VA_ARGS__)

#endif
