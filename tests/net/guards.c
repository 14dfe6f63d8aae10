// What somebody who has been let in still cannot do to the others.
#include "tools/player/links/caller.h"
#include "tools/player/links/listener.h"

// After those, whose parameters have the name of its variable.
#include "tests/support/clock.h"
#include "tests/support/fixture.h"
#include "tests/support/net/party.h"
#include "tests/support/net/simulation.h"
#include "tools/player/session/commands.h"
#include "tools/player/shared/news.h"

#define SECOND NS_PER_SECOND

static Simulation *game;

static void begin(Bytes image) {
    game = simulation_new(image, (Weather){.delay_ms = 20}, 1, false);
}

static Bytes empty_cart(void) {
    Fixture *f = fixture_new();
    fixture_load(f, EMPTY_MODULE);
    return f->image;
}

static NetHello hello_of(const char *name) {
    static uint32_t tokens;
    NetHello hello = {.version = NET_VERSION};
    seat_name_set(hello.name, bytes_of_string(name));
    put_u32(hello.token, ++tokens);
    return hello;
}

static Machine *join(const char *name, uint64_t origin) {
    Machine *guest = simulation_join(game, hello_of(name));
    game->hosting.net.peers[guest->peer].origin = origin;
    simulation_run(game, SECOND);
    return guest;
}

TEST_ROWS(a_silent_guests_seat_is_kept_from_a_namesake_elsewhere, 6) {
    static const struct {
        const char *name;
        uint64_t first_origin;
        uint64_t second_origin;
        int seat;
    } CASES[] = {{"", 1, 2, 2},    {"", 0, 0, 2}, {"Ann", 1, 2, 2},
                 {"Ann", 1, 1, 1}, {"", 1, 1, 1}, {"Ann", 0, 0, 2}};
    begin(empty_cart());
    simulation_leave(join(CASES[row].name, CASES[row].first_origin), false);
    simulation_run(game, NET_AWAY_NS + SECOND);
    ck_assert_int_eq(join(CASES[row].name, CASES[row].second_origin)->session.sharing.seat,
                     CASES[row].seat);
}

TEST(a_browser_gets_its_kept_seat_by_its_token_and_later_by_its_name) {
    begin(empty_cart());
    Machine *first = join("Bob", 0);
    Machine *ann = join("Ann", 0);
    NetHello hello = ann->visit.net.desc.hello;
    simulation_leave(first, true);
    simulation_leave(ann, false);
    simulation_run(game, NET_AWAY_NS + SECOND);
    ann = simulation_join(game, hello);
    simulation_run(game, SECOND);
    ck_assert_int_eq(ann->session.sharing.seat, 2);
    simulation_leave(ann, false);
    simulation_run(game, NET_AWAY_NS + NET_RESERVED_NS + SECOND);
    ck_assert_int_eq(join("Ann", 0)->session.sharing.seat, 2);
}

static NetMessage greeting(NetHello hello) {
    NetMessage message;
    message_begin(&message, NET_HELLO, &(Pulse){0}, game->hosting.now_ns);
    message_add(&message, &hello, sizeof hello);
    return message;
}

TEST(a_guest_who_never_finishes_joining_is_listed_but_not_awaited_or_announced) {
    enum { LURKER = NET_PEERS - 1 };
    begin(empty_cart());
    game->hosting.least_players = 2;
    NetHello hello = hello_of("Sly");
    for (int i = 0; i < 10; i++) {
        NetMessage message = greeting(hello);
        net_host_receive(&game->hosting.net, LURKER, message_bytes(&message), game->hosting.now_ns);
        simulation_run(game, SECOND);
    }
    const Roster *roster = &game->hosting.roster;
    ck_assert(roster->count == 2 && roster->members[1].peer == LURKER);
    char buffer[64];
    Text line = TEXT_OVER(buffer);
    news_add_member(&line, roster, &roster->members[1]);
    ck_assert_str_eq(buffer, "2 Sly, joining");
    ck_assert(!game->host->session.console.ticks && !game->host->session.news[0]);
    net_host_remove(&game->hosting.net, LURKER);
    ck_assert_int_eq(join("Ann", 0)->session.sharing.seat, 1);
    ck_assert_str_eq(game->host->session.news, "Ann has joined");
}

static int pieces[NET_PEERS];

static void count_piece(void *user, int peer, Bytes message) {
    pieces[peer] += message.data[0] == NET_PIECE;
}

TEST(a_crowd_that_asks_for_the_cart_shares_a_bounded_number_of_pieces) {
    enum { CROWD = INPUT_PLAYERS - 1 + NET_WATCHERS };
    begin(read_file(build_path("carts/starwake.cart")));
    NetHost *host = &game->hosting.net;
    host->desc.send = count_piece;
    simulation_run(game, SECOND / 10);
    for (int peer = 0; peer < CROWD; peer++) {
        NetMessage message = greeting(hello_of(""));
        net_host_receive(host, peer, message_bytes(&message), game->hosting.now_ns);
    }
    net_host_send(host, game->hosting.now_ns);
    int all = 0;
    for (int peer = 0; peer < CROWD; peer++) {
        ck_assert_int_gt(pieces[peer], 0);
        all += pieces[peer];
    }
    ck_assert_int_le(all, 72);
}

TEST(a_carts_menu_items_are_the_first_players) {
    write_game("void cart_tick(void) { if (ct_menu_item(\"Erase\")) ct_quit(); }");
    shell_ok("cartty pack game");
    begin(read_file("game.cart"));
    Session *host = &game->host->session;
    Machine *guest = join("Ann", 0);
    input_menu_item(&guest->inbox.input, host->console.offers.items[0].code);
    simulation_run(game, SECOND);
    ck_assert(!host->console.quit);
    ck_assert(session_offer_count(&guest->session) == 0 && session_offer_count(host) == 1);
    session_choose_offer(host, 0);
    simulation_run(game, SECOND);
    ck_assert(host->console.quit && guest->session.console.quit);
}

static Listener listener;

static void call(Caller *caller, NetGuest *net) {
    *caller = (Caller){.net = net};
    ck_assert(caller_open_udp(caller, listener.invite, &(Error){0}));
    caller_send(caller, (Bytes){0});
    ck_assert(sockets_wait(&listener.udp, 1, PATIENCE_SECONDS * SECOND));
    listener_receive(&listener, game->hosting.now_ns);
    ck_assert(sockets_wait(&caller->socket, 1, PATIENCE_SECONDS * SECOND));
    caller_receive(caller, 0);
    ck_assert(caller->channel.is_open);
}

// Returns whether they are then in the game.
static bool greet(Caller *caller) {
    NetMessage message = greeting(hello_of("Sly"));
    caller_send(caller, message_bytes(&message));
    ck_assert(sockets_wait(&listener.udp, 1, PATIENCE_SECONDS * SECOND));
    listener_receive(&listener, game->hosting.now_ns);
    return listener.net->peers[caller->channel.number].status == PEER_HERE;
}

TEST(a_guest_who_is_removed_cannot_return_by_a_line_that_they_had_kept) {
    static NetGuest net;
    Caller lines[4];
    Caller *stays = &lines[0];
    Caller *goes = &lines[1];
    Caller *unused = &lines[2];
    Caller *silent = &lines[3];
    begin(empty_cart());
    listener.net = &game->hosting.net;
    ck_assert(listener_open_udp(&listener, "127.0.0.1:0", &(Error){0}));
    simulation_run(game, SECOND);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        call(&lines[i], &net);
    }
    ck_assert(greet(silent));
    simulation_run(game, NET_AWAY_NS + SECOND);
    ck_assert(greet(stays) && greet(goes));
    const Peer *peers = listener.net->peers;
    ck_assert(peers[0].origin && peers[0].origin == peers[1].origin);
    listener_remove(&listener, goes->channel.number);
    ck_assert(greet(stays) && !greet(goes));
    ck_assert(!greet(unused));
    ck_assert(!greet(silent));
}

TEST(silent_sockets_do_not_keep_a_browser_out) {
    party_pack();
    party_host("--browsers");
    write_file(
        "visit.sh",
        "place=${1#http://}; port=${place#*:}\n"
        "ask() { exec {fd}<>/dev/tcp/127.0.0.1/${port%/*}\n"
        "  printf \"GET /${port#*/} HTTP/1.1\\r\\n$1\\r\\n\" >&$fd; read -r answer <&$fd; }\n"
        "for i in {1..31}; do ask 'Sec-WebSocket-Key: a\\r\\n'; done\n"
        "ask ''; echo \"$answer\"");
    Outcome visit = shell("bash visit.sh %s", party_invite("browsers"));
    shell_ok("kill $(cat host.pid)");
    party_result("host");
    assert_contains(visit.out, "200 OK");
}

TEST(a_crowd_of_strangers_does_not_push_out_a_browser_whose_request_is_on_its_way) {
    party_pack();
    party_host("--browsers");
    write_file("visit.sh",
               "place=${1#http://}; port=${place#*:}\n"
               "call() { exec {fd}<>/dev/tcp/127.0.0.1/${port%/*}; }\n"
               "ask() { printf \"GET /${port#*/} HTTP/1.1\\r\\n\\r\\n\" >&$1; head -1 <&$1; }\n"
               "call; browser=$fd\n"
               "for i in {1..40}; do call; printf G >&$fd; done\n"
               "call; ask $fd > /dev/null; ask $browser");
    Outcome visit = shell("bash visit.sh %s", party_invite("browsers"));
    shell_ok("kill $(cat host.pid)");
    party_result("host");
    assert_contains(visit.out, "200 OK");
}

TEST(an_arcades_messages_come_as_printable_lines_and_not_without_end) {
    write_file("bin/ssh",
               "#!/bin/sh\n"
               "printf 'Denied.\\r\\n\\n\\033]0;title\\007\\302\\233\\233 \\303\\251\\n' >&2\n"
               "head -c 1000000 /dev/zero | tr '\\0' x >&2");
    shell_ok("chmod +x bin/ssh");
    const char *err =
        shell("PATH=$PWD/bin:$PATH cartty join ssh://127.0.0.1 --backend headless").err;
    assert_contains(err, "Denied.\n\n\uFFFD]0;title\uFFFD\uFFFD\uFFFD \u00E9\nxxx");
    assert_contains(err, "no arcade answers");
    ck_assert_uint_lt(strlen(err), BRIDGE_MESSAGE_BYTES + KIB);
}

TEST(an_arcade_gets_no_agent_display_or_port_of_its_guests) {
    write_file("bin/ssh", "#!/bin/sh\necho \"$@\" > asked");
    shell_ok("chmod +x bin/ssh");
    Outcome outcome =
        shell("PATH=$PWD/bin:$PATH cartty join ssh://ann@127.0.0.1:2222 --backend headless");
    assert_contains(outcome.err, "no arcade answers");
    const char *asked = shell_ok("cat asked");
    assert_contains(asked, "-a -x -oClearAllForwardings=yes ");
    assert_contains(asked, " -p 2222 -l ann -- 127.0.0.1 cartty-link\n");
}
