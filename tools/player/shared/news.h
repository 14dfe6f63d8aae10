// tools/player/shared/news.h: what the players of a shared game are told of each other.
#ifndef TOOLS_PLAYER_SHARED_NEWS_H
#define TOOLS_PLAYER_SHARED_NEWS_H

#include "kernel/net/wire.h"
#include "tools/player/session/session.h"

// Shows who has come or gone since `told`, which it brings up to date.
void news_of_roster(Session *session, Roster *told, const Roster *roster);

// Adds "2 Ann, 35 ms" or the like.
void news_add_member(Text *text, const Roster *roster, const Member *member);

void news_add_wait(Text *text, int awaited);

#endif
