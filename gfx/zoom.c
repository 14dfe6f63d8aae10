#include "gfx/zoom.h"

// The first column or row of the screen whose sample is `at` or beyond.
static int32_t first_from(const LayerZoom *zoom, int middle, int at) {
    int64_t distance = (int64_t)(at - middle) * ZOOM_ONE - zoom->step / 2;
    return middle + (int32_t)(distance / zoom->step + (distance % zoom->step > 0));
}

Box zoom_to_screen(const LayerZoom *zoom, Box box) {
    Point m = zoom->middle;
    return (Box){first_from(zoom, m.x, box.left), first_from(zoom, m.y, box.top),
                 first_from(zoom, m.x, box.right), first_from(zoom, m.y, box.bottom)};
}

Box zoom_to_layer(const LayerZoom *zoom, Box box) {
    Point m = zoom->middle;
    return box_is_empty(box)
               ? (Box){0}
               : (Box){zoom_sample(zoom, m.x, box.left), zoom_sample(zoom, m.y, box.top),
                       zoom_sample(zoom, m.x, box.right - 1) + 1,
                       zoom_sample(zoom, m.y, box.bottom - 1) + 1};
}
