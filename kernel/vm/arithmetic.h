// kernel/vm/arithmetic.h: WebAssembly's arithmetic where C's differs or varies between machines.
// Floats pass through the double versions, which is exact for all of these.
#ifndef KERNEL_VM_ARITHMETIC_H
#define KERNEL_VM_ARITHMETIC_H

#include "kernel/vm/vm.h"

// CPUs disagree on the sign and payload of a new NaN. The empty asm keeps this a branch, which
// costs nothing when predicted, where a conditional move would lengthen every chain of float
// operations.
ALWAYS_INLINE float canonical32(float x) {
    if (UNLIKELY(x != x)) {
        __asm__ volatile("");
        return __builtin_nanf("");
    }
    return x;
}

ALWAYS_INLINE double canonical64(double x) {
    if (UNLIKELY(x != x)) {
        __asm__ volatile("");
        return __builtin_nan("");
    }
    return x;
}

static inline double round_to_even(double x) {
    const double all_whole = 0x1p52; // From here on a double has no fraction.
    double size = __builtin_fabs(x);
    return size < all_whole ? __builtin_copysign(size + all_whole - all_whole, x) : x;
}

static inline double round_down(double x) {
    double nearest = round_to_even(x);
    return __builtin_copysign(nearest > x ? nearest - 1 : nearest, x);
}

static inline double round_up(double x) {
    return -round_down(-x);
}

static inline double round_to_zero(double x) {
    return __builtin_copysign(round_down(__builtin_fabs(x)), x);
}

// NaN if either is, and -0 is less than +0.
static inline double lesser(double x, double y) {
    if (x == y) {
        return __builtin_signbit(x) ? x : y;
    }
    return x < y || x != x ? x : y;
}

// Whether `x`, with its fraction cut off, is a value of the integer type.
static inline bool fits_s32(double x) {
    return x > -0x1p31 - 1 && x < 0x1p31;
}

static inline bool fits_u32(double x) {
    return x > -1 && x < 0x1p32;
}

static inline bool fits_s64(double x) {
    return x >= -0x1p63 && x < 0x1p63;
}

static inline bool fits_u64(double x) {
    return x > -1 && x < 0x1p64;
}

#define DEFINE_SATURATE(name, type, low, high)      \
    static inline type saturate_##name(double x) {  \
        if (LIKELY(fits_##name(x))) {               \
            return (type)x;                         \
        }                                           \
        return x != x ? 0 : x < 0 ? (low) : (high); \
    }
DEFINE_SATURATE(s32, int32_t, INT32_MIN, INT32_MAX)
DEFINE_SATURATE(u32, uint32_t, 0, UINT32_MAX)
DEFINE_SATURATE(s64, int64_t, INT64_MIN, INT64_MAX)
DEFINE_SATURATE(u64, uint64_t, 0, UINT64_MAX)

ALWAYS_INLINE Trap truncation_trap(double x, bool fits) {
    return fits ? TRAP_NONE : x != x ? TRAP_NAN_TO_INTEGER : TRAP_INTEGER_OVERFLOW;
}

ALWAYS_INLINE Trap divisor_trap(uint64_t y) {
    return y == 0 ? TRAP_DIVIDE_BY_ZERO : TRAP_NONE;
}

ALWAYS_INLINE Trap quotient_trap(int64_t x, int64_t y, int64_t lowest) {
    return y == -1 && x == lowest ? TRAP_INTEGER_OVERFLOW : divisor_trap((uint64_t)y);
}

#endif
