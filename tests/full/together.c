// Shared games through sshd, in a window, in a browser and on another CPU. All of it is on
// loopback.
#include <unistd.h>

#include "tests/support/arcade.h"
#include "tests/support/browser.h"
#include "tests/support/net/party.h"
#include "tests/support/seat.h"
#include "tests/support/xserver.h"

// It is the build of portable.c.
static const char *aarch64_player(void) {
    const char *build = build_path("aarch64-linux-gnu");
    shell_ok(
        "flock %s.lock make -C %s -j2 BUILD=%s CC=aarch64-linux-gnu-gcc CFLAGS='-O2 ' STATIC=1 "
        "BLOCK_MIB=128 WERROR=1 player > /dev/null",
        build, source_path("."), build);
    return heap_format("qemu-aarch64 %s/cartty-play", build);
}

static void focus_window(const char *title) {
    shell_until("xdotool search --onlyvisible --name '^%s$' > window", title);
    shell_ok("xdotool windowfocus --sync $(cat window)");
}

static void open_link(const char *link, const char *query) {
    browser_call("Page.navigate", "'url':'%s%s'", link, query);
    browser_until("window.cartty && cartty.ticks() > 0");
}

static void await_line(const char *text) {
    ck_assert_msg(PTY_UNTIL(seat, strstr((const char *)read_file("host.out").data, text)),
                  "no '%s' in: %.1500s", text, (const char *)read_file("host.out").data);
}

TEST(a_window_a_terminal_through_sshd_a_browser_and_another_cpu_play_one_game) {
    const char *board = aarch64_player();
    party_pack();
    xserver_start();
    browser_start("");
    party_start("host",
                "cartty run game.cart --backend window --mute --name Window --host 127.0.0.1:0 "
                "--browsers --players 4 --hash --record game.replay --data data");
    const char *invite = party_invite("invite");
    write_file("visit",
               heap_format("exec %s %s --name Terminal --hash", build_path("cartty-play"), invite));
    write_file("script", "40 press a\n50 press right");
    Arcade arcade =
        arcade_start(source_path(ARCADE_CONFIG), heap_format("/bin/sh %s/visit", getcwd(NULL, 0)));
    seat = arcade_visit(&arcade, 0, "", "");
    seat_await("Waiting for 2 more players");
    party_start("board", heap_format("%s %s --backend headless --name Board --input script --hash",
                                     board, invite));
    seat_await("Waiting for 1 more player");
    open_link(party_invite("browsers"), "?name=Phone");
    seat_await("4: Phone");

    focus_window("game");
    shell_ok("xdotool key z");
    browser_tap("KeyX");
    pty_type(seat, "z");
    const char *const presses[] = {"Window pressed 4", "Phone pressed 5", "Terminal pressed 4",
                                   "Board pressed 4"};
    for (size_t i = 0; i < COUNT_OF(presses); i++) {
        await_line(presses[i]);
    }
    browser_tap("Enter");
    ck_assert(PTY_UNTIL(seat, pty_status(seat) >= 0));
    const char *story = party_story(party_result("host"));
    const char *hash = strstr(story, "hash: ");
    ck_assert_str_eq(party_story(party_result("board")), story);
    assert_contains(buffer_string(&seat->received), heap_format("%.22s", hash));
    browser_until("document.getElementById('message').textContent.includes('ended')");
    assert_contains(hash, browser_eval("cartty.hash()"));
    ck_assert_str_eq(party_story(shell_ok("cartty replay game.cart game.replay --hash")), story);
}

static const char *fetch(const char *link) {
    return shell(
               "bash -c 'link=%s; place=${link#http://}; port=${place#*:}; exec 3<>/dev/tcp/127.0.0.1/${port%%/*}; "
               "printf \"GET /${port#*/} HTTP/1.1\\r\\n\\r\\n\" >&3; head -c 15 <&3'",
               link)
        .out;
}

TEST(a_page_keeps_its_seat_over_a_reload_and_only_the_link_gets_an_answer) {
    party_pack();
    party_host("--browsers");
    const char *link = party_invite("browsers");
    ck_assert_str_eq(fetch(link), "HTTP/1.1 200 OK");
    ck_assert_str_eq(
        fetch(heap_format("%.*s%s", (int)strlen(link) - 26, link, "00000000000000000000000000")),
        "");
    browser_start("");
    open_link(link, "?name=<b>Ann");
    party_join("bob", party_invite("invite"), "--name Bob");
    shell_until("grep -q 'tick [0-9]' bob.out");
    browser_eval("delete window.cartty");
    open_link(link, "?name=<b>Eve");
    browser_tap("Escape");
    browser_until(
        "/2 <b>Eve \\(you\\), \\d+ ms\\n3 Bob/.test(document.getElementById('message').textContent)");
    ck_assert_str_eq(
        browser_eval("Object.keys(localStorage).filter(key => key.startsWith('cartty/')).length"),
        "0");
    shell_ok("kill -KILL $(cat host.pid)");
    browser_until("document.getElementById('message').textContent.includes('the host has gone')");
}

// `cartty join` gives ssh no options of a test's, so a script of that name adds them.
static const char *join_arcade(const Arcade *arcade, int guest) {
    write_file(
        heap_format("bin%d/ssh", guest),
        heap_format("#!/bin/sh\nexec /usr/bin/ssh %s \"$@\"", arcade_options(arcade, guest)));
    shell_ok("chmod +x bin%d/ssh", guest);
    return heap_format(
        "env PATH=\"$PWD/bin%d:$PATH\" XDG_DATA_HOME=$PWD/home cartty join ssh://$(id -un)@127.0.0.1:%d --mute",
        guest, arcade->port);
}

TEST(an_arcade_is_played_from_home_and_keeps_the_saves) {
    party_pack();
    shell_ok("mkdir carts && mv game.cart carts");
    Arcade arcade = arcade_start(source_path(ARCADE_CONFIG), build_path("cartty-play"));
    seat_start(heap_format("%s --name Ann", join_arcade(&arcade, 0)));
    seat_await("1 of 1");
    seat_type(ENTER, "1: Ann");
    seat_type(Z, "presses 1");
    shell_until("test -f data/cartty/*/guests/*/game.save");
    seat_type(ESCAPE, "Paused");
    seat_type(DOWN DOWN ENTER, "Others in this arcade");
    seat_type(DOWN ENTER, "1 Ann (you)");
    Pty *ann = seat;

    xserver_start();
    party_start("bob", heap_format("%s --name Bob --backend window", join_arcade(&arcade, 1)));
    focus_window("Cartty");
    shell_until("xdotool key Up Return; sleep 1; grep -q 'tick [0-9]' bob.out");
    focus_window("game");
    shell_ok("xdotool key x");
    shell_until("grep -q 'Bob pressed 5' bob.out");

    seat = arcade_visit(&arcade, 2, "-oSetEnv=CARTTY_NAME=Eve", "");
    seat_await("Join game");
    seat_type("\033[A", "2 playing");
    seat_type("\r", "3: Eve");
    seat_await("presses 2");
    Pty *eve = seat;

    seat = ann;
    seat_await("3 Eve, ");
    seat_type(UP ENTER, "Remove Eve?");
    pty_type(seat, ENTER);
    seat = eve;
    seat_await("removed you");
    seat = ann;
    seat_type(TYPED(113), "1 of 1");
    seat_type(ENTER, "presses 1");
    shell_ok("test -f data/cartty/*/guests/*/shared/game.save && ! test -e home/cartty/game");
}
