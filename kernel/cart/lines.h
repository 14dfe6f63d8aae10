// kernel/cart/lines.h: from a site, which is an offset in the code section of a cart's module, to
// the source that it came from.
// The table is optional and only ever read after a fault, so it is checked as it is read.
#ifndef KERNEL_CART_LINES_H
#define KERNEL_CART_LINES_H

#include "kernel/base/base.h"

enum { LINES_HEADER_BYTES = 8, LINES_ROW_BYTES = 8, LINES_PLACE_BYTES = 16 };

// Places are numbered from 1; 0 is none.
typedef struct {
    Bytes function; // Both untrusted.
    Bytes file;
    uint32_t line;
    uint32_t inlined_at; // A lower place, or 0.
} Place;

uint32_t lines_find(Bytes table, uint32_t site);
bool lines_place(Bytes table, uint32_t number, Place *place);

#endif
