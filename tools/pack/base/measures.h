// tools/pack/base/measures.h: arithmetic on the places and sizes that files give. Those may be any
// number at all, so each is brought within a limit before it becomes an int.
#ifndef TOOLS_PACK_BASE_MEASURES_H
#define TOOLS_PACK_BASE_MEASURES_H

#include <math.h>

#include "kernel/base/geometry.h"

// Rounded, and kept within `limit` either side of zero.
static inline int whole_within(double number, int limit) {
    return (int)floor(fmin(fmax(number, -limit), limit) + 0.5);
}

// `a` may be empty.
static inline Box box_around(Box a, Box b) {
    return box_is_empty(a) ? b
                           : (Box){min_int(a.left, b.left), min_int(a.top, b.top),
                                   max_int(a.right, b.right), max_int(a.bottom, b.bottom)};
}

#endif
