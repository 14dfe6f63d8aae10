// gfx/cells/reduce.h: the block and the two colours that best stand for a patch of pixels.
#ifndef GFX_CELLS_REDUCE_H
#define GFX_CELLS_REDUCE_H

#include "gfx/cells/grid.h"

typedef struct {
    int start;
    int end;
} Span;

// The pixels of each part of one cell. No span is empty.
typedef struct {
    int columns;
    int rows;
    Span across[2];
    Span down[4];
} Patch;

Patch patch_for(GlyphSet glyphs); // Without its spans.
Cell reduce_patch(const Patch *patch, const Canvas *canvas, Grid *grid, Sample *sample);

#endif
