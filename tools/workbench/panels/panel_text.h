// tools/workbench/panels/panel_text.h: writes on a panel, in the console's named colours.
#ifndef TOOLS_WORKBENCH_PANELS_PANEL_TEXT_H
#define TOOLS_WORKBENCH_PANELS_PANEL_TEXT_H

#include "kernel/console/panel.h"

typedef enum {
#define COLOUR(name, rgb) INK_##name,
#include "kernel/host/colours.def"
} Ink;

// Blanks that many rows, and puts a title in the first.
void panel_begin(Panel *panel, int rows, const char *title, const char *keys);

// The text may be untrusted. What does not fit is cut off. Returns the next column.
int panel_print(Panel *panel, Point at, Ink ink, const char *format, ...) PRINTF_LIKE(4, 5);

void panel_highlight(Panel *panel, int row);

#endif
