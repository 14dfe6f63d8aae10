// What a kiosk's guests store, and what happens when one comes twice.
#include <signal.h>

#include "tests/support/counter.h"
#include "tests/support/tally.h"

#define ANN "c.cart --kiosk --guest ann"
#define VISIT "cartty-play t.cart --kiosk --backend headless --ticks 20"

TEST(a_guest_who_reconnects_gets_the_newest_and_the_old_game_ends) {
    write_game(
        "#include <cartty/systems.h>\nstatic int n;\n"
        "static void stop(void) { ct_save(&n, 4); } CT_MODULE(m, .stop = stop);\n"
        "void cart_init(void) { ct_load(&n, 4); }\n"
        "void cart_tick(void) { n += ct_pressed(0, CT_A); ct_text(0, 0, 5, \"n=%d.\", n); }");
    shell_ok("cartty pack game -o c.cart");
    counter_start(ANN);
    seat_await("n=0.");
    seat_type(Z Z, "n=2.");
    Pty *old = seat;
    counter_start("c.cart --kiosk --guest bob");
    seat_await("n=0.");
    ck_assert_int_lt(pty_status(old), 0);
    counter_start(ANN);
    ck_assert(pty_await(old, "you have connected again"));
    seat_await("n=2.");
    seat_type(Z, "n=3.");
    seat_end();
    counter_start(ANN);
    seat_await("n=3.");
}

TEST(an_old_game_that_wakes_late_does_not_replace_the_newer_save) {
    pack_counter("c.cart", "Counter");
    counter_start(ANN);
    seat_await("a=0 b=0.");
    kill(seat->pid, SIGSTOP);
    ck_assert_str_eq(counter_play(ANN, "zzz"), "a=3 b=0.");
    kill(seat->pid, SIGCONT);
    seat_type(Z, "you have connected again");
    seat_end_with("");
    ck_assert_str_eq(counter_play(ANN, ""), "a=3 b=0.");
    shell_ok("ls " COUNTER_FOLDER "/guests/ann/earlier-1-*-copy.save");
}

TEST(of_three_connections_the_newest_plays_on_though_the_oldest_is_stuck) {
    pack_counter("c.cart", "Counter");
    Pty *copies[3];
    for (int i = 0; i < 3; i++) {
        counter_start(ANN);
        copies[i] = seat;
        seat_await(heap_format("a=%d b=0.", i));
        seat_type(Z, heap_format("a=%d b=0.", i + 1));
        if (i == 0) {
            shell_until("test -e " COUNTER_FOLDER "/guests/ann/game.save && flock " COUNTER_FOLDER
                        "/guests/ann true");
            kill(seat->pid, SIGSTOP);
        }
    }
    ck_assert(pty_await(copies[1], "you have connected again"));
    kill(copies[0]->pid, SIGCONT);
    ck_assert(pty_await(copies[0], "you have connected again"));
    seat_type(Z, "a=4 b=0.");
}

TEST(the_nameless_guests_of_two_cabinets_both_play_on) {
    pack_counter("c.cart", "Counter");
    counter_start("c.cart --kiosk");
    seat_await("a=0 b=0.");
    counter_play("c.cart --kiosk", "x");
    seat_type(Z, "another copy");
    seat_end();
    ck_assert_str_eq(counter_play("c.cart --kiosk", ""), "a=1 b=1.");
}

TEST(a_guest_is_asked_nothing_about_a_damaged_save) {
    pack_counter("c.cart", "Counter");
    counter_play(ANN, "z");
    write_file(COUNTER_FOLDER "/guests/ann/game.save", "rubbish");
    write_file(COUNTER_FOLDER "/guests/ann/earlier-1-0-0-copy.save", "more rubbish");
    counter_start(ANN);
    seat_await("is kept aside");
    seat_type(X, "a=0 b=1.");
    ck_assert_str_eq(shell_ok("cat " COUNTER_FOLDER "/guests/ann/damaged-1.save"), "rubbish");
}

static const char *table_for(const char *key, const char *name, const char *moves) {
    write_file("moves", moves);
    return shell_ok("CARTTY_GUEST=%s CARTTY_NAME='%s' " VISIT
                    " --input moves | grep table | tail -n 1",
                    key, name);
}

TEST(a_guests_rows_go_by_the_key_and_names_may_be_in_any_script) {
    pack_tally("t.cart", "Tally");
    ck_assert_str_eq(table_for("key1", "ann", "2 key z\n9 key x\n"), "table ann=1*.\n");
    ck_assert_str_eq(table_for("key2", "ann", "9 key x\n"), "table ann=1 ann=0*.\n");
    ck_assert_str_eq(table_for("key1", "other", "\n"), "table ann=1* ann=0.\n");
    table_for("key3", "Людмила", "9 key x\n");
    table_for("key4", "さくらこ", "9 key x\n");
    // NOLINTNEXTLINE(misc-misleading-bidirectional): that is the name under test.
    ck_assert_str_eq(table_for("key5", "a\u202eb\302\233c\377", "9 key x\n"),
                     "table ann=1 ann=0 Людми=0 さくら=0 a?b?c?=0*.\n");
}

TEST(rows_of_version_1_belong_to_the_guest_whose_key_gives_their_name) {
    pack_tally("t.cart", "Tally");
    shell_ok(
        "sed -i s/tally/digger/ game/cart.ini; cartty pack game -o t.cart; mkdir -p data/cartty/digger; cp %s data/cartty/digger",
        source_path("tests/kept/v1/game.scores"));
    const char *old = table_for("key", "ann", "\n");
    assert_lacks(old, "*");
    const char *rows = heap_format("%.*s", (int)strcspn(old, "."), old);
    ck_assert_str_eq(table_for("key", "new", "9 key x\n"), heap_format("%s new=0*.\n", rows));
    assert_contains(table_for("ann", "other", "\n"), "* new=0.");
}

TEST(a_full_arcade_takes_no_new_saves_and_says_so_and_deletes_nobodys) {
    pack_counter("c.cart", "Counter");
    pack_counter("namesake.cart", "Namesake");
    pack_tally("t.cart", "Tally");
    counter_play(ANN " --guest-saves 5", "z");
    counter_play("namesake.cart --kiosk --guest ann --guest-saves 5", "z");
    Outcome crowd =
        shell("for i in $(seq 12); do " VISIT " --guest g$i --guest-saves 5 & done; wait");
    assert_contains(crowd.err, "the game was not saved. this arcade is full");
    ck_assert_str_eq(shell_ok("find data -name game.save | wc -l"), "5\n");
    ck_assert_str_eq(counter_play(ANN " --guest-saves 1", "z"), "a=2 b=0.");
    counter_start("c.cart --kiosk --guest late --guest-saves 5");
    seat_await("this arcade is full");
    seat_await("a=0 b=0.");
}

TEST(the_limit_holds_by_default) {
    pack_tally("t.cart", "Tally");
    shell_ok(VISIT "; cd data/cartty/tally/guests; seq 3998 | xargs mkdir");
    shell_ok(VISIT " --guest last");
    assert_contains(shell(VISIT " --guest late").err, "this arcade is full");
}
