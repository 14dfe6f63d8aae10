// tools/player/scoreboard.h: a cart's high scores on the disk, which any number of players may
// share at once. A thread adds this one's under a lock, and looks for the others' twice a second.
#ifndef TOOLS_PLAYER_SCOREBOARD_H
#define TOOLS_PLAYER_SCOREBOARD_H

#include "kernel/console.h"
#include "tools/player/background.h"
#include "tools/player/folder.h"

// Zeroed, it leaves the cart's table to the cart.
typedef struct {
    const Cart *cart;
    Folder folder;
    Background background;
    ScoreView view; // With `unwritten` in it.
    ScoreTable unwritten;
} Scoreboard;

// `name` may be empty. A file that cannot be used is reported by the background, and left as it is.
bool scoreboard_open(Scoreboard *board, const Cart *cart, const Folder *folder, const char *name,
                     Error *err);

// Before a tick: adds what the cart has yet to hear.
void scoreboard_send(Scoreboard *board, const Console *console, InputRecord *record);

// After the cart has run: takes what it submitted.
void scoreboard_collect(Scoreboard *board, Console *console);

// Waits for the last write. False when a score is not on the disk.
bool scoreboard_close(Scoreboard *board, Error *err);

#endif
