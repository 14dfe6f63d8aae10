// gfx/typeface.h: a page of characters as pixels. Letters are the large font at twice its
// height; lines and blocks are worked out, so that they join.
#ifndef GFX_TYPEFACE_H
#define GFX_TYPEFACE_H

#include "gfx/page.h"

enum { CELL_WIDTH = 8, CELL_HEIGHT = 16 };

void typeface_draw_page(const Page *page, Canvas canvas);

#endif
