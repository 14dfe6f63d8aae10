#include "tools/player/shared/hosting.h"

#include "tools/os/memory.h"
#include "tools/player/session/travel.h"
#include "tools/player/shared/news.h"

#define ROSTER_NS (100 * NS_PER_MS)

static bool tick(void *user, InputRecord *record) {
    Hosting *hosting = user;
    Session *session = hosting->session;
    Console *console = &session->console;
    if (console->uses_labels) {
        labels_send(session_queue(session), &console->labels, record);
    }
    record_keep_own(record, net_host_own_seats(&hosting->net), OUTBOX_EVENTS_PER_TICK,
                    session_queue(session));
    net_host_decide(&hosting->net, record, hosting->now_ns);
    scoreboard_send(&session->storage.scoreboard, console, record);
    net_host_note(&hosting->net, record);
    timeline_tick(&session->timeline, record);
    storage_collect(&session->storage, console, true);
    return !console->vm.trap;
}

bool hosting_begin(Hosting *hosting, Session *session, NetHostDesc desc, Error *err) {
    desc.console = &session->console;
    desc.state_room = memory_map(net_state_room_bytes(desc.console));
    if (!desc.state_room) {
        return error_set(err, ERR_NO_ROOM, SESSION_NO_ROOM_TO_SHARE);
    }
    hosting->session = session;
    net_host_init(&hosting->net, &desc);
    session->sharing = (Sharing){.tick = tick, .user = hosting, .has_jumped = true};
    session->desc.stores_cut_off = session->desc.offers_cut_off = session->is_paused = false;
    if (session->has_begun) {
        loop_set_speed(&session->loop, SPEED_ONE);
    }
    return true;
}

static void follow_roster(Hosting *hosting) {
    Roster roster;
    int players = 0;
    net_host_roster(&hosting->net, &roster);
    news_of_roster(hosting->session, &hosting->roster, &roster);
    for (int i = 0; i < roster.count; i++) {
        players += roster.members[i].seat != NET_NO_SEAT && member_is_in(&roster.members[i]);
    }
    hosting->least_players = players >= hosting->least_players ? 0 : hosting->least_players;
    hosting->net.awaited = max_int(hosting->least_players - players, 0);
}

static void tell_of_difference(Session *session, const Peer *peer) {
    Error news;
    Text text = TEXT_OVER(news.message);
    text_add(&text, "the game of ");
    seat_name_add(&text, peer->hello.name, peer->seat);
    text_add(&text, " has gone differently by tick %u, so they are sent the state again.",
             session->console.ticks);
    session_tell(session, &news);
}

static void follow_session(Hosting *hosting) {
    Session *session = hosting->session;
    const Console *console = &session->console;
    if (session->sharing.has_jumped) {
        session->sharing.has_jumped = false;
        net_host_jumped(&hosting->net);
    }
    hosting->net.has_game = session->has_begun && !console->vm.trap;
    hosting->net.has_ended |= session->has_begun && (console->vm.trap || console->quit);
}

void hosting_update(Hosting *hosting, int64_t now_ns) {
    Session *session = hosting->session;
    NetHost *net = &hosting->net;
    hosting->now_ns = now_ns;
    follow_session(hosting);
    if (hosting->least_players || now_ns - hosting->roster_ns >= ROSTER_NS) {
        hosting->roster_ns = now_ns;
        follow_roster(hosting);
    }
    if (net->differing) {
        tell_of_difference(session, net->differing);
        net->differing = NULL;
    }
    session_queue(session)->strokes += net->strokes;
    net->strokes = 0;

    // An arcade's game that only its owner plays can pause for their menu.
    const Peer *first = net->seats[0].peer;
    bool is_paused = !net->is_open && (!first || (first->flags & GUEST_PAUSES));
    net->waits = session->sharing.is_stalled = net->awaited || is_paused;
    Text status = TEXT_OVER(session->sharing.status);
    if (net->awaited) {
        news_add_wait(&status, net->awaited);
    }
}

void hosting_send(Hosting *hosting, int64_t now_ns) {
    follow_session(hosting);
    net_host_send(&hosting->net, now_ns);
}

bool hosting_share_save(Session *session, bool goes_on, Error *err) {
    const Save *save = &session->console.save;
    Bytes own = {save->bytes, save->size};
    if (!storage_share(&session->storage, goes_on ? &own : NULL, err)) {
        return false;
    }
    if (!goes_on) {
        travel_restart(session);
    }
    return true;
}
