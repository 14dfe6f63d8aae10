// Words and figures over the picture.
#ifndef HUD_H
#define HUD_H

#include "districts.h"

// How the district that is being played has gone.
CT_STATE(visit, (int, district), (int, ticks), (int, fireflies), (int, all_fireflies),
         (bool, is_over));

void hud_draw(void);

// A dark card in the middle of the screen's width, and a centred line to go on it.
void hud_card(int y, int w, int h);
void hud_line(int y, int colour, const char *text);

#endif
