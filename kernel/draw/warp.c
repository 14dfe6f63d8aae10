#include "kernel/draw/warp.h"

// These keep the renderer's 64-bit sums from overflowing.
enum { MAX_REACH = 1 << 16, MAX_SHRINK = 1 << 12, MAX_PIVOT = 1 << 16 };

static bool within(double value, double limit) {
    return value > -limit && value < limit;
}

static int64_t to_fixed(double value) {
    return (int64_t)(value * 0x1p32);
}

// The pixels that one axis of the screen spans, given how u and v contribute to it.
static bool span(const Warp *warp, const WarpDesc *desc, double per_u, double per_v, int32_t *start,
                 int32_t *size) {
    double width = warp->source.width * per_u;
    double height = warp->source.height * per_v;
    double low = -desc->pivot_u * per_u - desc->pivot_v * per_v + (width < 0 ? width : 0) +
                 (height < 0 ? height : 0);
    double high = low + __builtin_fabs(width) + __builtin_fabs(height);
    if (!within(low, MAX_REACH) || !within(high, MAX_REACH)) {
        return false;
    }
    *start = to_pixel((float)low);
    *size = -to_pixel((float)-high) - *start;
    return true;
}

bool warp_plan(Warp *warp, const WarpDesc *desc, Point *corner) {
    double area = desc->across_x * desc->down_y - desc->across_y * desc->down_x;
    if (area == 0) {
        return false;
    }
    double du_dx = desc->down_y / area;
    double du_dy = -desc->down_x / area;
    double dv_dx = -desc->across_y / area;
    double dv_dy = desc->across_x / area;
    if (!within(du_dx, MAX_SHRINK) || !within(du_dy, MAX_SHRINK) || !within(dv_dx, MAX_SHRINK) ||
        !within(dv_dy, MAX_SHRINK) || !within(desc->pivot_u, MAX_PIVOT) ||
        !within(desc->pivot_v, MAX_PIVOT) ||
        !span(warp, desc, desc->across_x, desc->down_x, &corner->x, &warp->size.x) ||
        !span(warp, desc, desc->across_y, desc->down_y, &corner->y, &warp->size.y)) {
        return false;
    }
    // A pixel's centre often falls exactly between two of the source's. The nudge makes rounding
    // errors settle every such tie the same way.
    const double nudge = 0x1p-12;
    double x = corner->x + 0.5 - nudge;
    double y = corner->y + 0.5 - nudge;
    warp->u = to_fixed(desc->pivot_u + x * du_dx + y * du_dy);
    warp->v = to_fixed(desc->pivot_v + x * dv_dx + y * dv_dy);
    warp->du_dx = to_fixed(du_dx);
    warp->dv_dx = to_fixed(dv_dx);
    warp->du_dy = to_fixed(du_dy);
    warp->dv_dy = to_fixed(dv_dy);
    return true;
}
