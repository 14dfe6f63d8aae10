#include "tools/player/shared/visit.h"

#include "kernel/net/host.h"
#include "tools/os/memory.h"
#include "tools/player/session/ahead.h"
#include "tools/player/shared/news.h"

#define WORRY_NS NS_PER_SECOND

// Its speed changes by no more than a sixteenth, unless it is out by more than two ticks.
enum { GENTLE_SHARE = 16, GENTLE_TICKS = 2, SILENT_TICKS = 8 };

void visit_describe(SessionDesc *desc) {
    desc->storage = (StorageDesc){0};
    desc->runs_ahead = desc->awaits_state = true;
    desc->rewinds = desc->stores_cut_off = desc->offers_cut_off = false;
}

static void retract(Session *session, uint32_t tick) {
    if (tick - session->rollback.first < session->rollback.ahead) {
        ahead_retract(session, tick);
    }
}

static void check_hash(Visit *visit, uint32_t tick) {
    NetGuest *net = &visit->net;
    uint64_t hash = ledger_at(&net->ledger, tick)->hash;
    if (hash && hash != rollback_held(&visit->session->rollback, tick)->hash_before &&
        !(net->flags & GUEST_DIFFERS)) {
        Error news;
        error_set(&news, ERR_NONE,
                  "by tick %u the game has gone differently here, so the host's state is fetched.",
                  tick);
        session_tell(visit->session, &news);
        net->flags |= GUEST_DIFFERS;
    }
}

// Every tick that is ahead has been run with the best record that there is.
static void confirm(Visit *visit) {
    Session *session = visit->session;
    const Rollback *rollback = &session->rollback;
    const Console *console = &session->console;
    uint32_t newest = rollback->first + rollback->ahead - 1;
    if (console->vm.trap == TRAP_INTERRUPTED || !rollback->ahead) {
        return;
    }
    if ((console->vm.trap || console->quit) && !net_guest_has_record(&visit->net, newest)) {
        retract(session, newest);
        visit->is_stuck = true;
        visit->stuck_at = newest;
    }
    while (rollback->ahead && net_guest_has_record(&visit->net, rollback->first)) {
        check_hash(visit, rollback->first);
        ahead_confirm(session);
    }
    visit->net.needed = rollback->first;
}

static bool are_same(const InputRecord *a, const InputRecord *b) {
    bool same = a->count == b->count && a->infers_releases == b->infers_releases;
    for (const InputEvent *x = a->events, *y = b->events; same && x < a->events + a->count;
         x++, y++) {
        same = x->kind == y->kind && x->player == y->player && x->x == y->x && x->y == y->y &&
               x->code == y->code;
    }
    return same;
}

static void correct(Visit *visit) {
    const Rollback *rollback = &visit->session->rollback;
    InputRecord records[ROLLBACK_TICKS];
    uint32_t count = rollback->ahead;
    uint32_t right = 0;
    for (uint32_t i = 0; i < count; i++) {
        net_guest_record(&visit->net, rollback->first + i, &records[i]);
        right += right == i &&
                 are_same(&records[i], &rollback_held(rollback, rollback->first + i)->record);
    }
    if (right < count) {
        ahead_correct(visit->session, rollback->first + right, records + right, count - right);
        visit->rollbacks++;
    }
    confirm(visit);
}

// The host lets go of a silent guest's buttons, and knows nothing of those that were down before.
static void restate_own(const Visit *visit, InputRecord *record) {
    const Session *session = visit->session;
    const Console *console = &session->console;
    if (outbox_count(&visit->net.outbox) || record->count || session->misses_input) {
        return;
    }
    if (console->uses_labels) {
        Labels seen = labels_as_first(&console->labels, session->sharing.seat);
        labels_send(session_queue(session), &seen, record);
    }
    if (console->ticks % ROLLBACK_TICKS == 0) {
        input_catch_up(session_queue(session), session_own_input(session));
    }
}

// A watcher sees a player's view, and Left and Right choose whose.
static void choose_view(Session *session, const InputRecord *record) {
    Console *console = &session->console;
    int by = 0;
    for (const InputEvent *event = record->events; event < record->events + record->count;
         event++) {
        by += event->kind == CT_EVENT_PRESS ? (event->code == CT_RIGHT) - (event->code == CT_LEFT)
                                            : 0;
    }
    for (int i = by != 0; i < INPUT_PLAYERS; i++) {
        int player = (console_viewer(console) + (by < 0 ? INPUT_PLAYERS - i : i)) % INPUT_PLAYERS;
        if (seats_has_player(&console->seats, (uint32_t)player)) {
            char buffer[SEAT_NAME_BYTES];
            Text name = TEXT_OVER(buffer);
            if (i > 0) {
                seat_name_add(&name, console->seats.occupants[player].name, player);
                session_show(session, "Watching %s", buffer);
                console_set_viewer(console, player);
                session->timeline.sound_is_stale = true;
            }
            return;
        }
    }
}

static bool is_at_end(const Visit *visit, uint32_t tick) {
    const NetGuest *net = &visit->net;
    return (net_guest_has_end(net) && !net_guest_has_record(net, tick)) ||
           (visit->tick_limit <= UINT32_MAX && tick == visit->last_tick);
}

static bool may_tick(const Visit *visit) {
    const NetGuest *net = &visit->net;
    uint32_t tick = visit->session->console.ticks;
    bool may_guess = net->host.seat != NET_NO_SEAT && net->has_pace &&
                     !(visit->is_stuck && !net_guest_has_record(net, visit->stuck_at));
    return net->has_ticks && !is_at_end(visit, tick) &&
           !rollback_is_full(&visit->session->rollback) &&
           (may_guess || net_guest_has_record(net, tick));
}

static bool tick(void *user, InputRecord *record) {
    Visit *visit = user;
    NetGuest *net = &visit->net;
    Session *session = visit->session;
    Console *console = &session->console;
    bool plays = session->sharing.seat != NET_NO_SEAT;
    if (plays) {
        restate_own(visit, record);
    } else {
        choose_view(session, record);
    }
    record_keep_own(record, plays,
                    min_u32(OUTBOX_EVENTS - outbox_count(&net->outbox), OUTBOX_EVENTS_PER_TICK),
                    session_queue(session));
    net_guest_add(net, record, console->ticks);
    net_guest_record(net, console->ticks, record);
    bool is_far_behind = net_guest_has_record(net, console->ticks + SILENT_TICKS);
    if (rollback_tick(&session->rollback, record) && !is_far_behind) {
        timeline_freshen_sound(&session->timeline);
    } else {
        console->voices.command_count = 0;
        session->timeline.sound_is_stale = true;
    }
    confirm(visit);
    return !console->vm.trap;
}

bool visit_begin(Visit *visit, Session *session, Error *err) {
    uint32_t room_bytes = net_state_room_bytes(&session->console);
    uint8_t *room = memory_map(room_bytes);
    if (!room) {
        return error_set(err, ERR_NO_ROOM, SESSION_NO_ROOM_TO_SHARE);
    }
    net_guest_has_cart(&visit->net, &session->cart, room, room_bytes);
    visit->session = session;
    visit->tick_limit = session->desc.tick_limit;
    session->desc.tick_limit = UINT64_MAX;
    session->sharing = (Sharing){
        .tick = tick, .user = visit, .is_guest = true, .seat = NET_NO_SEAT, .is_stalled = true};
    return true;
}

// A state that is sent again keeps the ticks that are left until the limit.
static void load_state(Visit *visit, Bytes state) {
    Session *session = visit->session;
    const Console *console = &session->console;
    NetGuest *net = &visit->net;
    retract(session, session->rollback.first);
    uint32_t was_at = console->ticks;
    if (!timeline_load(&session->timeline, state, &net->failure)) {
        error_set(&net->failure, ERR_NETWORK,
                  "the host has sent a state that this cart cannot have. Check that both have the "
                  "same version of Cartty.");
        return;
    }
    if (!session->has_begun) {
        visit->last_tick = console->ticks + (uint32_t)visit->tick_limit;
        script_seek(&session->script, console->ticks, session_queue(session));
    } else if (console->ticks - was_at > visit->last_tick - was_at) {
        bool went_back = ticks_between(was_at, console->ticks) < 0;
        visit->last_tick = console->ticks + (went_back ? visit->last_tick - was_at : 0);
    }
    session->has_begun = true;
    session->rollback.first = console->ticks;
    session->rollback.hash_period = session->cart.settings.tick_rate;
    visit->is_stuck = false;
    loop_jumped(&session->loop, true);
    net_guest_has_state(net, console->ticks);
}

static void take_seat(Visit *visit) {
    Session *session = visit->session;
    int seat = (int)visit->net.host.seat;
    if (seat != session->sharing.seat && seat != NET_NO_SEAT) {
        session->script.seat = seat;
        console_set_viewer(&session->console, seat);
        session->timeline.sound_is_stale = true;
        if (!(visit->net.host.flags & HOST_IS_YOURS)) {
            session_show(session, "You are player %d", seat + 1);
        }
    } else if (seat == NET_NO_SEAT && (session->sharing.seat != seat || !visit->paced_ns)) {
        session_show(session, "%sLeft, Right: whom to watch",
                     visit->net.desc.hello.only_watches ? "" : "Every seat is taken.\n");
    }
    session->sharing.seat = seat;
}

// Returns false while it is too far ahead.
static bool keep_pace(Visit *visit, int64_t now_ns) {
    Session *session = visit->session;
    const NetGuest *net = &visit->net;
    int64_t gentle_ns = GENTLE_TICKS * NS_PER_SECOND / session->cart.settings.tick_rate;
    int64_t most_ns = (now_ns - visit->paced_ns) / GENTLE_SHARE;
    int64_t behind_ns = net_guest_lateness_ns(net, session->console.ticks, now_ns) -
                        loop_lateness_ns(&session->loop, now_ns);
    visit->paced_ns = now_ns;
    if (!net->has_pace || net_guest_has_end(net)) {
        behind_ns = net_guest_has_record(net, session->console.ticks) ? NS_PER_SECOND : 0;
    }
    loop_nudge(&session->loop,
               behind_ns > gentle_ns ? behind_ns : max_i64(min_i64(behind_ns, most_ns), -most_ns));
    return behind_ns >= -gentle_ns;
}

static void describe(const Visit *visit) {
    const NetGuest *net = &visit->net;
    Text status = TEXT_OVER(visit->session->sharing.status);
    if (net->silent_ns > WORRY_NS) {
        text_add(&status, "The host does not answer...");
    } else if (!net->has_ticks || net->download.had.epoch != net->epoch) {
        text_add(&status, "Joining: %d%%", download_percent(&net->download));
    } else if ((net->host.flags & HOST_WAITS) && net->roster.awaited) {
        news_add_wait(&status, net->roster.awaited);
    }
}

void visit_update(Visit *visit, int64_t now_ns) {
    Session *session = visit->session;
    NetGuest *net = &visit->net;
    Sharing *sharing = &session->sharing;
    if (session->console.vm.trap || sharing->is_over) {
        return;
    }
    if (net_guest_state(net).size && !net->failure.code) {
        load_state(visit, net_guest_state(net));
    }
    if (net->has_news) {
        net->has_news = false;
        correct(visit);
    }
    if (net_guest_has_end(net)) {
        retract(session, net->ledger.end);
    }
    if (net->has_ticks) {
        take_seat(visit);
    }
    net->flags = (net->flags & ~GUEST_PAUSES) | (session->misses_input ? GUEST_PAUSES : 0);
    sharing->is_stalled = !net->has_ticks || !keep_pace(visit, now_ns) || !may_tick(visit);
    sharing->is_over = net->failure.code || (net->has_ticks && !session->rollback.ahead &&
                                             is_at_end(visit, session->console.ticks));
    news_of_roster(session, &visit->told, &net->roster);
    describe(visit);
}

void visit_end(Visit *visit, int64_t now_ns) {
    if (visit->session && visit->session->console.vm.trap != TRAP_INTERRUPTED) {
        retract(visit->session, visit->session->rollback.first);
    }
    net_guest_leave(&visit->net, now_ns);
}
