// tools/player/run/together_state.h: what together.c and together_page.c share.
#ifndef TOOLS_PLAYER_RUN_TOGETHER_STATE_H
#define TOOLS_PLAYER_RUN_TOGETHER_STATE_H

#include "tools/player/links/caller.h"
#include "tools/player/links/listener.h"
#include "tools/player/links/open_games.h"
#include "tools/player/run/together.h"
#include "tools/player/shared/hosting.h"
#include "tools/player/shared/visit.h"

enum { ORDER_LET_BROWSERS_IN = ORDER_REMOVE + 1 }; // Only a host's own menu gives it.

// It is mapped when a game is first shared, and only the host's half or the guest's is touched.
struct Together {
    Listener listener;
    Advert advert;
    int owner; // The peer whom an arcade's process hosts for.
    Hosting hosting;

    Caller caller;
    Visit visit;
};

// A guest sends it to the host.
void together_order(Player *player, NetOrder order);

#endif
