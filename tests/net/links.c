// Shared games between real processes, on loopback.
#include "tools/player/links/caller.h"

// After that, whose parameters have the name of its variable.
#include "tests/support/net/party.h"
#include "tests/support/seat.h"

TEST(a_host_and_its_guests_end_alike_and_each_recording_is_a_replay) {
    party_pack();
    write_file("own", "20 press a\n22 release a\n");
    write_file("sly", "20 press a 0\n20 press a 3\n30 press b\n");
    const char *invite = party_host(
        "--players 3 --ticks 150 --name Hal --input own --record host.replay --data data --save-state end.state");
    party_join("ann", invite, "--input own --record ann.replay --name \"$(printf 'Ann\\033[2J')\"");
    party_join("sly", invite, "--input sly --name Sly --data guest --wav sly.wav");
    const char *host = party_result("host");
    const char *const guests[] = {"ann", "sly"};
    for (size_t i = 0; i < COUNT_OF(guests); i++) {
        const char *guest = party_result(guests[i]);
        ck_assert_str_eq(party_story(guest), party_story(host));
        ck_assert(stat_of(guest, "ticks") == 150 && stat_of(guest, "net_bytes_sent") > 0);
        assert_contains(guest, "rollbacks: ");
    }
    assert_contains(host, "Hal pressed 4 at 20\n");
    assert_contains(host, "Ann?[2J pressed 4");
    assert_contains(host, "Sly pressed 5");
    assert_lacks(host, "Sly pressed 4");
    assert_lacks(host, "Player 4");
    assert_contains(shell_ok("cat ann.err"), "receiving the game");
    shell_ok("test -f data/*/shared/game.save && ! test -e data/*/game.save && ! test -e guest");
    for (size_t i = 0; i < 2; i++) {
        const char *out = shell_ok("cartty replay game.cart %s.replay --hash", i ? "ann" : "host");
        assert_contains(out, "150 ticks, 150 hashes equal");
        assert_contains(host, strstr(out, "hash: "));
    }
    write_file("later", "160 press a");
    assert_contains(
        shell_ok(
            "cartty run game.cart --backend headless --load-state end.state --input later --ticks 20"),
        "Player 1 pressed");
}

TEST(a_late_guest_can_stop_early_and_a_watcher_sees_the_host_end) {
    party_pack();
    const char *invite = party_host("");
    party_join("ann", invite, "--ticks 20");
    assert_contains(party_result("ann"), "hash: ");
    party_join("eve", invite, "--spectate");
    shell_until("grep -q 'tick [0-9]' eve.out");
    shell_ok("kill -INT $(cat host.pid)");
    assert_contains(party_result("host"), strstr(party_story(party_result("eve")), "hash: "));
    assert_contains(shell_ok("cat eve.err"), "the host's game has ended");
}

TEST(a_game_is_shared_over_ipv6_or_refused_on_a_machine_with_none) {
    party_pack();
    if (shell("grep -q '^0\\{31\\}1 ' /proc/net/if_inet6").status) {
        assert_contains(shell("cartty run game.cart --host '[::1]:0' --backend headless").err,
                        "an address of this machine");
        return;
    }
    write_file("script", "10 press a");
    party_start("host", "cartty run game.cart --host '[::1]:0' --browsers --backend headless "
                        "--hash --players 2 --ticks 60");
    const char *invite = party_invite("invite");
    assert_contains(invite, "cartty://[::1]:");
    assert_contains(party_invite("browsers"), "http://[::1]:");
    assert_contains(shell_ok("bash -c 'port=${0##*:}; exec 3<>/dev/tcp/::1/${port%%/*}; printf "
                             "\"GET /${port#*/} HTTP/1.1\\r\\n\\r\\n\" >&3; head -1 <&3' '%s'",
                             party_invite("browsers")),
                    "200 OK");
    party_join("ann", heap_format("'%s'", invite), "--input script --name Ann");
    const char *story = party_story(party_result("ann"));
    assert_contains(story, "Ann pressed 4");
    ck_assert_str_eq(party_story(party_result("host")), story);
}

TEST(the_menu_hosts_with_a_copy_of_the_save_and_removes_a_guest) {
    party_pack();
    seat_start("CARTTY_HOST=127.0.0.1:0 cartty run game.cart --mute --data data > host.out");
    seat_await("presses 0");
    seat_type(Z, "presses 1");
    seat_type(ESCAPE, "Paused");
    seat_type(DOWN DOWN DOWN DOWN ENTER, "will listen");
    seat_type(DOWN ENTER, "cartty://127.0.0.1:");
    const char *invite = party_invite("invite");
    shell_ok("cp data/*/game.save solo.save");
    party_join("ann", invite, "--name Ann");
    seat_await("2 Ann, ");
    seat_type(DOWN ENTER, "Remove Ann?");
    pty_type(seat, ENTER);
    ck_assert(PTY_UNTIL(seat, shell("test -s ann.status").status == 0));
    assert_contains(shell_ok("cat ann.status ann.err"), "removed you");
    ck_assert_str_ne(party_invite("invite"), invite);
    ck_assert(PTY_UNTIL(seat, !strstr(emulator_text(seat->terminal), "2 Ann")));
    seat_type(ESCAPE, "The game goes on");
    assert_lacks(emulator_text(seat->terminal), "Save state");
    seat_type(ESCAPE F7, "has no states");
    seat_type(Z, "presses 2");
    seat_end();
    shell_ok("cmp data/*/game.save solo.save && test -f data/*/shared/game.save");
}

TEST(neither_a_host_nor_a_guest_uses_the_heap) {
    write_game("void cart_tick(void) { if (ct_ticks() % 10 == 1) ct_log(\"counting\"); }");
    shell_ok("cartty pack game");
    const char *player =
        heap_format("LD_PRELOAD=%s/tests/count_allocations.so %s/cartty-play --backend headless",
                    plain_build(), plain_build());
    party_start(
        "host",
        heap_format("env ALLOCATIONS_REPORT=of_host %s game.cart --host 127.0.0.1:0", player));
    const char *invite = party_invite("invite");
    shell_until("grep -q counting host.out");
    shell_ok("ALLOCATIONS_REPORT=of_guest %s %s --ticks 30", player, invite);
    shell_ok("kill $(cat host.pid)");
    party_result("host");
    for (size_t i = 0; i < 2; i++) {
        const char *report = shell_ok("cat of_%s", i ? "guest" : "host");
        ck_assert(stat_of(report, "counted") == 1 && stat_of(report, "after") == 0);
    }
}

static int answers_to(Socket socket, Bytes packet, Socket witness, Bytes good_knock) {
    uint8_t answer[PACKET_BYTES];
    socket_send(socket, packet, NULL);
    do { // The host takes packets in order, so it has dealt with that one once it answers this.
        socket_send(witness, good_knock, NULL);
    } while (!sockets_wait(&witness, 1, NS_PER_SECOND));
    while (socket_receive(witness, answer, sizeof answer, NULL) > 0) {
    }
    return socket_receive(socket, answer, sizeof answer, NULL) > 0;
}

#define AS_BYTES(value) ((Bytes){(const uint8_t *)&(value), sizeof(value)})

TEST(without_the_secret_nobody_gets_an_answer) {
    party_pack();
    const char *invite = party_host("");
    Caller good = {0};
    Caller stranger = {0};
    Error err;
    ck_assert(caller_open_udp(&good, invite, &err) && caller_open_udp(&stranger, invite, &err));
    Knock knock = knock_make(&good.pass, &good.keys);
    Pass wrong = good.pass;
    wrong.secret[7] ^= 1;
    Knock guessed = knock_make(&wrong, &stranger.keys);
    Knock right = knock_make(&good.pass, &stranger.keys);
    static const uint8_t JUNK[4000] = {0, 1};
    const Bytes unanswered[] = {
        AS_BYTES(guessed), {JUNK, 0}, {JUNK, 60}, AS_BYTES(JUNK), AS_BYTES(knock)};
    for (size_t i = 0; i < COUNT_OF(unanswered); i++) {
        ck_assert(!answers_to(stranger.socket, unanswered[i], good.socket, AS_BYTES(knock)));
    }
    socket_send(stranger.socket, AS_BYTES(right), NULL);
    ck_assert(sockets_wait(&stranger.socket, 1, PATIENCE_SECONDS * NS_PER_SECOND));
    shell_ok("kill $(cat host.pid)");
    party_result("host");
    Outcome late = shell("cartty join %s --backend headless", invite);
    ck_assert_int_eq(late.status, 1);
    assert_contains(late.err, "the host does not answer");
}

TEST(wrong_options_and_invites_say_what_is_wrong) {
    static const char *const CASES[][2] = {
        {"join game.cart", "give an invite"},
        {"join cartty://127.0.0.1/abc", "that is no invite"},
        {"join cartty://127.0.0.1:9/abc", "cut short"},
        {"join 'ssh://-oProxyCommand=x'", "no arcade's address"},
        {"join 'ssh://a;b@127.0.0.1'", "no arcade's address"},
        {"join cartty://127.0.0.1:9/abc --seed 1", "a guest cannot have --seed"},
        {"run game.cart --players 2", "Add --host"},
        {"run game.cart --host 127.0.0.1:99999", "[ADDRESS:]PORT"},
        {"run game.cart --host 127.0.0.1:0 --watch", "cannot have --watch"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Outcome outcome = shell("cartty %s", CASES[i][0]);
        ck_assert_int_eq(outcome.status, 2);
        assert_contains(outcome.err, CASES[i][1]);
    }
}

TEST(an_arcades_game_is_private_until_it_is_opened_and_then_others_join_or_watch) {
    party_pack();
    shell_ok("mkdir carts && mv game.cart carts");
    const char *arcade = "cartty-play carts --kiosk --backend term --mute --data data --guest";
    Pty *seats[3];
    for (size_t i = 0; i < COUNT_OF(seats); i++) {
        seat_start(heap_format("%s %s", arcade, (const char *[]){"Ann", "Bob", "Eve"}[i]));
        seat_await("1 of 1");
        seats[i] = seat;
    }
    seat = seats[0];
    seat_type(ENTER, "presses 0");
    seat_type(Z, "presses 1");
    seat_type(ESCAPE, "Play together");
    shell_ok("! test -e data/.open");
    seat_type(DOWN DOWN ENTER, "Others in this arcade");
    seat_type(ENTER, "1 Ann (you)");
    for (size_t i = 1; i < COUNT_OF(seats); i++) {
        seat = seats[i];
        seat_await("Join ");
        seat_type(UP, "Tab watches");
        seat_type(i == 1 ? ENTER : TAP(9, u), i == 1 ? "presses 0" : "presses 1");
        if (i == 1) {
            seat_await("2: Bob");
            seat_type(Z, "presses 1");
        }
    }
    seat = seats[0];
    seat_await("- Eve, watching");
    seat_type(TYPED(113), "1 of 1");
    seat = seats[1];
    seat_await("the host's game has ended");
    shell_ok(
        "cd data; test -z \"$(ls .open)\" && test -f */guests/Ann/shared/game.save && ! test -e */guests/Bob");
}
