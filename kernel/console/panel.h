// kernel/console/panel.h: a block of the console's own text, which a backend shows over a top
// corner of the game.
#ifndef KERNEL_CONSOLE_PANEL_H
#define KERNEL_CONSOLE_PANEL_H

#include "kernel/cart/asset.h"

enum { PANEL_COLUMNS = 44, PANEL_ROWS = 22 };

// Characters are printable, and one cell wide. Colours are indices into `rgb`.
typedef struct {
    int rows;
    bool is_right;
    const uint32_t *rgb;
    ArtCell cells[PANEL_ROWS][PANEL_COLUMNS];
} Panel;

#endif
