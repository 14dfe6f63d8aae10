// kernel/draw/geometry.h: whole-pixel points and boxes, and the way from a cart's floats to them.
#ifndef KERNEL_DRAW_GEOMETRY_H
#define KERNEL_DRAW_GEOMETRY_H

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

// The same for two at once.
ALWAYS_INLINE Point floor_both_within(float x, float y, int32_t limit) {
#ifdef __SSE2__
    typedef float Floats __attribute__((vector_size(16)));
    typedef int32_t Ints __attribute__((vector_size(16)));
    typedef int64_t Halves __attribute__((vector_size(16)));
    Floats both = {x, y};
    Ints is_within = (Floats)((Ints)both & INT32_MAX) < (float)limit;
    if (LIKELY(((Halves)is_within)[0] == -1)) {
        Ints whole = __builtin_convertvector(both, Ints);
        whole += __builtin_convertvector(whole, Floats) > both;
        return (Point){whole[0], whole[1]};
    }
#endif
    return (Point){floor_within(x, limit), floor_within(y, limit)};
}

static inline Point to_point(float x, float y) {
    return floor_both_within(x, y, COORD_LIMIT);
}

static inline Point to_subpixels(float x, float y) {
    const float scale = 1 << SUBPIXEL_BITS;
    return floor_both_within(x * scale, y * scale, COORD_LIMIT << SUBPIXEL_BITS);
}

#endif
