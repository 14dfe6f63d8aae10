// kernel/world/builtin.h: the components that the console itself acts on, as they lie in the cart's
// memory. <cartty.h> explains their fields. The cart may have written anything into them.
#ifndef KERNEL_WORLD_BUILTIN_H
#define KERNEL_WORLD_BUILTIN_H

#include <stdint.h>

typedef enum {
    BUILTIN_BODY,
    BUILTIN_COLLIDER,
    BUILTIN_SPRITE,
    BUILTIN_LIFETIME,
    BUILTIN_OFFSET,
    BUILTIN_STYLE,
    BUILTINS
} Builtin;

typedef struct __attribute__((may_alias)) {
    float x, y, vx, vy;
    float gravity;
    float bounce;
    float radius;
    uint32_t edge;
} Body;

typedef struct __attribute__((may_alias)) {
    float w, h;
    float radius;
    float x, y;
    uint32_t layers;
    uint32_t ignores;
} Collider;

typedef struct __attribute__((may_alias)) {
    uint32_t asset;
    int32_t frame;
    float depth;
    uint32_t age;
    int16_t x, y;
    uint16_t animation;
    uint8_t layer;
    uint8_t flip_x, flip_y, hidden, by_y, finished;
    uint16_t flash_ticks;
    uint8_t flash_colour;
} Look;

typedef struct __attribute__((may_alias)) {
    float angle;
    float scale, scale_x, scale_y;
    float pivot_x, pivot_y;
    uint8_t from[16], to[16];
} LookStyle;

typedef struct __attribute__((may_alias)) {
    float seconds;
} Lifetime;

#endif
