// gfx/cells/fit.h: a picture of pixels on a grid of any size. A cell is taken to be twice as tall
// as it is wide.
#ifndef GFX_CELLS_FIT_H
#define GFX_CELLS_FIT_H

#include "gfx/cells/grid.h"

typedef struct {
    Box cells; // Centred. May reach one row past the grid, which is then lost.
    // A cell is `pixels` / `per_cells` pixels wide.
    int pixels;
    int per_cells;
} Fit;

Fit fit_choose(Point picture, Point grid, GlyphSet glyphs);

// Otherwise every pixel is a square of half blocks.
static inline bool fit_is_reduced(const Fit *fit) {
    return fit->pixels > fit->per_cells;
}

// The cell that a pixel falls in, and the pixel in the middle of a cell. Either may lie outside.
Point fit_cell_of(const Fit *fit, Point pixel);
Point fit_pixel_of(const Fit *fit, Point cell);

// The fewest pixels, across and down, that are a whole number of cells.
Point fit_step(const Fit *fit);

void fit_draw(const Fit *fit, const Canvas *canvas, Grid *grid);

#endif
