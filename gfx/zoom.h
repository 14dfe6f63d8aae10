// gfx/zoom.h: a layer that is magnified or shrunk around the middle of the screen. Its draws are
// placed and clipped as if it were not, and each pixel of the screen then shows the layer's pixel
// that lies under its centre. So tiles have no seams, whatever the factor.
#ifndef GFX_ZOOM_H
#define GFX_ZOOM_H

#include "kernel/draw/motion.h"

typedef struct {
    int32_t step; // The layer's pixels for each of the screen's, times ZOOM_ONE.
    Point middle;
    Box clip; // On the screen.
    // The factor may be set after the draws were charged for, so painting counts its own work, and
    // leaves out what comes after this has run out.
    int64_t work_left;
} LayerZoom;

static inline LayerZoom zoom_of(int32_t factor, Point screen, int64_t work) {
    return (LayerZoom){(int32_t)((int64_t)ZOOM_ONE * ZOOM_ONE / factor),
                       {screen.x / 2, screen.y / 2},
                       box_at(0, 0, screen.x, screen.y),
                       work};
}

// The layer's column or row that one of the screen's shows.
static inline int zoom_sample(const LayerZoom *zoom, int middle, int at) {
    return middle + (((at - middle) * zoom->step + zoom->step / 2) >> 16);
}

// The pixels of the screen that show a box of the layer. It may be empty.
Box zoom_to_screen(const LayerZoom *zoom, Box box);

// The pixels of the layer that show within a box of the screen.
Box zoom_to_layer(const LayerZoom *zoom, Box box);

#endif
