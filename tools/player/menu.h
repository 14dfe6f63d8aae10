// tools/player/menu.h: what Esc opens. It pauses the game, and offers to resume, set the volume or
// quit.
#ifndef TOOLS_PLAYER_MENU_H
#define TOOLS_PLAYER_MENU_H

#include "kernel/loop.h"

// Zeroed, it is closed.
typedef struct {
    bool open;
    int volume; // In percent. The owner sets it first, and follows it.
    bool is_muted;
    char text[128];
    bool takes_input;      // While open, and while the game is paused for being out of sight.
    uint32_t games_events; // Those at the front of the queue, from before it opened.
} Menu;

// Call after each step.
void menu_update(Menu *menu, Loop *loop);

#endif
