// Nothing replaces progress in silence: not a second copy, time travel, a new build or cp.
#include <signal.h>

#include "tests/support/counter.h"

#define HOLD_REWIND "\033[17~"
#define END_REWIND "\033[17;1:3~"

static void await_save(const char *wanted) {
    shell_until("cartty-play c.cart --backend headless --ticks 0" KEEPING " | grep -x '%s'",
                wanted);
}

static Pty *start_copy(const char *shown) {
    counter_start("c.cart");
    seat_await(shown);
    return seat;
}

static void restart(const char *shown) {
    seat_type(ESCAPE, "> Resume");
    pty_type(seat, DOWN ENTER);
    ck_assert(PTY_UNTIL(seat, !strstr(emulator_text(seat->terminal), "Resume")));
    seat_await(shown);
}

static void open_earlier(const char *shown) {
    seat_type(ESCAPE, "> Resume");
    seat_type(UP UP UP UP UP ENTER, shown);
}

TEST(two_copies_both_keep_their_progress_and_the_player_is_told) {
    pack_counter("c.cart", "Counter");
    Pty *first = start_copy("a=0 b=0.");
    start_copy("a=0 b=0.");
    pty_type(first, Z Z);
    await_save("a=2 b=0.");
    seat_type(X, "another copy of this game has saved too");
    await_save("a=2 b=1.");

    // Now both have changed one struct. The later counts, and the other can be had back.
    seat_type(Z, "a=1 b=1.");
    await_save("a=1 b=1.");
    open_earlier("just now, from another copy");
    seat_type(DOWN ENTER, "a=2 b=0.");
    open_earlier("> Back");
    seat_type(DOWN, "> Restore: just now, before restoring");
    seat_type(ENTER, "a=1 b=1.");
    seat_end();
    seat = first;
    restart("a=1 b=1."); // A restart reads the disk.
}

TEST(saving_one_struct_after_loading_a_state_leaves_the_others) {
    pack_counter("c.cart", "Counter");
    shell_ok("cartty-play c.cart --backend headless --ticks 0 --save-state early" KEEPING);
    counter_play("c.cart", "zzz");
    ck_assert_str_eq(counter_play("c.cart --load-state early", "xx"), "a=0 b=2.");
    ck_assert_str_eq(counter_play("c.cart", ""), "a=3 b=2.");
}

TEST(rewinding_keeps_the_other_structs_and_the_save_that_it_replaces) {
    pack_counter("c.cart", "Counter");
    start_copy("a=0 b=0.");
    seat_type(Z Z Z, "a=3 b=0.");
    seat_type(HOLD_REWIND, "as far back");
    seat_type(END_REWIND, "a=0 b=0.");
    seat_type(X, "The save from before is kept");
    await_save("a=3 b=1.");
    seat_type(Z, "a=1 b=1.");
    await_save("a=1 b=1.");
    open_earlier("just now, before time travel");
    seat_type(DOWN ENTER, "a=3 b=0.");
}

TEST(a_new_build_keeps_the_save_that_it_replaces_and_only_a_few_are_kept) {
    for (int i = 1; i <= 9; i++) {
        pack_counter("c.cart", heap_format("Build %d", i));
        counter_play("c.cart", "z");
        counter_play("c.cart", "x"); // This one follows from the last.
    }
    ck_assert_str_eq(shell_ok("ls " COUNTER_FOLDER " | sed -n 's/-[0-9]*-0-build.save//p' | xargs"),
                     "earlier-1 earlier-4 earlier-5 earlier-6 earlier-7 earlier-8\n");
    counter_start("c.cart");
    seat_await("a=9 b=9.");
    open_earlier("before a new build");
    seat_type(UP ENTER, "a=1 b=1.");
}

TEST(going_back_again_and_again_does_not_push_out_the_most_progress) {
    pack_counter("c.cart", "Counter");
    start_copy("a=0 b=0.");
    seat_type(F5, "Saved in slot 1");
    const int presses[] = {1, 1, 12, 2, 3, 4, 5, 6, 7, 8, 9, 1};
    for (size_t i = 0; i < COUNT_OF(presses); i++) {
        for (int n = 1; n <= presses[i]; n++) {
            seat_type(Z, heap_format("a=%d b=0.", n));
        }
        await_save(heap_format("a=%d b=0.", presses[i]));
        seat_type(F9, "a=0 b=0.");
    }
    seat_end();
    ck_assert_str_eq(
        shell_ok(
            "for f in " COUNTER_FOLDER
            "/earlier*; do mkdir -p x/counter; cp $f x/counter/game.save;"
            " cartty-play c.cart --backend headless --ticks 0 --data x; done | cut -d' ' -f1 | sort -V | xargs"),
        "a=1 a=6 a=7 a=8 a=9 a=12\n");
}

TEST_ROWS(a_damaged_save_has_a_way_out_and_is_kept_aside, 3) {
    pack_counter("c.cart", "One");
    counter_start("c.cart");
    seat_await("a=0 b=0.");
    seat_type(Z, "a=1 b=0.");
    seat_end();
    pack_counter("c.cart", "Two");
    counter_play("c.cart", "z");
    write_file(COUNTER_FOLDER "/game.save", "rubbish");
    counter_start("c.cart");
    seat_await("save is damaged");
    if (row == 2) {
        seat_end_with(ESCAPE);
    } else {
        seat_type(row ? DOWN ENTER : ENTER, row ? "a=0 b=0." : "a=1 b=0.");
        seat_end();
        start_copy(row ? "a=0 b=0." : "a=1 b=0.");
    }
    ck_assert_str_eq(shell_ok("cat " COUNTER_FOLDER "/%s.save", row == 2 ? "game" : "damaged-1"),
                     "rubbish");
}

static void cut_off(void) {
    kill(seat->pid, SIGHUP);
    seat_end_with("");
}

TEST(a_cut_off_game_outlives_a_new_build_and_a_second_copy) {
    pack_counter("c.cart", "Old");
    Pty *first = start_copy("a=0 b=0.");
    start_copy("a=0 b=0.");
    seat_type(X, "a=0 b=1.");
    cut_off();
    seat = first;
    seat_type(Z, "a=1 b=0.");
    cut_off();

    shell_ok("mv c.cart old.cart");
    pack_counter("c.cart", "New");
    start_copy("a game was cut off in another build");
    seat_await("a=1 b=1.");
    cut_off();

    shell_ok("touch -d '1 hour ago' " COUNTER_FOLDER "/resume-1.state");
    const char *const games[] = {"a=1 b=0.", "a=0 b=1."};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        counter_start("old.cart");
        seat_await("> Continue it");
        seat_type(ENTER, games[i]);
        seat_end();
    }
    start_copy("> Continue it");
}

TEST_ROWS(writing_over_a_running_cart_loses_neither_the_game_nor_its_recording, 3) {
    const char *const harms[] = {"cp new.cart c.cart", ": > c.cart",
                                 "head -c 9999 /dev/zero | dd of=c.cart conv=notrunc"};
    pack_counter("new.cart", "New");
    pack_counter("c.cart", "Old");
    shell_ok("cp c.cart old.cart");
    counter_start("c.cart --record r");
    seat_await("a=0 b=0.");
    shell_ok("%s", harms[row]);
    seat_type(Z, "a=1 b=0.");
    restart("a=1 b=0."); // It reads the cart's data again.
    seat_type(X, "a=1 b=1.");
    cut_off();
    assert_contains(shell_ok("cartty replay old.cart r"), "a=1 b=1.\nreplay: ");
    counter_start("old.cart");
    seat_await("> Continue it");
}

// The game ends when B is pressed, with a point for each A.
static void start_scorer(const char *options) {
    write_game(
        "static int points, is_over;\n"
        "void cart_tick(void) { CtScore s; points += ct_pressed(0, CT_A);\n"
        "  if (ct_pressed(0, CT_B)) is_over++, ct_log(\"place %d\", ct_score_submit(points));\n"
        "  ct_text(4, 4, CT_WHITE, ct_ticks() > 2 ? \"points %d over %d.\" : \"\", points, is_over);\n"
        "  for (int i = 0; ct_ticks() == 1 && ct_score_at(i, &s); i++) ct_log(\"row %d\", s.points); }");
    seat_start(heap_format("exec cartty run game --backend term --mute %s > log", options));
    seat_await("points 0 over 0.");
}

static const char *rows(void) {
    return run_game("--ticks 2" KEEPING).out;
}

TEST(a_game_has_one_score_however_often_its_end_is_rewound) {
    start_scorer("");
    const char *const games[] = {Z Z, Z Z, Z Z Z, Z};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        seat_type(heap_format("%s" X, games[i]), "over 1.");
        seat_type(HOLD_REWIND, "as far back");
        seat_type(END_REWIND, "points 0 over 0.");
    }
    seat_type(Z X X, "over 2."); // A second game within the run,
    restart("points 0 over 0."); // and a third after a restart.
    seat_type(X, "over 1.");
    seat_end();
    ck_assert_str_eq(rows(), "row 3\nrow 1\nrow 0\n");
    assert_contains(shell_ok("cat log"), "place 0\nplace 0\nplace 0\n");
}

TEST(a_game_has_one_score_however_often_a_state_of_it_is_loaded) {
    start_scorer("");
    seat_type(Z, "points 1 over 0.");
    seat_type(F5, "Saved in slot 1");
    for (int i = 0; i < 3; i++) {
        seat_type(Z X, "points 2 over 1.");
        seat_type(F9, "points 1 over 0.");
    }
    seat_end();
    ck_assert_str_eq(rows(), "row 2\n");
}

TEST_ROWS(a_game_has_one_score_across_being_cut_off_and_being_reloaded, 2) {
    start_scorer(row ? "--watch" : "");
    seat_type(Z X, "over 1.");
    seat_type(HOLD_REWIND, "as far back");
    seat_type(END_REWIND, "points 0 over 0.");
    if (row) {
        write_file("game/assets/new.bin", "a new build");
        seat_await("Reloaded");
    } else {
        cut_off();
        seat_start("exec cartty run game --backend term --mute > log");
        seat_await("> Continue it");
        seat_type(ENTER, "points 0 over 0.");
    }
    seat_type(Z Z X, "points 2 over 1.");
    seat_end();
    ck_assert_str_eq(rows(), "row 2\n");
}

TEST_ROWS(a_stop_hook_that_never_ends_does_not_outlive_the_player, 3) {
    write_file("game/cart.ini", "[limits]\ninstructions = 4000M\n");
    write_game(
        "#include <cartty/systems.h>\n"
        "static void stop(void) { ct_save(\"late\", 4); for (volatile double x = 1;; x /= 3) {} }\n"
        "CT_MODULE(m, .stop = stop);\n"
        "void cart_init(void) { ct_log(\"%u\", ct_save_size()); }\n"
        "void cart_tick(void) { ct_text(0, 0, CT_WHITE, \"playing\"); }");
    seat_start(heap_format("exec cartty run game --backend term --mute --idle %d 2> errors",
                           row == 2 ? 2 : 0));
    seat_await("playing");
    if (row == 1) {
        kill(seat->pid, SIGHUP);
    }
    seat_end_with(row == 0 ? "\003" : "");
    assert_contains(shell_ok("cat errors"), "its stop hooks were cut short");
    shell_ok("grep -q late data/cartty/game/game.save");
}
