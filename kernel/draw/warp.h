// kernel/draw/warp.h: plans the drawing of a scaled or rotated sprite. A cart says where the
// sprite's pixels land; the renderer needs the reverse, which source pixel each screen pixel shows.
// That is worked out here once, in fixed point, so that painting takes only additions.
#ifndef KERNEL_DRAW_WARP_H
#define KERNEL_DRAW_WARP_H

#include "kernel/draw/list.h"

// A source pixel (u, v) lands at (u - pivot_u) * across + (v - pivot_v) * down.
typedef struct {
    double pivot_u, pivot_v;
    double across_x, across_y;
    double down_x, down_y;
} WarpDesc;

// Fills in `warp`, whose source is set, and gives its box's top left from the pivot. False when
// there is nothing to draw: the picture is flat, vastly scaled either way, or described by NaN.
bool warp_plan(Warp *warp, const WarpDesc *desc, Point *corner);

#endif
