// kernel/base/geometry.h: whole-pixel points and boxes, and the way from a cart's floats to them. A
// cart may give any float, NaN too, so each is brought within a limit once, here. What follows can
// then add coordinates without fear of overflow.
#ifndef KERNEL_BASE_GEOMETRY_H
#define KERNEL_BASE_GEOMETRY_H

#include "kernel/base/base.h"

// Coordinates stop here, so that sums of a few of them, and their subpixels, fit an int.
enum { COORD_LIMIT = (1 << 22) - 1, SUBPIXEL_BITS = 8 };

typedef struct {
    int32_t x;
    int32_t y;
} Point;

// From (left, top) up to but without (right, bottom).
typedef struct {
    int32_t left;
    int32_t top;
    int32_t right;
    int32_t bottom;
} Box;

static inline Box box_at(int x, int y, int width, int height) {
    return (Box){x, y, x + width, y + height};
}

static inline Box box_overlap(Box a, Box b) {
    return (Box){max_int(a.left, b.left), max_int(a.top, b.top), min_int(a.right, b.right),
                 min_int(a.bottom, b.bottom)};
}

static inline Point box_size(Box box) {
    return (Point){box.right - box.left, box.bottom - box.top};
}

static inline bool box_is_empty(Box box) {
    return box.left >= box.right || box.top >= box.bottom;
}

// Floors, within +-`limit`. NaN is 0.
static inline int32_t floor_within(float value, int32_t limit) {
    if (UNLIKELY(!(__builtin_fabsf(value) < (float)limit))) {
        return value > 0 ? limit : value < 0 ? -limit : 0;
    }
    int32_t whole = (int32_t)value;
    return whole - ((float)whole > value);
}

static inline int32_t to_pixel(float value) {
    return floor_within(value, COORD_LIMIT);
}

// Floors two at once. Returns false if either is NaN or beyond +-`limit`, and may beyond a quarter
// of that.
ALWAYS_INLINE bool floor_near(float x, float y, int32_t limit, Point *floored) {
#ifdef __SSE2__
    typedef float Floats __attribute__((vector_size(16)));
    typedef int32_t Ints __attribute__((vector_size(16)));
    typedef uint32_t Words __attribute__((vector_size(16)));
    typedef uint64_t Halves __attribute__((vector_size(16)));
    Floats both = {x, y, x, y};
    Ints whole = __builtin_ia32_cvttps2dq(both); // INT32_MIN for what does not fit.
    Words lower = (Words)whole + (Words)(__builtin_convertvector(whole, Floats) > both);
    const uint64_t half = UINT64_C(0x100000001) << (31 - __builtin_clz((uint32_t)limit));
    const uint64_t pair = ((Halves)lower)[0];
    if (UNLIKELY((pair + half / 2) & ~(half - 0x100000001))) {
        return false;
    }
    __builtin_memcpy(floored, &pair, sizeof *floored);
#elif defined(__wasm_simd128__)
    typedef float Floats __attribute__((vector_size(16)));
    typedef int32_t Ints __attribute__((vector_size(16)));
    Floats both = {x, y, x, y};
    if (UNLIKELY(!__builtin_wasm_all_true_i32x4(__builtin_wasm_abs_f32x4(both) < (float)limit))) {
        return false;
    }
    Ints whole = __builtin_wasm_trunc_saturate_s_i32x4_f32x4(__builtin_wasm_floor_f32x4(both));
    *floored = (Point){whole[0], whole[1]};
#else
    if (UNLIKELY(!(__builtin_fabsf(x) < (float)limit && __builtin_fabsf(y) < (float)limit))) {
        return false;
    }
    *floored = (Point){floor_within(x, limit), floor_within(y, limit)};
#endif
    return true;
}

ALWAYS_INLINE Point floor_both_within(float x, float y, int32_t limit) {
    Point floored;
    return floor_near(x, y, limit, &floored)
               ? floored
               : (Point){floor_within(x, limit), floor_within(y, limit)};
}

static inline Point to_point(float x, float y) {
    return floor_both_within(x, y, COORD_LIMIT);
}

static inline Point to_subpixels(float x, float y) {
    const float scale = 1 << SUBPIXEL_BITS;
    return floor_both_within(x * scale, y * scale, COORD_LIMIT << SUBPIXEL_BITS);
}

#endif
