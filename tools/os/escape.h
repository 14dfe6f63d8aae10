// tools/os/escape.h: leaving a library's call from within, for one whose handler of errors must not
// return. It is setjmp and longjmp, which WebAssembly lacks.
#ifndef TOOLS_OS_ESCAPE_H
#define TOOLS_OS_ESCAPE_H

#include "kernel/base/base.h"

typedef struct {
    void *place;
} Escape;

// False if the work has taken the escape. They do not nest.
bool escape_try(Escape *escape, void (*work)(void *user), void *user);
_Noreturn void escape_take(Escape *escape);

#endif
