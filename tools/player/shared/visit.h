// tools/player/shared/visit.h: a session that is a guest in a shared game. It runs ahead on
// guesses, so that the player's own presses show at once, and goes back when a record of the host's
// differs. A fault or a quit counts only in a tick that the host has confirmed. It keeps its pace
// by running a little faster or slower.
//
// Its owner gives `net` what the line brings, calls visit_update before each of the session's
// steps, and net_guest_send after it.
#ifndef TOOLS_PLAYER_SHARED_VISIT_H
#define TOOLS_PLAYER_SHARED_VISIT_H

#include "kernel/net/guest.h"
#include "tools/player/session/session.h"

typedef struct {
    Session *session;
    uint64_t tick_limit; // Counted from the first state.
    uint32_t last_tick;
    bool is_stuck;     // A guess has ended the game,
    uint32_t stuck_at; // in this tick, so it waits for that record.
    int64_t paced_ns;
    uint64_t rollbacks;
    Roster told;
    NetGuest net;
} Visit;

// Makes a desc that of a guest, which keeps no files and is given its state.
void visit_describe(SessionDesc *desc);

// Call between session_open and session_begin, once `net` has been made ready.
bool visit_begin(Visit *visit, Session *session, Error *err);

// When the session is over by this, `net` has the failure, if there was one.
void visit_update(Visit *visit, int64_t now_ns);

// Takes back every guess, and tells the host.
void visit_end(Visit *visit, int64_t now_ns);

#endif
