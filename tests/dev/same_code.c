// A build that takes over the compiled code of the last.
#include "kernel/console/console.h"
#include "kernel/history/state.h"
#include "kernel/vm/interpret/interpreter.h"
#include "tests/support/block.h"
#include "tests/support/shell.h"

static Cart *pack(const char *data, const char *ini) {
    Cart *cart = heap_take(1, sizeof *cart);
    write_file("game/assets/n.bin", data);
    write_file("game/cart.ini", ini);
    shell_ok("cartty pack game");
    ck_assert(cart_open(cart, read_file("game.cart"), &(Error){0}));
    return cart;
}

static uint64_t play(Console *console) {
    ck_assert(console_start(console, 1));
    for (int i = 0; i < 5; i++) {
        ck_assert(console_tick(console, &(InputRecord){0}));
    }
    return state_hash(console);
}

TEST_ROWS(it_runs_as_a_fresh_load_does_with_the_old_image_gone, 2) {
    static Console kept;
    static Console fresh;
    ConsoleHost host = {.engine = row ? &INTERPRETER : NULL};
    write_game("static int sum;\n"
               "void cart_tick(void) { char n; ct_read(DAT_N, 0, &n, 1); sum += n;\n"
               "  ct_add(ct_spawn(sum, 0), CtCollider, .w = 2, .h = 2); }");
    Cart *first = pack("a", "");
    Cart *second = pack("bb", "[memory]\nentities = 64");
    ck_assert(!console_has_code_of(&kept, first));
    ck_assert(console_load(&kept, first, host, block_arena(), &(Error){0}));
    uint64_t first_hash = play(&kept);
    ck_assert(console_has_code_of(&kept, second));
    ck_assert(!console_has_code_of(&kept, pack("a", "[memory]\nram = 2M")));
    memset((uint8_t *)first->image.data, 0xFF, first->image.size);
    ck_assert(console_load_again(&kept, second, host, block_arena(), &(Error){0}));
    state_reset(&kept);
    ck_assert(console_load(&fresh, second, host, block_arena(), &(Error){0}));
    ck_assert_uint_eq(state_hash(&kept), state_hash(&fresh));
    ck_assert_uint_eq(play(&kept), play(&fresh));
    ck_assert_uint_ne(state_hash(&kept), first_hash);
}
