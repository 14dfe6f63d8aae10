// Shared games on a simulated clock and a bad network.
#include "kernel/history/state.h"
#include "tests/support/block.h"
#include "tests/support/fixture.h"
#include "tests/support/net/simulation.h"
#include "tests/support/shell.h"
#include "tools/player/session/travel.h"

#define SECOND NS_PER_SECOND

// Its state depends on all that every player has done. It faults or quits where player 1 holds X or
// Y in tick 300.
static const char TINY[] =
    "(module (import \"cartty\" \"down\" (func $down (param i32 i32) (result i32)))"
    " (import \"cartty\" \"ticks\" (func $ticks (result i32))) (import \"cartty\" \"quit\" (func $quit))"
    " (global $sum (mut i32) (i32.const 1))"
    " (func $mix (param i32) (global.set $sum (i32.add (i32.mul (global.get $sum) (i32.const 31))"
    "   (call $down (local.get 0) (i32.const 4)))))"
    " (func (export \"cart_tick\") (call $mix (i32.const 0)) (call $mix (i32.const 1))"
    "   (call $mix (i32.const 2)) (call $mix (i32.const 3))"
    "   (if (i32.eq (call $ticks) (i32.const 300)) (then"
    "     (if (call $down (i32.const 1) (i32.const 6)) (then unreachable))"
    "     (if (call $down (i32.const 1) (i32.const 7)) (then (call $quit)))))))";

static const Weather FAIR = {.delay_ms = 40, .jitter_ms = 5};

static Bytes tiny_cart(void) {
    static Bytes image;
    if (!image.size) {
        Fixture *f = fixture_new();
        fixture_load(f, assemble(TINY));
        image = f->image;
    }
    return image;
}

static Simulation *game;

static Machine *join(const char *name, bool only_watches) {
    NetHello hello = {.only_watches = only_watches};
    seat_name_set(hello.name, bytes_of_string(name));
    put_u32(hello.token, 1 + random_u32() / 2);
    return simulation_join(game, hello);
}

static Machine *begin_with_guest(void) {
    game = simulation_new(tiny_cart(), FAIR, 1, true);
    Machine *guest = join("Ann", false);
    simulation_run(game, 2 * SECOND);
    ck_assert_int_eq(guest->session.sharing.seat, 1);
    return guest;
}

static const Console *host_console(void) {
    return &game->host->session.console;
}

static void press(Machine *machine, CtButton button, bool down) {
    input_button(&machine->inbox.input, SOURCE_KEYS, 0, button, down);
}

static void assert_failure(const Machine *guest, const char *text) {
    ck_assert(guest->is_over);
    assert_contains(guest->visit.net.failure.message, text);
}

static uint64_t hash_of_replay(void) {
    Session *session = &game->host->session;
    Arena block = block_map();
    Bytes journal = timeline_journal(&session->timeline);
    Bytes file =
        envelope_seal(STORED_REPLAY, &session->cart, journal,
                      arena_take(&block, "file", journal.size + STORED_MAX_ENVELOPE_BYTES));
    Console *console = ARENA_ARRAY(&block, "console", Console, 1);
    Timeline timeline;
    Replay replay;
    Error err;
    ck_assert(!session->timeline.is_full &&
              console_load(console, &session->cart, (ConsoleHost){0}, &block, &err));
    timeline_init(&timeline,
                  &(TimelineDesc){.console = console, .arena = &block, .rewind_arena = &block});
    ck_assert(replay_open(&replay, &session->cart, file, &err) &&
              replay_begin(&replay, &timeline, &err));
    while (!replay_is_over(&replay)) {
        assert_quietly(replay_tick(&replay, &timeline, &err), "%s", err.message);
    }
    uint64_t hash = state_hash(console);
    block_unmap(&block);
    return hash;
}

static void assert_all_end_alike(void) {
    simulation_end(game);
    uint64_t hash = hash_of_replay();
    for (int peer = 0; peer < NET_PEERS; peer++) {
        const Machine *guest = game->guests[peer];
        if (guest) {
            ck_assert_msg(guest->is_over && !guest->visit.net.failure.code, "%s",
                          guest->visit.net.failure.message);
            ck_assert_uint_eq(guest->session.console.ticks, host_console()->ticks);
            ck_assert(state_hash(&guest->session.console) == hash);
        }
    }
}

// By peer, with the host first. Each press is followed by a character that numbers it.
static struct {
    bool rests;
    int made;
    int pressed;
    int typed;
} presses[1 + NET_PEERS];

static int character_of(int number) {
    return 0x4E00 + number % 0x4000;
}

static void mash(Machine *machine) {
    InputQueue *queue = &machine->inbox.input;
    __auto_type own = &presses[1 + machine->peer];
    if (own->rests || simulation_random(game, 12) || queue->count > 100) {
        return;
    }
    for (int changes = simulation_random(game, 20) ? 1 : 9; changes > 0; changes--) {
        bool is_down = queue->sources[0][CT_A];
        press(machine, CT_A, !is_down);
        if (!is_down) {
            input_text(queue, (uint32_t)character_of(own->made++));
        }
    }
    input_mouse_move(queue, simulation_random(game, 3), 0);
}

static void count_presses(Machine *machine) {
    const InputRecord *record = &host_console()->record;
    const NetHost *net = &game->hosting.net;
    for (uint32_t i = 0; i < record->count && machine == game->host; i++) {
        const InputEvent *event = &record->events[i];
        const Peer *peer = net->seats[event->player].peer;
        __auto_type own = &presses[peer ? 1 + peer - net->peers : 0];
        own->pressed += event->kind == CT_EVENT_PRESS;
        assert_quietly(event->kind != CT_EVENT_TEXT || event->code == character_of(own->typed++),
                       "in tick %u, a press was lost or doubled", host_console()->ticks);
    }
}

static void assert_presses_arrived(const Machine *machine) {
    __auto_type own = &presses[1 + machine->peer];
    assert_quietly(own->pressed == own->made && own->typed == own->made && !machine->tellings,
                   "%d presses of %d came, with %d differences", own->pressed, own->made,
                   machine->tellings);
}

static Machine *join_to_mash(void) {
    Machine *guest = join("", false);
    guest->drift_ppm = simulation_random(game, 10001) - 5000;
    presses[1 + guest->peer] = (__typeof__(*presses)){0};
    return guest;
}

// A guest who leaves first waits for their presses to arrive, and another takes their place once
// the host has noticed.
static Machine *replace(Machine *guest) {
    presses[1 + guest->peer].rests = true;
    simulation_run(game, 15 * SECOND);
    assert_presses_arrived(guest);
    simulation_leave(guest, simulation_random(game, 2));
    simulation_run(game, 6 * SECOND);
    guest = join_to_mash();
    int64_t start_ns = game->now_ns;
    while (!machine_is_in(guest)) {
        assert_quietly(game->now_ns - start_ns < 10 * SECOND, "not in: %s",
                       guest->visit.net.failure.message);
        simulation_run(game, SECOND / 10);
    }
    return guest;
}

static void play_in_bad_weather(uint64_t seed, uint32_t ticks) {
    memset(presses, 0, sizeof presses);
    game = simulation_new(tiny_cart(), FAIR, seed, true);
    game->play = mash;
    game->after_tick = count_presses;
    Machine *guests[] = {join_to_mash(), join_to_mash(), join_to_mash()};
    int64_t frozen_ns = 0;
    while (host_console()->ticks < ticks) {
        int delay_ms = 1 + simulation_random(game, simulation_random(game, 8) ? 60 : 250);
        game->weather = (Weather){delay_ms, simulation_random(game, delay_ms),
                                  simulation_random(game, 25), simulation_random(game, 10)};
        Machine **victim = &guests[simulation_random(game, 3)];
        int64_t length_ns = (1 + simulation_random(game, 5500)) * NS_PER_MS;
        switch (machine_is_in(*victim) ? simulation_random(game, 8) : -1) {
        case 0: (*victim)->cut_ns = game->now_ns + length_ns; break;
        case 1: (*victim)->frozen_ns = game->now_ns + length_ns; break;
        case 2:
            game->host->frozen_ns = game->now_ns + length_ns / 4;
            frozen_ns += length_ns / 4;
            break;
        case 3: *victim = replace(*victim); break;
        default: break;
        }
        simulation_run(game, 7 * SECOND);
    }
    for (size_t i = 0; i < COUNT_OF(presses); i++) {
        presses[i].rests = true;
    }
    simulation_run(game, 15 * SECOND);
    ck_assert_int_ge(host_console()->ticks + 2, (game->now_ns - frozen_ns) * 60 / SECOND);
    assert_presses_arrived(game->host);
    for (size_t i = 0; i < COUNT_OF(guests); i++) {
        assert_presses_arrived(guests[i]);
        ck_assert(guests[i]->visit.rollbacks > 0 && presses[1 + guests[i]->peer].made > 0);
    }
    assert_all_end_alike();
    simulation_free(game);
}

TEST_ROWS(four_end_on_the_hashes_of_the_replay_and_lose_no_press, 3) {
    play_in_bad_weather(random_u32() + (uint64_t)row, 10000);
}

// The sanitizers make it several times slower, so they get only one of these games.
#ifdef SANITIZED
enum { LONG_GAMES = 1 };
#else
enum { LONG_GAMES = 50 };
#endif

TEST_MATRIX(and_so_they_do_for_ten_million_ticks, 0, LONG_GAMES) {
    play_in_bad_weather(random_u32() + 100 + (uint64_t)row, 200000);
}

static uint32_t pressed_at;

static void note_press(Machine *machine) {
    if (machine == game->host && (host_console()->input.pressed[1] >> CT_A & 1)) {
        pressed_at = host_console()->ticks - 1;
    }
}

TEST(a_press_shows_at_once_and_keeps_its_tick) {
    Machine *guest = begin_with_guest();
    game->after_tick = note_press;
    uint32_t tick = guest->session.console.ticks;
    uint64_t rollbacks = guest->visit.rollbacks;
    ck_assert_uint_le(tick - host_console()->ticks, 7);
    press(guest, CT_A, true);
    simulation_run(game, SECOND / 50);
    ck_assert(guest->session.console.input.held[1] >> CT_A & 1);
    simulation_run(game, SECOND);
    ck_assert(pressed_at == tick && guest->visit.rollbacks == rollbacks);
}

TEST(a_silent_guest_lets_go_and_later_gets_their_seat_and_buttons_back) {
    Machine *guest = begin_with_guest();
    press(guest, CT_A, true);
    simulation_run(game, SECOND);
    guest->cut_ns = game->now_ns + 6 * SECOND;
    simulation_run(game, SECOND);
    ck_assert(!host_console()->input.held[1] && seats_has_player(&host_console()->seats, 1));
    simulation_run(game, 4 * SECOND);
    ck_assert(!seats_has_player(&host_console()->seats, 1));
    assert_contains(guest->session.sharing.status, "does not answer");
    Machine *other = join("Bob", false);
    simulation_run(game, 4 * SECOND);
    ck_assert(guest->session.sharing.seat == 1 && other->session.sharing.seat == 2);
    ck_assert_uint_eq(host_console()->input.held[1], 1 << CT_A);
    assert_all_end_alike();
}

TEST(a_token_takes_a_seat_over_and_a_name_only_gets_an_empty_one_back) {
    Machine *ann = begin_with_guest();
    Machine *bob = join("Bob", false);
    simulation_run(game, SECOND);
    Machine *rival = join("Bob", false);
    Machine *again = simulation_join(game, bob->visit.net.desc.hello);
    simulation_run(game, 2 * SECOND);
    assert_failure(bob, "joined again elsewhere");
    ck_assert(again->session.sharing.seat == 2 && rival->session.sharing.seat == 3);
    simulation_leave(ann, true);
    simulation_leave(again, true);
    simulation_run(game, SECOND);
    Machine *back = join("Bob", false);
    simulation_run(game, SECOND);
    ck_assert_int_eq(back->session.sharing.seat, 2);
}

TEST(sixteen_watch_and_the_next_is_told_that_the_game_is_full) {
    Machine *ann = begin_with_guest();
    Machine *watcher = join("W", true);
    for (int i = 0; i < 2 + NET_WATCHERS - 1; i++) {
        simulation_run(game, SECOND / 10);
        join("", false);
    }
    simulation_run(game, SECOND);
    Machine *late = join("Late", false);
    press(watcher, CT_RIGHT, true);
    simulation_run(game, 2 * SECOND);
    assert_failure(late, "the game is full");
    simulation_leave(late, false);
    ck_assert_int_eq(ann->visit.net.roster.count, INPUT_PLAYERS + NET_WATCHERS);
    ck_assert_msg(abs(ann->visit.net.roster.members[1].delay_ms - 95) < 20, "%d ms",
                  ann->visit.net.roster.members[1].delay_ms);
    ck_assert(console_viewer(&watcher->session.console) == 1 && !watcher->visit.rollbacks);
    ck_assert(!memcmp(host_console()->input.held, (uint16_t[INPUT_DEVICES]){0},
                      sizeof host_console()->input.held));
    assert_all_end_alike();
}

TEST(a_guest_is_told_why_their_game_is_over) {
    Machine *ann = begin_with_guest();
    Machine *bob = join("Bob", false);
    Machine *newer = join("", false);
    newer->visit.net.desc.hello.version++;
    simulation_run(game, 2 * SECOND);
    ck_assert(newer->is_over && game->hosting.net.peers[newer->peer].reason == BYE_VERSION);
    net_host_remove(&game->hosting.net, ann->peer);
    Machine *again = simulation_join(game, ann->visit.net.desc.hello);
    simulation_run(game, SECOND);
    assert_failure(ann, "removed you");
    assert_failure(again, "removed you");
    game->host->frozen_ns = INT64_MAX;
    Machine *unheard = join("", false);
    simulation_run(game, 9 * SECOND);
    assert_failure(bob, "the host has gone");
    assert_failure(unheard, "does not answer");

    static NetGuest old;
    net_guest_receive(&old, BYTES_OF("\2....\x63\0\1 and more"), 0);
    assert_contains(old.failure.message, "its protocol is 99");
}

TEST_ROWS(a_fault_or_a_quit_counts_only_once_it_is_confirmed, 4) {
    CtButton button = row % 2 ? CT_X : CT_Y;
    bool is_real = row >= 2;
    Machine *ann = begin_with_guest();
    Machine *bob = join("Bob", false);
    press(ann, button, true);
    while (ann->session.console.ticks < 298) {
        simulation_run(game, NS_PER_MS);
    }
    press(ann, button, is_real);
    bool has_guessed_it = false;
    for (int i = 0; i < 100; i++) {
        simulation_run(game, SECOND / 100);
        has_guessed_it |= bob->visit.is_stuck;
    }
    ck_assert(has_guessed_it && bob->is_over == is_real && ann->is_over == is_real);
    if (is_real && button == CT_X) {
        ck_assert(bob->session.console.vm.trap && bob->session.console.ticks == 300);
    } else {
        assert_all_end_alike();
    }
}

TEST(a_difference_is_reported_and_mended) {
    Machine *guest = begin_with_guest();
    guest->session.console.random++;
    simulation_run(game, 3 * SECOND);
    ck_assert(guest->tellings == 1 && game->host->tellings == 1 && guest->visit.net.epoch == 2);
    assert_all_end_alike();
}

TEST(the_game_waits_for_its_players_and_they_follow_a_restart) {
    game = simulation_new(tiny_cart(), FAIR, 1, true);
    game->hosting.least_players = 3;
    Machine *ann = join("Ann", false);
    simulation_run(game, 2 * SECOND);
    ck_assert(host_console()->ticks == 0 && ann->session.console.ticks == 0);
    ck_assert_str_eq(ann->session.sharing.status, "Waiting for 1 more player");
    join("Bob", false);
    simulation_run(game, 5 * SECOND);
    travel_restart(&game->host->session);
    press(ann, CT_A, true);
    simulation_run(game, SECOND);
    ck_assert(ann->session.console.ticks < 100 && host_console()->input.held[1] == 1 << CT_A);
    ck_assert(seats_has_player(&ann->session.console.seats, 2) && !ann->tellings);
    assert_all_end_alike();
}

static void forge(Machine *machine) {
    static const InputEvent FORGED[] = {
        {CT_EVENT_PRESS, 0, 0, 0, CT_B},  {CT_EVENT_PRESS, 2, 0, 0, CT_B},
        {CT_EVENT_PRESS, 1, 0, 0, 99},    {CT_EVENT_TEXT, 1, 0, 0, 27},
        {INPUT_EVENT_SCORES, 1, 9, 9, 9}, {INPUT_EVENT_NAME, 0, 9, 9, 9},
        {INPUT_EVENT_ALONE, 0, 0, 0, 0},  {CT_EVENT_TEXT, 1, 5, 5, 0x4E00},
        {CT_EVENT_TEXT, 1, 7, 7, 0x4E00}};
    NetGuest *net = &machine->visit.net;
    while (machine->peer == 0 && outbox_count(&net->outbox) < OUTBOX_EVENTS) {
        outbox_add(&net->outbox, &FORGED[net->outbox.added % COUNT_OF(FORGED)], net->ledger.end);
        net_guest_order(net, (NetOrder){ORDER_REMOVE, 1});
    }
}

static void check_forged(Machine *machine) {
    const InputRecord *record = &host_console()->record;
    for (uint32_t i = 0; i < record->count; i++) {
        const InputEvent *event = &record->events[i];
        assert_quietly(event->player == 1 && (event->code == CT_B || event->code == 0x4E00),
                       "kind %d got in", event->kind);
    }
}

TEST(a_guest_who_forges_and_floods_acts_only_for_themselves_and_slows_nobody) {
    begin_with_guest();
    Machine *bob = join("Bob", false);
    simulation_run(game, 2 * SECOND);
    game->play = forge;
    game->after_tick = check_forged;
    uint32_t ticks = bob->session.console.ticks;
    simulation_run(game, 10 * SECOND);
    ck_assert_uint_ge(bob->session.console.ticks - ticks, 599);
    ck_assert(host_console()->input.held[1] == 1 << CT_B && !game->hosting.net.order.kind);
    assert_all_end_alike();
}

TEST_ROWS(a_large_cart_crosses_a_slow_line_while_the_others_play_on, 2) {
    Bytes image = read_file(build_path("carts/starwake.cart"));
    game = simulation_new(image, (Weather){20, 2, 5 * row, 0, row ? 1000000 : 10000000}, 1, false);
    Machine *ann = join("Ann", false);
    simulation_run(game, 5 * SECOND);
    Machine *bob = join("Bob", false);
    uint32_t ticks = ann->session.console.ticks;
    int64_t length_ns = (row ? 4 : 1) * SECOND;
    simulation_run(game, length_ns);
    ck_assert(machine_is_in(bob));
    ck_assert_int_ge(ann->session.console.ticks - ticks, 60 * length_ns / SECOND - 2);
}

static const char *name_of_button(int player, CtButton button) {
    char buffer[16];
    Text name = TEXT_OVER(buffer);
    labels_add_name(&host_console()->labels, player, button, &name);
    return heap_format("%.*s", (int)name.length, buffer);
}

static void tap_at_random(Machine *machine) {
    if (machine_is_in(machine) && simulation_random(game, 8) == 0) {
        CtButton button = (CtButton)simulation_random(game, CT_A + 1);
        press(machine, button, true);
        press(machine, button, false);
    }
}

// It has keys of its own for seat 2, and the usual ones for seat 1.
TEST(a_lua_game_is_shared_and_names_the_keys_that_each_guest_really_has) {
    game = simulation_new(read_file(build_path("carts/ducks.cart")), FAIR, 1, true);
    Machine *ann = join("Ann", false);
    game->play = tap_at_random;
    simulation_run(game, 6 * SECOND);
    Machine *bob = join("Bob", false);
    simulation_run(game, 3 * SECOND);
    ck_assert(machine_is_in(bob) && ann->visit.rollbacks > 0);
    ck_assert_str_eq(name_of_button(1, CT_A), "Z");
    ck_assert_str_eq(name_of_button(2, CT_UP), "↑");
    ck_assert_str_eq(name_of_button(3, CT_A), "9");
    assert_all_end_alike();
}
