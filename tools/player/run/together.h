// tools/player/run/together.h: the native player's part in a shared game. It joins the session to
// its lines, between the steps, and fills the menu's page of players. Every call is harmless on a
// game that is not shared. With NET=0, no_together.c refuses to share any.
#ifndef TOOLS_PLAYER_RUN_TOGETHER_H
#define TOOLS_PLAYER_RUN_TOGETHER_H

#include "tools/player/run/player.h"

// For a guest. It waits, and shows how far it has come.
bool together_fetch_cart(Player *player, Bytes *image, Error *err);

// Before the session opens, and then before it begins. The second listens, if the options say so.
void together_describe_session(const Player *player, SessionDesc *desc);
bool together_begin(Player *player, Error *err);

// Around each step. The second gives the deadline, which may be sooner than the session's.
void together_receive(Player *player);
int64_t together_send(Player *player, int64_t deadline_ns);

// A host waits briefly until its guests have every tick. False when a guest's game has failed.
bool together_end(Player *player, Error *err);

void together_print_stats(Player *player);

// Brings up to date what the menu has of this, and acts on the value of a row of its page.
void together_fill_menu(Player *player);
void together_choose(Player *player, int value);
void together_restart(Player *player); // For a shared game.

#endif
