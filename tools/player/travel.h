// tools/player/travel.h: a run's moves through time, and the files that they read and leave.
#ifndef TOOLS_PLAYER_TRAVEL_H
#define TOOLS_PLAYER_TRAVEL_H

#include "tools/player/player.h"

// Reads the replay, if there is one. Before the display opens.
bool travel_open(Player *player, Error *err);

// Opens the storage, and starts the cart, the replay or --load-state. A fault is no failure here.
bool travel_begin(Player *player, Error *err);
void travel_restart(Player *player);

// For a console that has been loaded anew: the same, but it goes on from a state, or with none
// starts it.
bool travel_begin_again(Player *player, Bytes sections, Error *err);

// A LoopDesc's `tick`, whose user is the Player.
bool travel_tick(void *user, const InputRecord *record);

// Returns how many ticks it went back.
uint32_t travel_rewind(Player *player, uint32_t ticks);

// Drops the events that wait, and makes the game's buttons those of the player and the script.
void travel_catch_up(Player *player);

// States in the cart's folder, by name.
bool travel_save(Player *player, const char *name, Error *err);
bool travel_load(Player *player, const char *name, Error *err);

// After the cart's memory has been changed from outside.
void travel_after_edit(Player *player);

#endif
