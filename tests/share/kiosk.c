// --kiosk, and the high scores.
#include "tests/support/seat.h"
#include "tests/support/tally.h"
#include "tests/support/travel.h"

#define CTRL_Z "\033[122;5u"
#define VISIT "cartty-play t.cart --kiosk --backend headless --ticks 60"

// Writes `moves`, which score that many points and submit them.
static void script_points(const char *path, int points) {
    Buffer moves = {0};
    for (int i = 0; i < points; i++) {
        buffer_format(&moves, "%d press a\n%d release a\n", 2 * i, 2 * i + 1);
    }
    buffer_format(&moves, "50 press b\n");
    write_file(path, buffer_string(&moves));
}

TEST(guests_have_their_own_saves_and_share_the_scores) {
    pack_tally("t.cart", "Tally");
    script_points("two", 2);
    script_points("three", 3);
    ck_assert_str_eq(shell_ok(VISIT " --guest ann --input two | grep -v points"),
                     "start 1\nplace 0\ntable ann=2*.\n");
    ck_assert_str_eq(shell_ok("CARTTY_GUEST=../bob CARTTY_NAME='B\033b' " VISIT
                              " --input three | grep -v points"),
                     "start 1\ntable ann=2.\nplace 0\ntable B?b=3* ann=2.\n");
    ck_assert_str_eq(shell_ok(VISIT " --guest ann"), "start 2\ntable B?b=3 ann=2*.\n");
    assert_contains(shell_ok("SSH_CONNECTION=x " VISIT "; SSH_CONNECTION=x " VISIT " | grep start"),
                    ".\nstart 1\n");
    ck_assert_str_eq(
        shell_ok("cd data/cartty/tally; find . -type f | LC_ALL=C sort"),
        "./game.scores\n./guests/%2e%2e%2fbob/game.save\n./guests/ann/game.save\n./owners\n");
}

TEST(of_twelve_scores_submitted_at_once_the_best_ten_are_kept) {
    pack_tally("t.cart", "Tally");
    for (int i = 1; i <= 12; i++) {
        script_points(heap_format("moves%d", i), i);
    }
    shell_ok("for i in $(seq 12); do " VISIT " --guest g$i --input moves$i & done; wait");
    assert_contains(shell_ok(VISIT),
                    "table g12=12 g11=11 g10=10 g9=9 g8=8 g7=7 g6=6 g5=5 g4=4 g3=3.");
}

TEST(a_damaged_table_is_named_and_the_next_score_sets_it_aside) {
    pack_tally("t.cart", "Tally");
    script_points("two", 2);
    write_file("data/cartty/tally/game.scores", "rubbish");
    Outcome outcome = shell(VISIT " --input two");
    assert_contains(outcome.err, "game.scores: this is not a Cartty score table");
    ck_assert_int_eq(outcome.status, 0);
    assert_contains(shell_ok(VISIT), "table guest=2*.");
    ck_assert_str_eq(shell_ok("cat data/cartty/tally/damaged-1.scores"), "rubbish");
}

TEST(a_score_from_elsewhere_enters_the_game_and_its_replay) {
    pack_tally("t.cart", "Tally");
    script_points("three", 3);
    seat_start("cartty-play t.cart --backend term --record r --hash > log");
    seat_await("points 0");
    seat_type(Z, "points 1");
    seat_type(X, "0:you=1*");
    shell_ok(VISIT " --guest ann --input three");
    seat_await("0:ann=3.");
    seat_type(F4 F6, "Paused at");
    seat_type(F4 Z, "points 2");
    seat_await("1:you=1*");
    seat_end();
    const char *replayed = shell_ok("rm -r data; cartty replay t.cart r --hash; [ ! -e data ]");
    assert_contains(replayed, "table ann=3 you=1*.");
    ck_assert_str_eq(hash_in(replayed), hash_in(shell_ok("cat log")));
}

TEST(an_authors_headless_run_neither_reads_nor_writes_the_table) {
    pack_tally("t.cart", "Tally");
    script_points("two", 2);
    const char *before =
        shell_ok(VISIT " --input two > /dev/null; cksum data/cartty/tally/game.scores");
    assert_contains(shell_ok("cartty-play t.cart --backend headless --ticks 60 --input two"),
                    "table you=2*.");
    ck_assert_str_eq(shell_ok("cksum data/cartty/tally/game.scores"), before);
}

TEST(a_kiosk_ignores_the_consoles_keys_and_writes_only_the_save) {
    pack_tally("t.cart", "Tally");
    shell_ok("mkdir empty");
    seat_start("cd empty; set -m; cartty-play ../t.cart --kiosk --backend term; exit $?");
    seat_await("points 0");
    seat_type(Z, "points 1");
    seat_type(F5 F12 F8 F6 F6 F3 F1 F10 F7 F4 CTRL_Z Z, "points 2");
    seat_type(ESCAPE, "Restart");
    seat_type(DOWN DOWN, "> Volume");
    const char *const unwanted[] = {"Save state", "Time travel", "Speed", "slot", "Saved"};
    for (size_t i = 0; i < COUNT_OF(unwanted); i++) {
        assert_lacks(buffer_string(&seat->received), unwanted[i]);
    }
    seat_type(ESCAPE, "points 2");
    shell_ok("pkill -HUP -P %d", seat->pid);
    seat_end_with("");
    write_file("moves", "5 press x\n");
    assert_lacks(shell(VISIT " --input moves").err, "replay");
    ck_assert_str_eq(shell_ok("find data empty -type f | sort"),
                     "data/cartty/tally/guests/guest/game.save\ndata/cartty/tally/owners\n");
}

TEST(a_kiosk_refuses_what_writes_or_cheats) {
    pack_tally("t.cart", "Tally");
    const char *const barred[] = {"game",
                                  "game --watch",
                                  "t.cart --record f",
                                  "t.cart --replay f",
                                  "t.cart --shot f",
                                  "t.cart --gif f",
                                  "t.cart --wav f",
                                  "t.cart --trace f",
                                  "t.cart --save-state f",
                                  "t.cart --load-state f"};
    for (size_t i = 0; i < COUNT_OF(barred); i++) {
        Outcome outcome = shell("cartty run %s --kiosk --backend headless --ticks 1", barred[i]);
        assert_contains(outcome.err, "a kiosk");
        ck_assert_int_eq(outcome.status, 2);
    }
    ck_assert_int_eq(shell(VISIT " --guest %065d", 0).status, 2);
}

TEST(the_time_out_also_ends_a_cart_that_never_finishes_starting) {
    write_file("game/cart.ini", "[limits]\ninstructions = 4000M\n");
    write_game(
        "void cart_init(void) { for (volatile int i = 0;; i++) {} }\nvoid cart_tick(void) {}");
    shell_ok("cartty pack game");
    seat_start("cartty-play game.cart --kiosk --idle 1 --backend term");
    ck_assert(PTY_UNTIL(seat, seat->received.size > 0));
    pty_type(seat, ESCAPE);
    seat_await("nobody was playing");
}

static const char *const IDLERS[][2] = {
    {"carts/t.cart", ""}, {"carts", ""}, {"carts --input moves", "there?"}};

TEST_ROWS(a_guest_who_does_nothing_is_sent_away, COUNT_OF(IDLERS)) {
    pack_tally("carts/t.cart", "Tally");
    write_file("moves", "0 press a\n");
    seat_start(heap_format("cartty-play %s --kiosk --idle 3 --backend term", IDLERS[row][0]));
    seat_await("nobody was playing");
    assert_contains(buffer_string(&seat->received), IDLERS[row][1]);
    seat_end_with("");
}
