// tools/player/menu.h: what Esc opens. It pauses the game, and offers to resume or quit.
#ifndef TOOLS_PLAYER_MENU_H
#define TOOLS_PLAYER_MENU_H

#include "kernel/loop.h"

// Zeroed, it is closed.
typedef struct {
    bool open;
    uint32_t games_events; // Those at the front of the queue, from before it opened.
} Menu;

// Call after each step. While the menu is open it takes all new input.
void menu_update(Menu *menu, Loop *loop);

#endif
