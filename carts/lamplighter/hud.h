// Words and figures over the picture.
#ifndef HUD_H
#define HUD_H

void hud_draw(void);

// A dark card in the middle of the screen's width, and a centred line to go on it.
void hud_card(int y, int w, int h);
void hud_line(int y, int colour, const char *text);

#endif
