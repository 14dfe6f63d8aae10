// tools/player/launcher/showcase.h: the launcher's picture. It is a display list like a game's, so
// every backend can show it.
#ifndef TOOLS_PLAYER_LAUNCHER_SHOWCASE_H
#define TOOLS_PLAYER_LAUNCHER_SHOWCASE_H

#include "kernel/draw/list.h"
#include "tools/player/launcher/cover.h"
#include "tools/player/launcher/shelf.h"
#include "tools/player/links/open_games.h"

enum { SHOWCASE_ROWS = 8 };

// What stands in for a cart, to give a backend the size of the screen.
Cart showcase_cart(void);

// The open games come first, in rows that count up to -1, and each has its cart on the shelf.
typedef struct {
    Shelf shelf;
    OpenGames games;
    int selected;
} Showcase;

// NULL for a row that is a cart's.
static inline const OpenGame *showcase_game(const Showcase *showcase, int row) {
    return row < 0 ? &showcase->games.all[showcase->games.count + row] : NULL;
}

int showcase_place(const Showcase *showcase, int row); // Of its cart on the shelf.

// `cover` is NULL while it is being made.
void showcase_draw(DrawList *list, const Showcase *showcase, const Cover *cover);

#endif
