// gfx/cells/camera.h: moves a frame's cameras by whole cells, so that a terminal can scroll.
//
// A move of less than a cell changes the shape of every cell, and all must be sent again. So while
// the view moves, each camera trails or leads the true one by up to half a cell, and once the view
// rests they are true again. An object that is moving keeps its true place on the screen, or a hero
// whom the camera follows would shake. For that reason a cart that tracks nothing is left alone.
#ifndef GFX_CELLS_CAMERA_H
#define GFX_CELLS_CAMERA_H

#include "kernel/draw/list.h"

enum { CELL_CAMERAS_MAX_TRACKS = 4096 }; // A frame with more is left alone too.

typedef struct {
    Point placed[LAYER_COUNT];
    Point last[LAYER_COUNT]; // The true ones, a frame ago.
    int frames_to_rest;
    bool is_off; // Some camera is not where it truly is.
    DrawList list;
    Track *tracks;
} CellCameras;

void cell_cameras_init(CellCameras *cameras, Arena *arena);

// Gives the list to render in place of `list`, until the next call, and may change `alpha` to suit
// it. `step` is the fewest pixels that are a whole number of cells.
const DrawList *cell_cameras_place(CellCameras *cameras, const DrawList *list, int32_t *alpha,
                                   Point step);

#endif
