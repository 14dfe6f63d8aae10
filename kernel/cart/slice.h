// kernel/cart/slice.h: the named rectangles of a sprite, read in place. The padding after the
// frames says where their rows are. Every field is untrusted, and is checked as it is read.
#ifndef KERNEL_CART_SLICE_H
#define KERNEL_CART_SLICE_H

#include "kernel/base/base.h"

enum { PADDING_AT_SLICES = 8, PADDING_AT_SLICE_COUNT = 12 };

typedef struct {
    int32_t x, y, w, h;
    int32_t left, top, right, bottom; // The borders of a nine-slice.
    int32_t pivot_x, pivot_y;         // From the frame's top left.
} SliceFacts;

// A slice that changes from frame to frame has several rows.
typedef struct {
    uint32_t name_offset; // In the asset.
    uint32_t name_bytes;
    uint32_t first_frame;
    uint32_t last_frame;
    SliceFacts facts;
} SliceRow;

#endif
