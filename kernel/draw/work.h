// kernel/draw/work.h: what rendering costs, for each row and for each 16 pixels, of as much as the
// screen can show. docs/cart-code.md states these; changing one changes which carts fault.
#ifndef KERNEL_DRAW_WORK_H
#define KERNEL_DRAW_WORK_H

#include "kernel/draw/list.h"

typedef struct {
    uint32_t per_row;
    uint32_t per_16_pixels;
} Rate;

static const Rate FILL = {2, 1};
static const Rate SHAPE = {16, 1};
static const Rate BLIT = {1, 2};
static const Rate REMAPPED_BLIT = {1, 8};
static const Rate SHADE = {8, 8}; // On top of the shape's own.
static const Rate WARP = {4, 16};
static const Rate LIGHT = {16, 12};
static const Rate DARKNESS = {16, 16};
static const Rate TEXT = {1, 8};
static const Rate ART = {1, 128};

static inline uint32_t work_of(const DrawList *list, Rate rate, int width, int height) {
    uint32_t columns = (uint32_t)min_int(width, list->screen.x);
    uint32_t rows = (uint32_t)min_int(height, list->screen.y);
    return rows * (rate.per_row + (columns + 15) / 16 * rate.per_16_pixels);
}

#endif
