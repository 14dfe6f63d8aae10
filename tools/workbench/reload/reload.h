// tools/workbench/reload/reload.h: --watch. Each new build is first tried beside the running one,
// and is given its state; only if all of that works does it take that one's place. So a mistake
// shows as an error over a paused game, which goes on when the mistake is mended.
#ifndef TOOLS_WORKBENCH_RELOAD_RELOAD_H
#define TOOLS_WORKBENCH_RELOAD_RELOAD_H

#include "tools/player/run/replace.h"
#include "tools/workbench/reload/losses.h"
#include "tools/workbench/reload/watch.h"

// A build that is being tried.
typedef struct {
    Cart cart;
    Console console;
    Arena block;
    Arena code_block; // While this is mapped, `console` has the running game's code compiled there.
    Bytes save;
    bool starts_differently;
    Bytes state;   // Empty: the game starts again,
    char why[128]; // for this reason.
    Losses losses;
} Trial;

// Zeroed, it is off.
typedef struct {
    bool is_on;
    Watch watch;
    Bytes image;
    Replacement memory;
    Trial trial;
    Arena snapshot_block;
    Bytes snapshot;  // The state before the latest tick.
    bool is_stopped; // By a fault that could not be undone.
    char problem[FAULT_REPORT_BYTES];
    char notice[2048];
} Reloader;

// Waits for the first build that packs, printing what is wrong with the others. False if told to
// stop.
bool reload_open(Reloader *reloader, Player *player, Bytes *image);

// Instead, for an owner that cannot wait: it polls the watch itself, and sets the first `image`.
void reload_begin(Reloader *reloader, const Options *options);
void reload_close(Reloader *reloader);

void reload_before_tick(Reloader *reloader, const Console *console);

// Undoes the tick that faulted, and shows the report over the paused game.
void reload_take_fault(Reloader *reloader, Player *player);

// An error or a fault.
static inline bool reload_is_showing(const Reloader *reloader, const Player *player) {
    return player->session.loop.notice == reloader->notice;
}

void reload_dismiss(const Reloader *reloader, Player *player);

// True when the cart has been replaced. False with an error when the player cannot go on.
bool reload_update(Reloader *reloader, Player *player, Error *err);

#endif
