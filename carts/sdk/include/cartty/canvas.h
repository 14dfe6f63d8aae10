// cartty/canvas.h: a picture that keeps what is drawn on it, for trails, paint and craters.
#ifndef CARTTY_CANVAS_H
#define CARTTY_CANVAS_H

#include <cartty.h>

typedef struct {
    int w, h;
    uint8_t *pixels; // The colours, row by row.
} CtCanvas;

// Defines a canvas that is filled with colour 0. Use it outside any function: `static
// CT_CANVAS(ground, 160, 96);`.
#define CT_CANVAS(canvas, width, height) \
    CtCanvas canvas = {width, height, (uint8_t[(width) * (height)]){0}}

// Draw on a canvas, clipped to its edges. Drawing in CT_TRANSPARENT erases.
void ct_canvas_clear(const CtCanvas *canvas, int colour);
void ct_canvas_point(const CtCanvas *canvas, int x, int y, int colour);
void ct_canvas_line(const CtCanvas *canvas, int x0, int y0, int x1, int y1, int colour);
void ct_canvas_rect(const CtCanvas *canvas, int x, int y, int w, int h, int colour);
void ct_canvas_circle(const CtCanvas *canvas, int x, int y, int radius, int colour);
void ct_canvas_sprite(const CtCanvas *canvas, CtAsset sprite, int frame, int x, int y, int flags);

int ct_canvas_get(const CtCanvas *canvas, int x, int y); // Outside, returns CT_TRANSPARENT.

// Draws the canvas on the screen, with its top left at x, y.
static inline void ct_canvas_draw(const CtCanvas *canvas, float x, float y) {
    ct_pixels(canvas->pixels, canvas->w, canvas->h, x, y);
}

// Draws the canvas stretched to fill a rectangle. To rotate it, pass its pixels to ct_pixels_warp.
void ct_canvas_draw_scaled(const CtCanvas *canvas, float x, float y, float w, float h);

#endif
