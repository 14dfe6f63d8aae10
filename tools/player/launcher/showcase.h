// tools/player/launcher/showcase.h: the launcher's picture. It is a display list like a game's, so
// every backend can show it.
#ifndef TOOLS_PLAYER_LAUNCHER_SHOWCASE_H
#define TOOLS_PLAYER_LAUNCHER_SHOWCASE_H

#include "kernel/draw/list.h"
#include "tools/player/launcher/cover.h"
#include "tools/player/launcher/shelf.h"

enum { SHOWCASE_ROWS = 8 };

// What stands in for a cart, to give a backend the size of the screen.
Cart showcase_cart(void);

// `cover` is NULL while it is being made.
void showcase_draw(DrawList *list, const Shelf *shelf, int selected, const Cover *cover);

#endif
