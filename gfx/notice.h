// gfx/notice.h: the console's own messages as a picture, for backends that have no text of their
// own. It has its own canvas and colours, since a cart's screen may be tiny and its palette all
// black.
#ifndef GFX_NOTICE_H
#define GFX_NOTICE_H

#include "gfx/canvas.h"
#include "kernel/console/panel.h"

enum { NOTICE_MAX_WIDTH = 640, NOTICE_MAX_HEIGHT = 360 };

enum { NOTICE_PAPER, NOTICE_INK, NOTICE_ACCENT };
extern const uint32_t NOTICE_COLOURS[3];

// Draws the text in a box at the top left of `canvas`, no larger than `room`, and returns its size.
Point notice_draw(Canvas canvas, const char *notice, Point room);

// The same, in the panel's colours. The canvas has room for it.
Point notice_draw_panel(Canvas canvas, const Panel *panel);

#endif
