// The screen of play. A tile is two cells wide, which makes it square.
#ifndef VIEW_H
#define VIEW_H

#include "light.h"

enum { SCREEN_WIDTH = 80, SCREEN_HEIGHT = 23, VIEW_WIDTH = 58, VIEW_HEIGHT = 19 };

#define DIM memory_colour(2.1F)
#define centred(y, colour, ...) \
    ct_text_aligned(SCREEN_WIDTH / 2.0F, y, CT_ALIGN_CENTRE, colour, __VA_ARGS__)

void view_enter_floor(void);    // Lights it, and forgets the last one.
CtCell view_place(CtCell tile); // Its left cell on the screen.
void view_draw(void);
void sidebar_draw(void);

#endif
