// kernel/base/sort.h: sorts 64-bit keys by radix, in linear time, so a cart cannot choose an order
// that is slow. Callers pack what they sort by into the high bits, and what they sort into the low
// ones.
#ifndef KERNEL_BASE_SORT_H
#define KERNEL_BASE_SORT_H

#include "kernel/base/base.h"

// `spare` has room for as many.
void sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count);

#endif
