// tools/dev/dev.h: the author's tools, as the player sees them. With DIAGNOSTICS=0,
// tools/dev/none.c stands in for all of this folder.
#ifndef TOOLS_DEV_DEV_H
#define TOOLS_DEV_DEV_H

#include "tools/player/player.h"

// For --watch: waits for the first cart. False after saying why not.
bool dev_first_build(const Options *options, Bytes *image);

// After the cart is loaded, and before it starts.
bool dev_open(Player *player, Error *err);

// Before each step. False when the player cannot go on.
bool dev_update(Player *player, Error *err);

// After each step; for one that ticked, after the sound has been sent.
void dev_after_step(Player *player, LoopStep step);

void dev_before_tick(Player *player);
Part dev_enter_part(void *player, Part part); // A ConsoleHost's.
void dev_decorate(void *user, Frame *frame);  // A LoopDesc's.
void dev_note_line(Bytes line, bool is_warning);

// For SHORTCUT_OVERLAY and SHORTCUT_INSPECT.
void dev_press(Player *player, Shortcut shortcut);

// While it does, it takes the keys that wait.
bool dev_is_inspecting(void);
void dev_take_keys(Player *player);

// True when it has dealt with the cart's fault, and the run goes on.
bool dev_take_fault(Player *player);

// Prints and writes the results. False when one failed, or a budget did.
bool dev_finish(Player *player);

// Instead, when the run never began.
void dev_abandon(void);

#endif
