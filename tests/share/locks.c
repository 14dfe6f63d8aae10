// What a player cannot do: in an exported game, and where cart.ini turns off rewind or states.
#include <signal.h>

#include "tests/support/seat.h"

#define PLAY "exec cartty-play game.cart --backend term --mute"

static void pack(const char *settings) {
    write_file("game/cart.ini", heap_format("[cart]\n%s", settings));
    write_game("static int presses;\nvoid cart_tick(void) { presses += ct_pressed(0, CT_A);\n"
               "  ct_text(0, 0, CT_WHITE, \"presses %d.\", presses); }");
    shell_ok("cartty pack game");
}

static const char *screen(void) {
    return emulator_text(seat->terminal);
}

static void show_consoles_keys(void) {
    seat_type(UP UP UP Z, "Keys of player 0");
    seat_type(LEFT, "Ctrl-C: quit");
}

TEST(an_exported_game_has_no_overlay_or_inspector) {
    pack("");
    shell_ok("cartty export game.cart --native sold");
    seat_start("exec ./sold --backend term --mute");
    seat_await("presses 0.");
    seat_type(F10, "presses 0.");
    seat_type(F1 Z, "presses 1."); // An inspector would have paused it, and taken the key.
    assert_lacks(screen(), "overlay");
    seat_type(ESCAPE, "Time travel");
    show_consoles_keys();
    assert_contains(screen(), "F6");
    assert_lacks(screen(), "inspector");
    seat_end();
}

TEST_ROWS(rewind_and_states_are_turned_off_each_by_itself, 2) {
    bool rewinds = row;
    pack(rewinds ? "states = off" : "rewind = off");
    seat_start(PLAY);
    seat_await("presses 0.");
    seat_type(Z, "presses 1.");
    seat_type(F5, rewinds ? "This game has no states" : "Saved in slot 1");
    seat_type("\033[17~", rewinds ? "presses 0." : "This game has no time travel");
    if (rewinds) {
        seat_type("\033[17;1:3~" F9 ESCAPE, "Time travel");
    } else {
        seat_type(F7 F3 Z, "presses 2."); // With F6 still down.
        assert_lacks(screen(), "Speed");
        seat_type(ESCAPE, "Save state");
    }
    assert_lacks(screen(), rewinds ? "Save state" : "Time travel");
    show_consoles_keys();
    assert_lacks(screen(), rewinds ? "F5" : "F6");
    seat_end();
}

TEST(without_either_a_cut_off_game_continues_and_a_replay_can_be_hurried) {
    pack("rewind = off\nstates = off");
    seat_start(PLAY);
    seat_await("presses 0.");
    seat_type(Z, "presses 1.");
    kill(seat->pid, SIGTERM);
    seat_end_with("");
    seat_start(PLAY);
    seat_await("> Continue it");
    seat_type(ENTER, "presses 1.");
    seat_end();

    shell_ok("cartty-play game.cart --backend headless --ticks 9000 --record r --save-state s &&"
             "cartty-play game.cart --backend headless --ticks 20 --check-rollback");
    assert_contains(shell(PLAY " --load-state s").err, "this game has no states");
    seat_start(PLAY " --replay r");
    seat_await("presses 0.");
    seat_type(F3, "Speed x2");
    seat_end();
}

TEST(the_author_keeps_both_under_watch) {
    pack("rewind = off\nstates = off");
    seat_start("exec cartty run game --watch --backend term --mute");
    seat_await("presses 0.");
    seat_type(Z, "presses 1.");
    seat_type(F5, "Saved in slot 1");
    seat_type("\033[17~", "presses 0.");
    seat_end();
}
