// tools/dev/reload.h: puts a new build of the cart in the place of the one that is running.
#ifndef TOOLS_DEV_RELOAD_H
#define TOOLS_DEV_RELOAD_H

#include "tools/dev/watch.h"
#include "tools/player/player.h"

// Zeroed, it is off.
typedef struct {
    bool is_on;
    Watch watch;
    Bytes image;
    Arena cart_block; // Each of these is mapped when first needed.
    Arena display_block;
    Arena snapshot_block;
    Bytes snapshot;  // The state before the latest tick.
    bool is_stopped; // By a fault that could not be undone.
    char notice[2048];
} Reloader;

// Waits for the first build that packs, printing what is wrong with the others. False if told to
// stop.
bool reload_open(Reloader *reloader, const Options *options, Bytes *image);
void reload_close(Reloader *reloader);

void reload_before_tick(Reloader *reloader, const Console *console);

// Undoes the tick that faulted, and shows the report over the paused game.
void reload_take_fault(Reloader *reloader, Player *player);

// An error or a fault.
static inline bool reload_is_showing(const Reloader *reloader, const Player *player) {
    return player->loop.notice == reloader->notice;
}

void reload_dismiss(const Reloader *reloader, Player *player);

// True when the cart has been replaced. False with an error when the player cannot go on.
bool reload_update(Reloader *reloader, Player *player, Error *err);

#endif
