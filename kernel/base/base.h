// kernel/base/base.h: the few definitions that every file of the core shares. The core is
// freestanding: of the C library it uses only memcpy, memmove, memset and memcmp. Data travels as
// Bytes, which know their size, and stored fields are read one at a time, at any alignment.
#ifndef KERNEL_BASE_BASE_H
#define KERNEL_BASE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "cart memory is used in place");
_Static_assert(__FLT_EVAL_METHOD__ == 0, "excess float precision would change what carts compute");

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define PRINTF_LIKE(at, first) __attribute__((format(printf, at, first)))

// For our own bugs only, never for bad input. Stays in release builds.
#define ENSURE(condition) (LIKELY(condition) ? (void)0 : __builtin_trap())

enum { KIB = 1024, MIB = 1024 * 1024 };

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_SECOND INT64_C(1000000000)

// Bytes that someone else owns.
typedef struct {
    const uint8_t *data;
    uint32_t size;
} Bytes;

#define BYTES_OF(literal) ((Bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static inline bool bytes_equal(Bytes a, Bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

// True when `size` bytes from `offset` lie within `total`. Cannot overflow.
static inline bool range_fits(uint64_t offset, uint64_t size, uint64_t total) {
    return offset <= total && size <= total - offset;
}

static inline Bytes bytes_slice(Bytes bytes, uint32_t offset, uint32_t size) {
    ENSURE(range_fits(offset, size, bytes.size));
    return (Bytes){bytes.data + offset, size};
}

Bytes bytes_of_string(const char *string);

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

static inline int abs_int(int value) {
    return value < 0 ? -value : value;
}

static inline uint32_t min_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t max_u32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline int64_t min_i64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t max_i64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

// Rounds toward minus infinity; `divisor` is positive.
static inline int floor_div(int value, int divisor) {
    return value / divisor - (value % divisor < 0);
}

// Little-endian fields at any alignment.
#define DEFINE_FIELD_ACCESS(name, type)                      \
    static inline type get_##name(const uint8_t *at) {       \
        type value;                                          \
        __builtin_memcpy(&value, at, sizeof value);          \
        return value;                                        \
    }                                                        \
    static inline void put_##name(uint8_t *at, type value) { \
        __builtin_memcpy(at, &value, sizeof value);          \
    }
DEFINE_FIELD_ACCESS(u16, uint16_t)
DEFINE_FIELD_ACCESS(i16, int16_t)
DEFINE_FIELD_ACCESS(u32, uint32_t)
DEFINE_FIELD_ACCESS(i32, int32_t)
DEFINE_FIELD_ACCESS(u64, uint64_t)
DEFINE_FIELD_ACCESS(f32, float)
DEFINE_FIELD_ACCESS(f64, double)

// Four characters as they lie in a file.
#define TAG(a, b, c, d) \
    ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

#endif
