// term/output/stale.h: leaves a cell as it is on the screen when its new form is barely better.
//
// The tolerance says how much worse the old form may be. What is left wrong counts for more with
// each frame that it lasts, so the cells that matter most go first, and a picture that stands still
// soon has them all. Text never waits.
#ifndef TERM_OUTPUT_STALE_H
#define TERM_OUTPUT_STALE_H

#include "term/output/inks.h"

enum { STALE_MAX_FRAMES = 16 };

typedef struct {
    uint8_t *ages; // For each cell on the screen, the frames for which it has waited.
    int tolerance; // An rgb_distance, as a mean over the cell. At zero no cell waits.
    bool has_any;  // In the last frame.
} Stale;

// Puts back in the grid's row `y` those cells of `shown` that may wait. Both are in inks.
void stale_keep(Stale *stale, const Grid *grid, const Inks *inks, const Cell *shown, int y);

#endif
