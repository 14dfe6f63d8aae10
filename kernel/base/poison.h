// kernel/base/poison.h: tells AddressSanitizer which parts of a block nobody may touch. To the
// sanitizer the block is one allocation, so by itself it would miss every overrun from one piece
// into the next. In any other build these do nothing.
#ifndef KERNEL_BASE_POISON_H
#define KERNEL_BASE_POISON_H

#include "kernel/base/base.h"

#if defined(__SANITIZE_ADDRESS__)
#define POISONS 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define POISONS 1
#endif
#endif

#ifdef POISONS
#include <sanitizer/asan_interface.h>
#define poison(start, size_bytes) __asan_poison_memory_region(start, size_bytes)
#define unpoison(start, size_bytes) __asan_unpoison_memory_region(start, size_bytes)
#else
#define POISONS 0
#define poison(start, size_bytes) ((void)(start), (void)(size_bytes))
#define unpoison(start, size_bytes) ((void)(start), (void)(size_bytes))
#endif

// Poisoning costs an eighth of the range in real memory, and reserved space may be vast and never
// used. So only this much of it is poisoned, past the end of what is in use.
enum { POISON_REACH_BYTES = 8 * MIB };

#endif
