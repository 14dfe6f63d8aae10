// Whose an id's files are.
#include "kernel/history/envelope.h"
#include "tests/support/counter.h"
#include "tests/support/travel.h"

// Expects no question, and presses A once.
static void play_once(const char *options, int before) {
    counter_start(options);
    seat_await(heap_format("a=%d b=0.", before));
    seat_type(Z, heap_format("a=%d b=0.", before + 1));
    seat_end();
}

TEST(a_stranger_with_the_same_id_starts_its_own_and_is_asked_about_once) {
    pack_counter("real.cart", "The Real One");
    pack_counter("jam.cart", "Jam Entry");
    play_once("real.cart", 0);
    shell_ok("cp " COUNTER_FOLDER "/game.save before");
    counter_start("jam.cart");
    seat_await("> Start its own");
    seat_await("\"Jam Entry\"");
    seat_await("Use those of \"The Real One\"");
    seat_type(ENTER, "a=0 b=0.");
    seat_type(Z Z Z, "a=3 b=0.");
    seat_type(F5, "Saved in slot 1");
    seat_end();
    shell_ok("cmp before " COUNTER_FOLDER "/game.save && ! test -e " COUNTER_FOLDER "/slot1.state");
    play_once("jam.cart", 3);
    play_once("real.cart", 1);
}

TEST(the_player_can_give_a_cart_those_files_and_leaving_decides_nothing) {
    pack_counter("v1.cart", "One");
    pack_counter("v2.cart", "Two");
    play_once("v1.cart", 0);
    const char *const ways_out[] = {ESCAPE, "\003", UP ENTER};
    for (size_t i = 0; i < COUNT_OF(ways_out); i++) {
        counter_start("v2.cart --record r");
        seat_await("> Start its own");
        seat_end_with(ways_out[i]);
    }
    counter_start("v2.cart");
    seat_await("> Start its own");
    seat_type(DOWN ENTER, "a=1 b=0.");
    seat_end();
    play_once("v2.cart", 1);
    play_once("v1.cart", 2);
}

TEST(a_known_build_or_place_needs_no_question) {
    pack_counter("odd %\n name.cart", "One");
    play_once("odd*.cart", 0);
    play_once("game", 1); // The same build.
    pack_counter("odd %\n name.cart", "Two");
    play_once("\"$PWD\"/game/../odd*.cart", 2);
    pack_counter("other.cart", "Three");
    play_once("game/", 3);
    shell_ok("mkdir elsewhere; mv other.cart elsewhere");
    play_once("elsewhere/other.cart", 4);
}

TEST(a_place_keeps_its_files_when_its_new_build_was_tried_elsewhere) {
    pack_counter("c.cart", "One");
    play_once("c.cart", 0);
    pack_counter("beta.cart", "Two");
    counter_start("beta.cart");
    seat_await("> Start its own");
    seat_type(ENTER, "a=0 b=0.");
    seat_type(X, "a=0 b=1.");
    seat_end();
    shell_ok("mv beta.cart c.cart");
    play_once("c.cart", 1);
}

TEST(a_link_that_is_pointed_at_each_release_is_one_place) {
    for (int i = 0; i < 2; i++) {
        pack_counter(heap_format("r%d/c.cart", i), heap_format("Release %d", i));
        shell_ok("ln -sfn r%d current", i);
        play_once("current/c.cart", i);
    }
}

TEST(a_stream_is_no_place) {
    pack_counter("one.cart", "One");
    pack_counter("two.cart", "Two");
    play_once("/dev/fd/5 5< one.cart", 0);
    counter_start("/dev/fd/5 5< two.cart");
    seat_await("> Start its own");
}

// As if the stranger had forged the checksum of the real cart.
TEST(a_build_is_not_known_by_the_checksum_in_a_save) {
    pack_counter("real.cart", "Real");
    pack_counter("jam.cart", "Jam");
    play_once("real.cart", 0);
    Bytes save = read_file(COUNTER_FOLDER "/game.save");
    uint8_t *bytes = (uint8_t *)save.data;
    put_u64(bytes + 12, get_u64(read_file("jam.cart").data + CART_AT_CHECKSUM));
    put_u64(bytes + save.size - 8, hash_bytes(bytes, save.size - 8, 0));
    write_bytes(COUNTER_FOLDER "/game.save", save);
    counter_start("jam.cart");
    seat_await("> Start its own");
}

TEST(an_exported_game_is_known_by_its_place_however_it_is_started) {
    pack_counter("one.cart", "One");
    for (int i = 0; i < 2; i++) {
        shell_ok("mkdir -p bin; cartty export one.cart --native bin/one");
        seat_start(heap_format("PATH=$PWD/bin:$PATH; exec %s --backend term --mute > /dev/null",
                               i ? "one" : "bin/one"));
        seat_await(heap_format("a=%d b=0.", i));
        seat_type(Z, heap_format("a=%d b=0.", i + 1));
        seat_end();
        pack_counter("one.cart", "Two");
    }
}

TEST(a_save_with_no_owner_goes_to_the_build_that_it_names) {
    shell_ok("mkdir -p data/cartty/digger; cp %s data/cartty/digger",
             source_path("tests/kept/v1/game.save"));
    seat_start(heap_format("exec cartty-play %s --backend term --mute --ticks 2 > log", DIGGER));
    seat_end_with("");
    assert_contains(shell_ok("cat log"), "game 2, with 10 dug");
}

TEST_ROWS(any_other_build_asks_and_continues_with_it_by_default, 2) {
    pack_counter("old.cart", "Old");
    pack_counter("new.cart", "New");
    counter_play("old.cart", "zz");
    shell_ok("! test -e " COUNTER_FOLDER "/owners");
    counter_start("new.cart");
    seat_await("> Continue with those of another build");
    seat_type(row ? DOWN ENTER : ENTER, row ? "a=0 b=0." : "a=2 b=0.");
    seat_end();
    play_once("new.cart", row ? 0 : 2);
    if (row) {
        play_once("old.cart", 2);
    }
}

TEST(a_list_of_owners_that_was_cut_short_gives_nothing_away) {
    pack_counter("c.cart", "Real");
    play_once("c.cart", 0);
    pack_counter("jam.cart", "Jam");
    shell_ok("mv jam.cart c; truncate -s -6 " COUNTER_FOLDER "/owners"); // Its place is now c.
    for (int i = 0; i < 2; i++) {
        counter_start("c");
        seat_await("> Start its own");
        seat_end();
        play_once("c.cart", i + 1);
    }
}

TEST(a_headless_or_scripted_run_has_none_of_the_players_files) {
    pack_counter("c.cart", "Counter");
    play_once("c.cart", 0);
    shell_ok("cp -a data before; echo '3 key z' > moves");
    const char *run = "cartty-play c.cart --backend headless --input moves --ticks 9 --hash";
    const char *first = shell_ok("%s", run);
    assert_contains(first, "a=0 b=0.\na=1 b=0.\n");
    ck_assert_str_eq(shell_ok("%s", run), first);
    counter_start("c.cart --input moves");
    seat_await("a=1 b=0.");
    seat_type(F5, "Give it --data DIR");
    shell_ok("kill -HUP %d", seat->pid);
    seat_end_with("");
    shell_ok("mkdir carts; cp c.cart carts; echo '0 press a' > choose");
    counter_start("carts --input choose");
    seat_await("a=0 b=0.");
    seat_type(X, "a=0 b=1.");
    seat_end();
    shell_ok("diff -r data before");
}

TEST(data_gives_a_run_a_place_and_asks_nothing) {
    pack_counter("one.cart", "One");
    pack_counter("two.cart", "Two");
    play_once("one.cart --data mine", 0);
    play_once("two.cart --data mine", 1);
    shell_ok("test -s mine/counter/game.save && ! test -e data");
    // It finds a cart's own files among several games', and gives no cart lasting rights.
    play_once("one.cart", 0);
    ck_assert_str_eq(counter_play("two.cart", ""), "a=1 b=0.");
    counter_start("two.cart");
    seat_await("> Start its own");
    seat_type(ENTER, "a=0 b=0.");
    seat_end();
    ck_assert_str_eq(counter_play("two.cart", "x"), "a=0 b=1.");
}

TEST(changing_the_id_under_watch_asks_before_the_new_build_runs) {
    pack_counter("real.cart", "Real");
    play_once("real.cart", 0);
    write_file("game/cart.ini", "[cart]\nid = mine\n");
    counter_start("game --watch");
    seat_await("a=0 b=0.");
    write_file("game/cart.ini", "[cart]\ntitle = Mine\nid = counter\n");
    seat_await("> Start its own");
    seat_type(ENTER, "a=0 b=0.");
    seat_type(X, "a=0 b=1.");
    seat_end();
    play_once("real.cart", 1);
}

#define KIOSK " --kiosk --guest ann"

TEST(a_kiosk_keeps_namesakes_apart_and_a_replaced_cart_keeps_its_saves) {
    pack_counter("carts/a.cart", "A");
    pack_counter("carts/b.cart", "B");
    ck_assert_str_eq(counter_play("carts/a.cart" KIOSK, "z"), "a=1 b=0.");
    ck_assert_str_eq(counter_play("carts/b.cart" KIOSK, "x"), "a=0 b=1.");
    pack_counter("carts/a.cart", "A again");
    pack_counter("carts/b.cart", "B again");
    ck_assert_str_eq(counter_play("carts/b.cart" KIOSK, "x"), "a=0 b=2.");
    ck_assert_str_eq(counter_play("carts/a.cart" KIOSK, "z"), "a=2 b=0.");
}

// What the guest's game shows when it is chosen from the launcher's list.
static const char *visit(const char *guest, int place) {
    write_file("choose", place ? "0 press down\n1 press a\n" : "0 press a\n");
    return shell_ok(
        "cartty-play carts --kiosk --guest %s --backend headless --input choose --ticks 5", guest);
}

TEST(in_a_kiosk_saves_with_no_owner_go_to_the_only_cart_or_each_to_its_build) {
    pack_counter("carts/a.cart", "A");
    counter_play("carts/a.cart" KIOSK, "zz");
    shell_ok("rm " COUNTER_FOLDER "/owners");
    pack_counter("carts/a.cart", "A again");
    ck_assert_str_eq(visit("ann", 0), "a=2 b=0.\n");

    // The folder as it was when carts with one id shared it.
    counter_play("carts/a.cart" KIOSK, "z");
    shell_ok("rm " COUNTER_FOLDER "/owners");
    pack_counter("carts/b.cart", "B");
    counter_play("carts/b.cart --kiosk --guest bob", "x");
    shell_ok("rm " COUNTER_FOLDER "/owners");
    ck_assert_str_eq(visit("ann", 1), "a=0 b=0.\n");
    ck_assert_str_eq(visit("bob", 0), "a=0 b=0.\n");
    ck_assert_str_eq(visit("ann", 0), "a=3 b=0.\n");
    ck_assert_str_eq(visit("bob", 1), "a=0 b=1.\n");
}
