// What a player is told when a cart goes wrong, and carts that are not written in C.
#include "tests/support/shell.h"
#include "tools/pack/image.h"

static const char *const FAULTS[][2] = {
    {"*(volatile int *)(n << 24) = 1;", "out of bounds: address 0x3000000"},
    {"struct { int a, b; } *volatile p = NULL; p->b = n;", "null pointer: address 0x4"},
    {"void (*volatile f)(void) = NULL; f();", "a null pointer was called"},
    {"ct_log(\"%d\", 1 / (n - 3));", "division by zero"},
    {"ct_assert(n < 3);", "assertion failed: n < 3"},
    {"assert(n < 3);", "assertion failed: n < 3"},
    {"while (n) zero = 0;", "the budget of 20000000 instructions is spent"},
    {"ct_pixels((const uint8_t *)&zero, 4000, 4000, 0, 0);", "out of bounds"},
    {"volatile char big[n * 50000]; big[0] = 1; ct_log(\"%d\", big[0]);",
     "stack overflow: all 128K"},
};

TEST_ROWS(a_fault_gives_its_cause_its_tick_and_its_lines, COUNT_OF(FAULTS)) {
    write_game(heap_format(
        "#include <assert.h>\nstatic volatile int zero;\n"
        "static void inlined(int n) { %s }\n"
        "__attribute__((noinline)) void called(int n) { inlined(n); zero = 0; }\n"
        "void cart_tick(void) { ct_log(\"alive\"); if (ct_ticks() == 3) called(ct_ticks()); }",
        FAULTS[row][0]));
    shell_ok("cartty pack game");
    Outcome run = shell("cartty-play game.cart --backend headless");
    ck_assert_int_eq(run.status, 1);
    ck_assert_str_eq(run.out, "alive\nalive\nalive\nalive\n");
    assert_contains(run.err, heap_format("game.cart: cart fault at tick 3: %s", FAULTS[row][1]));
    assert_contains(run.err,
                    "  at inlined (main.c:4)\n  at called (main.c:5)\n  at cart_tick (main.c:6)\n");
}

TEST(an_endless_loop_loses_neither_the_log_nor_the_save_nor_the_way_there) {
    write_game(
        "static volatile int spin;\n"
        "void cart_tick(void) { int n = 0; ct_load(&n, 4); ct_log(\"save %d\", n++); ct_save(&n, 4);\n"
        "  while (ct_ticks() == 1) spin++; }");
    Outcome run = run_game("--ticks 9" KEEPING);
    ck_assert_int_eq(run.status, 1);
    ck_assert_str_eq(run.out, "save 0\nsave 1\n");
    assert_contains(run.err, "is spent");
    assert_contains(run.err, "  at cart_tick (main.c:4)\n");
    assert_contains(shell("%s", strstr(run.err, "cartty replay")).out, "the fault came again");
    ck_assert_str_eq(run_game("--ticks 1" KEEPING).out, "save 2\n");
}

static const char *const OVERFLOWS[] = {
    // Frames small and large; one that leaps the guard, in a function that calls nothing; and none.
    "int down(int n) { volatile char pad[64]; pad[0] = n; return down(n + 1) + pad[0]; }",
    "int down(int n) { volatile char pad[9000]; pad[0] = n; return down(n + 1) + pad[0]; }",
    "int down(int n) { volatile char pad[200000]; pad[199999 - n] = n; return pad[199999 - n]; }",
    "int down(int n) { return n < 0 ? 0 : down(n + 1) ^ down(n + 2); }",
};

TEST_ROWS(the_stack_never_runs_into_the_data, COUNT_OF(OVERFLOWS)) {
    write_game(heap_format(
        "__attribute__((noinline)) %s\nvoid cart_init(void) { ct_log(\"%%d\", down(ct_ticks())); }\n"
        "void cart_tick(void) {}",
        OVERFLOWS[row]));
    Outcome run = run_game("--ticks 1");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "while starting: stack overflow");
    assert_contains(run.err, "  at down (main.c");
    assert_contains(run.err, "  at cart_init (main.c:3)");
    ck_assert_int_lt((int)strlen(run.err), 1000);
}

TEST(cart_init_has_a_hundred_budgets) {
    write_file("game/cart.ini", "[limits]\ninstructions = 1K\n");
    write_game(
        "static void work(int n) { for (volatile int i = 0; i < n; i++) {} }\n"
        "void cart_init(void) { work(5000); }\nvoid cart_tick(void) { work(ct_ticks() ? 5000 : 20); }");
    assert_contains(run_game("--ticks 5").err, "at tick 1: the budget of 1000 instructions");
}

static const char *const HOGS[] = {
    // Slow instructions, so that the budget lasts for seconds even as machine code.
    "for (double x = 9;; spin = x) x = 7 + __builtin_sqrt(__builtin_sqrt(__builtin_sqrt(__builtin_sqrt(x))));",
    "for (;;) ct_sprite_scaled(SPR_DOT, 0, 0, 0, 640, 360, 0);",
    "static char big[900000]; for (;;) { __builtin_memset(big, spin, sizeof big); ct_print(big, sizeof big, 0, 0, 1, 0, 1); }",
};

// Were the signal to wait for the budget, the cart would fault, and the status would be 1.
TEST_ROWS(an_interrupt_ends_a_cart_that_would_run_for_long, COUNT_OF(HOGS)) {
    write_file("game/cart.ini", "[screen]\nsize = 640x360\n[limits]\ninstructions = 4000M\n");
    write_file("game/assets/dot.sprite", "1");
    write_game(heap_format(
        "static volatile int spin;\nvoid cart_tick(void) { ct_log(\"busy\"); %s }", HOGS[row]));
    shell_ok("cartty pack game && mkfifo log");
    Outcome run = shell(
        "cartty-play game.cart --backend headless > log & read line < log; kill -INT $!; wait $!");
    ck_assert_int_eq(run.status, 0);
    assert_lacks(run.err, "fault");
}

static void write_module_game(const char *wat) {
    write_file("game/cart.ini", "[cart]\ncode = game.wasm\n");
    write_bytes("game/game.wasm", assemble(wat));
}

TEST(the_manuals_wat_cart_plays) {
    write_module_game(shell_ok("sed -n '/^```wat$/,/^```$/p' %s | grep -v '```'",
                               source_path("docs/cart-code.md")));
    write_file("moves", "0 press right\n");
    ck_assert_str_eq(run_game("--ticks 20 --input moves --shot s.png").out,
                     "Hello from WebAssembly\n");
    Image shot = read_png("s.png");
    ck_assert(image_at(shot, 19, 44) == 0x0D0B14 && image_at(shot, 20, 44) == 0xFAD94F);
}

TEST(a_module_gets_its_function_names_made_printable) {
    Bytes module =
        assemble("(module (func $aXb unreachable) (func (export \"cart_tick\") (call $aXb)))");
    ((uint8_t *)memmem(module.data, module.size, "aXb", 3))[1] = '\033';
    write_file("game/cart.ini", "[cart]\ncode = game.wasm\n");
    write_bytes("game/game.wasm", module);
    assert_contains(run_game("").err, "  at a�b\n  at cart_tick\n");
}

static const char *const BAD_MODULES[][2] = {
    {"(import \"env\" \"launch\" (func)) (func (export \"cart_tick\"))", "imports 'env.launch'"},
    {"(import \"cartty\" \"rectt\" (func)) (func (export \"cart_tick\"))",
     "imports 'cartty.rectt'"},
    {"(import \"cartty\" \"layer\" (func)) (func (export \"cart_tick\"))", "(param i32) (result)"},
    {"(import \"env\" \"memory\" (memory 1)) (func (export \"cart_tick\"))",
     "the memory 'env.memory'"},
    {"(func (export \"tick\"))", "no cart_tick"},
    {"(func (export \"cart_tick\") (param i32))", "cart_tick takes arguments"},
    {"(memory 17) (func (export \"cart_tick\"))", "Raise `ram`"},
};

TEST_ROWS(a_module_that_cannot_run_is_refused_by_pack, COUNT_OF(BAD_MODULES)) {
    write_module_game(heap_format("(module %s)", BAD_MODULES[row][0]));
    Outcome run = shell("cartty pack game");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "game/game.wasm: error: ");
    assert_contains(run.err, BAD_MODULES[row][1]);
}

TEST(an_unknown_import_is_refused_by_name_at_load_too) {
    write_module_game("(module (import \"cartty\" \"quit\" (func)) (func (export \"cart_tick\")))");
    shell_ok("cartty pack game");
    Bytes cart = read_file("game.cart");
    memcpy(memmem(cart.data, cart.size, "quit", 4), (char[]){'e', 'x', 'e', 'c'}, 4);
    image_seal((uint8_t *)cart.data, cart.size);
    write_bytes("game.cart", cart);
    Outcome run = shell("cartty-play game.cart --backend headless");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "game.cart: the code imports 'cartty.exec'");
}
