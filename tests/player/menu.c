// The console's keys and menu, and resuming, in the real player on a pseudo-terminal.
#include "tools/player/menu/menu.h"

#include <signal.h>
#include <unistd.h>

#include "tests/support/seat.h"
#include "tests/support/travel.h"

#define PLAY "exec cartty-play game.cart --backend term --mute"

static void pack(void) {
    write_game(
        "static int presses, runs, luck;\n"
        "void cart_init(void) { ct_load(&runs, 4); runs++; ct_save(&runs, 4); }\n"
        "void cart_tick(void) { presses += ct_pressed(0, CT_A); luck += ct_down(0, CT_UP) * ct_random();\n"
        "  ct_text(0, 0, CT_WHITE, \"run %d presses %d.\\ntick %u. %s\", runs, presses, ct_ticks(), ct_ticks() > 40 ? \"late\" : \"early\");\n"
        "  if (luck == 1) ct_quit(); }");
    shell_ok("cartty pack game");
}

static const char *printed_hash(void) {
    return hash_in((const char *)read_file("out").data);
}

TEST(a_game_with_every_kind_of_travel_is_recorded_and_verifies_headless) {
    pack();
    seat_start(PLAY " --record r --hash > out");
    seat_await("late");
    seat_type(Z, "run 1 presses 1.");
    seat_type(F5, "Saved in slot 1");
    seat_type(Z, "presses 2.");
    seat_type("\033[17~", "as far back");
    seat_await("presses 0.");
    seat_type("\033[17;1:3~", "late");
    seat_type(F9, "presses 1.");
    seat_type(ESCAPE, "> Resume");
    seat_type(DOWN ENTER, "run 2 presses 0.");
    seat_type(Z F3, "Speed x2");
    seat_end_with("\003");
    assert_contains(shell_ok("cartty replay game.cart r --hash"), printed_hash());
    ck_assert_str_eq(shell_ok("ls data/cartty/game"), "game.save\nowners\nslot1.state\n");
}

TEST(rewinding_in_the_middle_of_a_script_changes_nothing_in_the_end) {
    pack();
    write_random_input("moves", 600);
    const char *hash = hash_in(
        shell_ok("cartty-play game.cart --backend headless --input moves --ticks 600 --hash"));
    seat_start(PLAY " --input moves --seed 0 --ticks 600 --hash > out");
    seat_await("late");
    seat_type("\033[17~", "early");
    pty_type(seat, "\033[17;1:3~" F3 F3 F3);
    seat_end_with("");
    ck_assert_str_eq(printed_hash(), hash);
}

TEST(rewinding_to_before_a_script_held_a_key_lets_go_of_it) {
    pack();
    write_file("moves", "30 press key up\n");
    const char *hash = hash_in(
        shell_ok("cartty-play game.cart --backend headless --input moves --ticks 600 --hash"));
    seat_start(PLAY " --input moves --seed 0 --ticks 600 --hash > out");
    seat_await("late");
    seat_type("\033[17~", "as far back");
    seat_end_with("\033[17;1:3~" F3 F3 F3);
    ck_assert_str_eq(printed_hash(), hash);
}

TEST(an_esc_that_a_script_typed_before_a_state_opens_no_menu) {
    pack();
    write_file("moves", "5 key esc\n");
    shell_ok("cartty-play game.cart --backend headless --input moves --ticks 9 --save-state s");
    seat_start(PLAY " --input moves --load-state s --ticks 5");
    seat_end_with("");
}

TEST(a_replay_can_be_watched_and_rewound_and_touches_no_saves) {
    pack();
    write_random_input("moves", 2000);
    const char *hash = hash_in(shell_ok(
        "cartty-play game.cart --backend headless --input moves --ticks 2000 --record r --hash"));
    seat_start("exec cartty replay game.cart r --backend term --mute --hash > out");
    seat_await("late");
    seat_type(Z F5, "leaves your states alone");
    seat_type("\033[17~", "early");
    seat_end_with("\033[17;1:3~" F3 F3 F3 F3);
    assert_contains((const char *)read_file("out").data,
                    heap_format("2000 ticks, 2000 hashes equal\n%s", hash));
    shell_ok("! test -e data");
}

TEST(pause_steps_both_ways_by_key_and_from_the_menu) {
    pack();
    seat_start(PLAY);
    seat_await("late");
    pty_type(seat, F4);
    int tick = seat_paused_at();
    seat_type(Z F7 F7, heap_format("at tick %d ", tick + 2));
    seat_await("presses 1.");
    seat_type(F6 F6 F6, heap_format("at tick %d ", tick - 1));
    seat_await("presses 0.");
    seat_type(ESCAPE, "> Resume");
    seat_type(UP UP UP UP UP Z, "Left, Right: time");
    seat_type(LEFT LEFT, heap_format("tick %d.", tick - 4));
    seat_type(RIGHT, heap_format("tick %d.", tick - 3));
    seat_type(DOWN, "speed 1/2");
    seat_type(Z, "Speed 1/2");
    seat_await("presses 0.");
}

TEST(the_menu_has_slots_and_the_players_own_controls) {
    pack();
    write_file(".config/cartty/controls.ini", "[player 0]\ny = k space\n");
    seat_start(PLAY);
    seat_await("run 1");
    seat_type(F9, "Slot 1 is empty");
    seat_type(ESCAPE, "Load state < 1 > is empty");
    seat_type(DOWN DOWN LEFT ENTER, "Load state < 9 > just now");
    seat_type(UP UP UP UP UP ENTER, "space k");
    seat_type(LEFT, "F6, Ctrl-R: rewind");
    seat_type(ESCAPE, "> Controls");
    shell_ok("truncate -s 99 data/cartty/game/slot9.state");
    seat_type(UP UP UP UP ENTER, "damaged");
    seat_type(Z, "presses 1.");
    seat_type(ESCAPE, "> Resume");
    seat_end_with(UP ENTER);
}

TEST_ROWS(in_a_short_terminal_every_line_of_the_menu_can_be_seen, 2) {
    const char *const items[] = {"> Restart", "> Save",     "> Load",     "> Play", "> Time",
                                 "> Volume",  "> Controls", "> Terminal", "> Quit"};
    pack();
    seat_start(PLAY);
    seat_await("run 1");
    seat_type(ESCAPE, "> Resume");
    pty_resize(seat, (Point){row ? 20 : 80, 8});
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        seat_type(DOWN, items[i]);
        seat_await("Paused");
    }
    seat_type(UP UP ENTER, "Keys of player");
    assert_lacks(emulator_text(seat->terminal), "select");
    seat_type(UP UP, "> select  tab");
    seat_type(DOWN DOWN, "> left");
    seat_type(RIGHT, "left    a");
    seat_type(ESCAPE, "> Controls");
    pty_resize(seat, (Point){80, 24});
    seat_await("Resume");
}

TEST(a_key_is_bound_from_the_menu_for_good_and_the_rest_of_the_file_stays) {
    const char *const path = ".config/cartty/controls.ini";
    pack();
    write_file(path, "; mine\r\n[player 0]\r\nA = k\r\ny = l ; why\r\n[pad]\r\nb = north");
    seat_start(PLAY);
    seat_await("run 1");
    seat_type(ESCAPE, "> Resume");
    seat_type(UP UP UP ENTER DOWN DOWN DOWN DOWN ENTER, "Press a key");
    seat_type(ESCAPE, "> a       k");
    seat_type(ENTER, "Press a key");
    seat_type(X, "> a       x");
    ck_assert_str_eq((const char *)read_file(path).data,
                     "; mine\n[player 0]\ny = l ; why\n[pad]\nb = north\n[player 0]\na = x\n");
    seat_type(ESCAPE, "> Controls");
    seat_end();
    seat_start(PLAY);
    seat_await("run 2");
    seat_type(X, "presses 1.");
    seat_type(ESCAPE, "> Resume");
    seat_type(UP UP UP ENTER UP ENTER, "a       . z");
    assert_contains((const char *)read_file(path).data, "; y = l ; why\n[pad]\nb = north\n");
}

TEST(q_quits_from_the_menu_unless_it_steers) {
    pack();
    seat_start(PLAY);
    seat_await("run 1");
    seat_type(ESCAPE, "> Resume");
    seat_end_with(TYPED(113));
    write_file(".config/cartty/controls.ini", "[player 0]\nleft = q\n");
    seat_start(PLAY);
    seat_await("run 2");
    seat_type(ESCAPE, "> Resume");
    seat_type(DOWN DOWN TYPED(113), "Save state < 9 >");
    seat_type(DOWN, "> Load state");
}

TEST(a_gamepad_opens_the_menu_and_reaches_every_choice) {
    InputQueue queue = {0};
    input_pad(&queue, 2, PAD_BACK, true);
    input_pad(&queue, 2, PAD_START, true);
    ck_assert(queue.menu);
    input_release_all(&queue);
    uint32_t reached = 0;
    bool quits = false;
    Menu menu = {.has_earlier = true};
    for (int round = 0; round < 3000; round++) {
        if (menu.page == MENU_CLOSED) {
            menu_escape(&menu);
        }
        PadButton button = (PadButton)random_int(PAD_LEFT, PAD_EAST);
        queue.count = 0;
        input_pad(&queue, 2, button, true);
        input_pad(&queue, 2, button, false);
        MenuChoice choice = menu.is_binding ? menu_take_pad(&menu, button)
                                            : menu_take(&menu, queue.events, &USUAL_BINDINGS);
        reached |= 1U << choice.command;
        quits |= choice.kind == CHOSE_QUIT;
    }
    ck_assert_uint_eq(reached, (2U << COMMAND_FASTER) - 1 - (1U << COMMAND_PAUSE));
    ck_assert(quits);
}

TEST_ROWS(a_game_that_is_cut_off_is_offered_once_at_the_next_start, 3) {
    pack();
    seat_start(row == 1 ? "trap '' HUP; " PLAY : PLAY);
    seat_await("run 1");
    seat_type(Z, "presses 1.");
    if (row == 0) {
        kill(seat->pid, SIGTERM);
    } else {
        close(seat->master);
        seat->master = -1;
    }
    seat_end_with("");
    shell_ok("cartty-play game.cart --backend headless --ticks 1" KEEPING);
    seat_start(PLAY);
    seat_await("> Continue it");
    seat_type(row < 2 ? ENTER : DOWN ENTER, row < 2 ? "run 1 presses 1." : "run 3 presses 0.");
    seat_end_with("\003");
    seat_start(PLAY);
    seat_await("presses 0.");
}

TEST(troubles_are_shown_over_the_game_and_a_large_cart_rewinds) {
    write_file("game/cart.ini", "[memory]\nram = 4M\n");
    write_game(
        "#include <string.h>\nstatic char big[3 << 20];\n"
        "void cart_init(void) { memset(big, 1, sizeof big); }\n"
        "void cart_tick(void) { if (ct_pressed(0, CT_A)) ct_save(big + ct_random() % 9, 9);\n"
        "  if (ct_ticks() > 9) ct_text(0, 0, CT_WHITE, \"playing\"); }");
    shell_ok("cartty pack game; touch data");
    seat_start(PLAY);
    seat_await("playing");
    seat_type(Z, "the game was not saved");
    seat_type("\033[17;1:1~", "as far back as it goes");
}
