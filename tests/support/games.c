#include "tests/support/games.h"

#include "tests/support/shell.h"

void assert_game_is_finished(const char *name, const char *options) {
    const char *script = source_path(heap_format("tests/games/%s.input", name));
    long ticks = strtol((const char *)read_file(script).data + strlen("# ticks"), NULL, 10);
    Outcome run =
        shell("cartty-play %s/%s.cart --backend headless --seed 1 --input %s --ticks %ld %s",
              build_path("carts"), name, script, ticks, options);
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.err, "");
    assert_contains(run.out, "Finished");
}
