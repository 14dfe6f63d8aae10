// gfx/planes.h: a frame as the pictures that lie one over another on a screen: the game, the
// panel, the notice and the caption, each with its place and its scale.
#ifndef GFX_PLANES_H
#define GFX_PLANES_H

#include "gfx/render.h"
#include "gfx/scanout.h"
#include "kernel/console/backend.h"

typedef struct {
    Renderer renderer;
    Canvas panel, notice, caption;
    uint32_t rgb[256];
    Plane items[SCANOUT_MAX_PLANES]; // From the back.
    int count;
} Planes;

// Check the arena afterwards.
void planes_init(Planes *planes, Arena *arena, const Cart *cart);

// The game is scaled by a whole number, up to `most_scale`.
void planes_draw(Planes *planes, const Frame *frame, Point room, int most_scale);

#endif
