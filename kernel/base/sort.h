// kernel/base/sort.h: sorts numbers in linear time.
#ifndef KERNEL_BASE_SORT_H
#define KERNEL_BASE_SORT_H

#include "kernel/base/base.h"

// `spare` has room for as many.
void sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count);

#endif
