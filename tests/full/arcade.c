// The documented arcade, through a real sshd.
#include "tests/support/arcade.h"

#include <signal.h>

#include "tests/support/shell.h"
#include "tests/support/tally.h"

enum { GUESTS = 20 };

static Pty *guests[GUESTS];

static Arcade open_arcade(void) {
    pack_tally("carts/t.cart", "Tally");
    return arcade_start(source_path(ARCADE_CONFIG), heap_format("%s/cartty-play", plain_build()));
}

static void all_await(int count, const char *text) {
    double end = seconds_now() + 3 * PATIENCE_SECONDS;
    for (int i = 0; i < count; arcade_pump(guests, count)) {
        const char *shown = emulator_text(guests[i]->terminal);
        assert_quietly(seconds_now() < end, "guest %d has no '%s' in: %.2000s", i, text, shown);
        i += strstr(shown, text) != NULL;
    }
}

static void all_type(const char *keys, const char *then) {
    for (int i = 0; i < GUESTS; i++) {
        pty_type(guests[i], keys);
    }
    all_await(GUESTS, then);
}

TEST(twenty_guests_play_at_once_and_leave_nothing_behind_when_they_drop) {
    Arcade arcade = open_arcade();
    for (int i = 0; i < GUESTS; i++) {
        guests[i] = arcade_visit(&arcade, i, i == 7 ? "-oSetEnv=CARTTY_NAME=Ann" : "", "");
    }
    all_await(GUESTS, "1 of 1");
    all_type("\r", "start 1, points 0");
    all_type("z", "points 1");
    pty_type(guests[7], "x");
    all_await(GUESTS, "0:Ann=1");
    ck_assert_str_eq(shell_ok("pgrep -cf \"[c]artty-play $PWD/carts\""), "40\n");

    for (int i = 0; i < GUESTS; i++) {
        kill(guests[i]->pid, SIGKILL);
    }
    shell_until("! pgrep -f \"[c]artty-play $PWD/carts\" && ! pgrep -P %d", arcade.sshd);
    ck_assert_str_eq(shell_ok("find data -type f | sed 's,.*/,,' | sort | uniq -c | xargs"),
                     "20 game.save 1 game.scores 1 owners\n");

    guests[0] = arcade_visit(&arcade, 3, "", "");
    all_await(1, "1 of 1");
    pty_type(guests[0], "\r");
    all_await(1, "start 2, points 0");
}

TEST(a_guest_who_reconnects_while_the_old_line_lingers_takes_over) {
    Arcade arcade = open_arcade();
    for (int i = 1; i <= 3; i++) {
        guests[0] = arcade_visit(&arcade, 0, "", "");
        all_await(1, "1 of 1");
        pty_type(guests[0], "\r");
        all_await(1, heap_format("start %d, points 0", i));
        guests[i] = guests[0];
        kill(guests[0]->pid, SIGSTOP); // As a line that has died with no word.
    }
    shell_until("test $(pgrep -cf \"[c]artty-play $PWD/carts\") = 2");
    for (int i = 1; i <= 3; i++) {
        kill(guests[i]->pid, SIGKILL);
    }
}

// One of the configuration's times is shortened, or a test would wait for minutes. Only one, since
// a slow login must not run into the other.
static Arcade open_impatient_arcade(const char *setting) {
    shell_ok("sed -E 's/^(%s) .*/\\1 1/' %s > impatient", setting, source_path(ARCADE_CONFIG));
    return arcade_start("impatient", "/bin/false");
}

TEST(a_connection_that_never_logs_in_is_closed) {
    Arcade arcade = open_impatient_arcade("LoginGraceTime");
    assert_contains(shell_ok("timeout 60 bash -c 'cat < /dev/tcp/127.0.0.1/%d'", arcade.port),
                    "SSH-2.0");
}

TEST(a_connection_that_plays_nothing_is_closed_and_gets_no_agent) {
    Arcade arcade = open_impatient_arcade("UnusedConnectionTimeout");
    Outcome idle = shell("timeout 60 ssh %s -N 127.0.0.1", arcade_options(&arcade, 0));
    ck_assert_int_eq(idle.status, 255);
    assert_contains(shell_ok("cat sshd.log"), "terminating inactive connection");
    assert_contains(shell_ok("/usr/sbin/sshd -T -f \"$PWD/arcade_config\""),
                    "allowagentforwarding no");
}

TEST(one_address_cannot_hold_every_place_for_logging_in) {
    Arcade arcade = open_arcade();
    write_file("crowd", heap_format("for i in $(seq 40); do exec {fd}<> /dev/tcp/127.0.0.1/%d;"
                                    " read -r line <&$fd; echo \"$line\"; done",
                                    arcade.port));
    ck_assert_str_eq(shell_ok("bash crowd | grep -c SSH-2.0"), "30\n");
}

TEST(a_guest_gets_the_arcade_or_a_refusal_whatever_they_ask_for) {
    Arcade arcade = open_arcade();
    const char *options = arcade_options(&arcade, 0);
    Outcome outcome = shell("ssh %s 127.0.0.1 \"touch $PWD/ran\" < /dev/null", options);
    assert_contains(outcome.err, "ssh -t");
    ck_assert_int_eq(outcome.status, 1);
    ck_assert_int_ne(shell("echo ls | sftp %s -b - 127.0.0.1", options).status, 0);
    ck_assert_int_ne(shell("scp -O %s \"127.0.0.1:$PWD/arcade_config\" ran", options).status, 0);
    assert_contains(
        shell("ssh %s -v -W 127.0.0.1:%d 127.0.0.1 < /dev/null", options, arcade.port).err,
        "administratively prohibited");
    assert_contains(shell("ssh %s -oExitOnForwardFailure=yes -N -R 0:127.0.0.1:%d 127.0.0.1",
                          options, arcade.port)
                        .err,
                    "forwarding failed");

    guests[0] = arcade_visit(&arcade, 0, "-oSetEnv=CARTTY_GUEST=ann", "\"touch $PWD/ran\"");
    all_await(1, "1 of 1");
    pty_type(guests[0], "\r");
    shell_ok("[ ! -e ran ]");
    all_await(1, "start 1");
    shell_until("ls data/cartty/tally/guests/SHA256*/game.save");
}
