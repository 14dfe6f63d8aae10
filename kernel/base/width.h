// kernel/base/width.h: how many cells a character takes. Carts can measure text, so the answer must
// be the same on every machine: it comes from tables of our own, and never from the locale.
#ifndef KERNEL_BASE_WIDTH_H
#define KERNEL_BASE_WIDTH_H

#include "kernel/base/base.h"

int unicode_width(uint32_t codepoint); // 0, 1 or 2.

#endif
