// kernel/draw/ink.h: changes of colour within a text. "\v[8]" switches to colour 8, and "\v[]" back
// to the text's own. The codes stay in a line as it is recorded, take no room, and are obeyed by
// whatever shows the line.
#ifndef KERNEL_DRAW_INK_H
#define KERNEL_DRAW_INK_H

#include "kernel/base/base.h"

enum { INK_OWN = -1, INK_MAX_DIGITS = 5 };

bool ink_take_code(Bytes *text, int *ink); // For ink_take.

// Takes a code off the front of a text that is not empty, if there is one there.
static inline bool ink_take(Bytes *text, int *ink) {
    return UNLIKELY(text->data[0] == '\v') && ink_take_code(text, ink);
}

// The ink at the end of a text that starts with `ink`.
int ink_after(Bytes text, int ink);

#endif
