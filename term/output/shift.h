// term/output/shift.h: notices when a picture has scrolled, so that the terminal can move what it
// has.
#ifndef TERM_OUTPUT_SHIFT_H
#define TERM_OUTPUT_SHIFT_H

#include "gfx/cells/grid.h"

// By how many cells `shown` should move left, or right if negative, to be most like `wanted`. Zero
// when that would not pay. `likely` is tried first.
int shift_of_row(const Cell *shown, const Cell *wanted, int width, int likely);

// Likewise for the rows of the grid's picture, upward.
int shift_of_rows(const Cell *shown, const Grid *grid);

// Does to `count` cells what the terminal does: moves them toward the front, and fills the gap.
void shift_cells(Cell *cells, int count, int by, Cell filler);

#endif
