#include "tests/support/games.h"

#include "tests/support/shell.h"

void assert_game_is_finished(const char *name, const char *build) {
    const char *script = source_path(heap_format("tests/games/%s.input", name));
    const char *cart = heap_format("%s/carts/%s.cart", build, name);
    long ticks = strtol((const char *)read_file(script).data + strlen("# ticks"), NULL, 10);
    Outcome run =
        shell("%s/cartty-play %s --backend headless --seed 1 --input %s --ticks %ld --record r",
              build, cart, script, ticks);
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.err, "");
    assert_contains(run.out, "Finished");
    assert_contains(shell_ok("rm -rf data; %s/cartty replay %s r", build, cart),
                    heap_format("%ld ticks", ticks));
}
