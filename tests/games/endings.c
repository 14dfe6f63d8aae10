// Each bundled game is played to its end by the script of its name, beside this file.
#include <glob.h>

#include "tests/support/games.h"
#include "tests/support/shell.h"

TEST(every_bundled_game_is_in_the_list) {
    glob_t found;
    ck_assert_int_eq(glob(source_path("carts/*/cart.ini"), 0, NULL, &found), 0);
    ck_assert_uint_eq(found.gl_pathc, COUNT_OF(GAMES));
    globfree(&found);
}

// The swarm takes minutes, so `make test-release` plays it.
TEST_ROWS(a_game_is_played_to_its_end_and_its_replay_agrees, LIGHT_GAMES) {
    assert_game_is_finished(GAMES[row], "--record r");
    assert_contains(shell_ok("cartty replay %s/%s.cart r", build_path("carts"), GAMES[row]),
                    "hashes equal");
}

TEST_ROWS(a_demo_plays_without_a_warning, COUNT_OF(GAMES)) {
    const char *play = heap_format("cartty-play %s --backend headless --ticks 420 --hash",
                                   build_path(heap_format("carts/%s.cart", GAMES[row])));
    Outcome demo =
        shell("%s --input %s", play, source_path(heap_format("carts/%s/demo.input", GAMES[row])));
    ck_assert_int_eq(demo.status, 0);
    ck_assert_str_eq(demo.err, "");
    ck_assert_str_ne(demo.out, shell_ok("%s", play));
}
