// --record, when the run does not end well.
#include <signal.h>
#include <unistd.h>

#include "tests/support/seat.h"

#define PLAY "exec cartty-play game.cart --backend term --mute --record r"

static void pack(void) {
    write_game(
        "static int presses;\n"
        "void cart_tick(void) { if (ct_pressed(0, CT_A)) ct_log(\"press %d\", ++presses);\n"
        "  ct_text(0, 0, CT_WHITE, \"presses %d. %s\", presses, ct_ticks() > 400 ? \"late\" : \"\"); }");
    shell_ok("cartty pack game");
}

TEST(a_player_that_is_killed_leaves_a_replay_of_all_but_its_last_seconds) {
    pack();
    seat_start(PLAY);
    seat_await("presses 0.");
    seat_type(Z, "presses 1.");
    ck_assert(PTY_UNTIL(seat, access("r", F_OK) == 0));
    kill(seat->pid, SIGKILL);
    ck_assert(PTY_UNTIL(seat, pty_status(seat) == 128 + SIGKILL));
    assert_contains(shell_ok("cartty replay game.cart r"), "press 1\nreplay: ");
}

TEST_ROWS(a_run_that_ends_well_leaves_its_whole_replay_once_in_a_file_or_a_pipe, 2) {
    pack();
    shell_ok("%s", row ? "mkfifo r; cat r > whole 2> /dev/null &" : "ln -s r whole");
    seat_start(PLAY);
    seat_await("late");
    seat_type(Z, "presses 1.");
    seat_end();
    shell_until("cartty replay game.cart whole | grep -q 'press 1'");
}
