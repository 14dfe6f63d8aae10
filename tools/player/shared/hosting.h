// tools/player/shared/hosting.h: a session that hosts a shared game. It runs as any other does, but
// with the guests' events in its records, and it neither pauses nor travels in time.
//
// Its owner gives `net` what the lines bring, calls hosting_update before each of the session's
// steps, and hosting_send after it.
#ifndef TOOLS_PLAYER_SHARED_HOSTING_H
#define TOOLS_PLAYER_SHARED_HOSTING_H

#include "kernel/net/host.h"
#include "tools/player/session/session.h"

typedef struct {
    Session *session;
    int least_players; // The first tick waits for them. The owner may set it.
    int64_t now_ns;
    int64_t roster_ns;
    Roster roster;
    NetHost net;
} Hosting;

// For a zeroed one, and a session that is open. It fills in the desc's console and room.
bool hosting_begin(Hosting *hosting, Session *session, NetHostDesc desc, Error *err);

void hosting_update(Hosting *hosting, int64_t now_ns);
void hosting_send(Hosting *hosting, int64_t now_ns);

// For a game that has been one player's so far. The others will receive its save, so from now on it
// has the shared one. It either starts again from that, or goes on and makes it a copy of its own.
bool hosting_share_save(Session *session, bool goes_on, Error *err);

#endif
