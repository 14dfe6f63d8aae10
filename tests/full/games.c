// The bundled games at length.
#include "tests/support/games.h"
#include "tests/support/shell.h"
#include "tools/text/keys.h"

// The swarm takes minutes.
RELEASE_TEST(the_swarm_is_played_to_its_end) {
    assert_game_is_finished("swarm", "");
}

static const char *const KEPT_GAMES[] = {"lamplighter", "starwake", "undercroft", "moth", "swarm"};

TEST_MATRIX(a_kept_game_still_replays_to_its_end, COUNT_OF(KEPT_GAMES) - 1, COUNT_OF(KEPT_GAMES)) {
    const char *kept = source_path(heap_format("tests/kept/v1/games/%s", KEPT_GAMES[row]));
    const char *out = shell_ok("cartty replay %s.cart %s.replay", kept, kept);
    assert_contains(out, "Finished");
    assert_contains(out, "hashes equal");
    assert_contains(
        shell_ok("cartty-play %s.cart --replay %s.replay --backend headless --engine interpreter",
                 kept, kept),
        "hashes equal");
}

RELEASE_TEST(the_lua_adventure_replays_to_its_end_in_the_interpreter) {
    assert_game_is_finished("thaw", "--record r");
    assert_contains(
        shell_ok("cartty replay %s r --engine interpreter", build_path("carts/thaw.cart")),
        "hashes equal");
}

TEST(the_lua_adventure_begins_the_same_in_the_interpreter) {
    const char *cart = build_path("carts/thaw.cart");
    shell_ok("cartty-play %s --backend headless --input %s --ticks 2000 --record r", cart,
             source_path("tests/games/thaw.input"));
    assert_contains(shell_ok("cartty replay %s r --engine interpreter", cart), "2000 hashes equal");
}

// Every button of two players, and the letters that are keys of some games.
static void write_mashing(const char *path, int ticks) {
    Buffer script = {0};
    for (int tick = 0; tick < ticks; tick += random_int(1, 8)) {
        int button = random_int(CT_LEFT, random_int(0, 7) ? CT_B : CT_SELECT);
        if (random_int(0, 30) == 0) {
            buffer_format(&script, "%d key %c\n", tick, random_int('a', 'z'));
        } else {
            buffer_format(&script, "%d %s %s %d\n", tick, random_int(0, 1) ? "press" : "release",
                          BUTTON_NAMES[button], random_int(0, 4) == 0);
        }
    }
    write_file(path, buffer_string(&script));
}

// With all of its motes it would take half an hour.
static const char *pack_swarm(void) {
    shell_ok(
        "cp -r %s swarm; sed -i 's/^entities = .*/entities = 2000/' swarm/cart.ini; cartty pack swarm",
        source_path("carts/swarm"));
    return "swarm.cart";
}

// Each game briefly, and then each at length.
TEST_MATRIX(random_input_never_faults_a_game_under_the_sanitizers, COUNT_OF(GAMES),
            2 * COUNT_OF(GAMES)) {
    size_t game = (size_t)row % COUNT_OF(GAMES);
    int ticks = (size_t)row < COUNT_OF(GAMES) ? 3000 : 100000;
    write_mashing("moves", ticks);
    Outcome run = shell("%s %s --backend headless --input moves --ticks %d --fps 1 --stats",
                        build_path("sanitized/cartty-play"),
                        game < LIGHT_GAMES ? build_path(heap_format("carts/%s.cart", GAMES[game]))
                                           : pack_swarm(),
                        ticks);
    ck_assert_str_eq(run.err, "");
    ck_assert_int_eq(run.status, 0);
    ck_assert_int_eq(stat_of(run.out, "ticks"), ticks);
}

// Each tick is run about eighteen times, so this is the first minute of each game's script.
TEST_ROWS(snapshots_miss_nothing_of_a_game, COUNT_OF(GAMES)) {
    const char *out = shell_ok(
        "cartty-play %s --backend headless --seed 1 --input %s --ticks %d --check-rollback",
        row < LIGHT_GAMES ? build_path(heap_format("carts/%s.cart", GAMES[row])) : pack_swarm(),
        source_path(heap_format("tests/games/%s.input", GAMES[row])),
        row < LIGHT_GAMES ? 3600 : 600);
    assert_contains(out, "ticks run again, all equal");
}
