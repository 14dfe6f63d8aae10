// cartty/geometry.h: vectors, rectangles and circles. Shapes that only touch do not overlap.
#ifndef CARTTY_GEOMETRY_H
#define CARTTY_GEOMETRY_H

#include <cartty.h>
#include <math.h>

typedef struct {
    float x, y, w, h; // Its top left corner and its size.
} CtRect;

typedef struct {
    float x, y, radius;
} CtCircle;

CT_DESCRIBE_(CtRect, (float, x), (float, y), (float, w), (float, h));
CT_DESCRIBE_(CtCircle, (float, x), (float, y), (float, radius));

static inline CtVec ct_vec_add(CtVec a, CtVec b) {
    return (CtVec){a.x + b.x, a.y + b.y};
}

static inline CtVec ct_vec_sub(CtVec a, CtVec b) {
    return (CtVec){a.x - b.x, a.y - b.y};
}

static inline CtVec ct_vec_scale(CtVec v, float factor) {
    return (CtVec){v.x * factor, v.y * factor};
}

static inline CtVec ct_vec_lerp(CtVec from, CtVec to, float fraction) {
    return (CtVec){ct_lerp(from.x, to.x, fraction), ct_lerp(from.y, to.y, fraction)};
}

static inline float ct_vec_dot(CtVec a, CtVec b) {
    return a.x * b.x + a.y * b.y;
}

// Returns the cross product, which is positive when `b` points clockwise of `a`.
static inline float ct_vec_cross(CtVec a, CtVec b) {
    return a.x * b.y - a.y * b.x;
}

static inline float ct_vec_length(CtVec v) {
    return sqrtf(ct_vec_dot(v, v));
}

static inline float ct_vec_distance(CtVec a, CtVec b) {
    return ct_vec_length(ct_vec_sub(a, b));
}

// Returns a vector of that length in the same direction. A zero vector stays zero.
static inline CtVec ct_vec_with_length(CtVec v, float length) {
    float now = ct_vec_length(v);
    return now > 0 ? (CtVec){v.x / now * length, v.y / now * length} : v;
}

// Returns the vector, shortened to the length `most` if it is longer.
static inline CtVec ct_vec_limit(CtVec v, float most) {
    return ct_vec_length(v) > most ? ct_vec_with_length(v, most) : v;
}

static inline CtVec ct_vec_from_angle(float radians, float length) {
    return (CtVec){cosf(radians) * length, sinf(radians) * length};
}

static inline float ct_vec_angle(CtVec v) {
    return atan2f(v.y, v.x);
}

static inline CtVec ct_vec_rotate(CtVec v, float radians) {
    CtVec turn = ct_vec_from_angle(radians, 1);
    return (CtVec){v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

// Returns the vector after it bounces off a surface. `normal` must have a length of 1.
static inline CtVec ct_vec_reflect(CtVec v, CtVec normal) {
    return ct_vec_sub(v, ct_vec_scale(normal, 2 * ct_vec_dot(v, normal)));
}

// Returns the position of an entity's body.
static inline CtVec ct_position(CtEntity entity) {
    const CtBody *body = ct_body(entity);
    return (CtVec){body->x, body->y};
}

static inline CtVec ct_rect_middle(CtRect r) {
    return (CtVec){r.x + r.w / 2, r.y + r.h / 2};
}

// Returns the point in the rectangle that is nearest to `point`.
static inline CtVec ct_rect_nearest(CtRect r, CtVec point) {
    return (CtVec){ct_clamp(point.x, r.x, r.x + r.w), ct_clamp(point.y, r.y, r.y + r.h)};
}

static inline bool ct_rect_contains(CtRect r, CtVec point) {
    return point.x >= r.x && point.x < r.x + r.w && point.y >= r.y && point.y < r.y + r.h;
}

static inline bool ct_rects_overlap(CtRect a, CtRect b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

// Returns the intersection of two rectangles. Its width or height is 0 if they do not overlap.
static inline CtRect ct_rects_common(CtRect a, CtRect b) {
    CtVec from = ct_rect_nearest(a, (CtVec){b.x, b.y});
    CtVec to = ct_rect_nearest(a, (CtVec){b.x + b.w, b.y + b.h});
    return (CtRect){from.x, from.y, to.x - from.x, to.y - from.y};
}

static inline bool ct_circle_contains(CtCircle c, CtVec point) {
    CtVec offset = {point.x - c.x, point.y - c.y};
    return ct_vec_dot(offset, offset) < c.radius * c.radius;
}

static inline bool ct_circles_overlap(CtCircle a, CtCircle b) {
    return ct_circle_contains((CtCircle){a.x, a.y, a.radius + b.radius}, (CtVec){b.x, b.y});
}

static inline bool ct_circle_overlaps_rect(CtCircle c, CtRect r) {
    return ct_circle_contains(c, ct_rect_nearest(r, (CtVec){c.x, c.y}));
}

#endif
