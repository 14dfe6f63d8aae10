// The launcher.
#include "tests/support/seat.h"
#include "tests/support/tally.h"

#define CTRL_C "\033[99;5u"

// In the order of the launcher: Endless, Tally, then the broken one.
static void stock_shelf(void) {
    write_file("game/cart.ini", "[cart]\ntitle = Endless\n[limits]\ninstructions = 4000M\n");
    write_game(
        "void cart_init(void) { for (volatile int i = 0;; i++) {} }\nvoid cart_tick(void) {}");
    shell_ok(
        "mkdir carts; cartty pack game -o carts/z.cart; head -c 300 carts/z.cart > 'carts/a\033.cart'; mkfifo carts/pipe.cart");
    pack_tally("carts/t.cart", "Tally");
}

TEST(a_cover_is_the_carts_own_picture_and_leaves_no_file) {
    stock_shelf();
    write_file("moves", "1 press down\n");
    ck_assert_str_eq(
        shell_ok(
            "cartty run carts --backend headless --input moves --shot second.png; [ ! -e data ]"),
        "");
    shell_ok(
        "cartty run carts --backend headless --shot first.png; cartty run carts/t.cart --backend headless --ticks 1 --shot game.png");
    uint32_t red = image_at(read_png("game.png"), 80, 80);
    ck_assert_uint_eq(image_at(read_png("second.png"), 116, 56), red);
    ck_assert_uint_ne(image_at(read_png("first.png"), 116, 56), red);
}

TEST(broken_carts_harm_only_themselves) {
    stock_shelf();
    seat_start("exec cartty-play carts --backend term");
    seat_await("1 of 3");
    seat_await("No picture");
    seat_type(UP, "Cannot be played");
    seat_type(ENTER, "truncated");
    seat_await("3 of 3");
    seat_type(UP ENTER, "start 1, points 0");
    seat_type(C, "2 of 3");
    seat_await("t.cart: ");
    seat_type(ENTER, "start 2, points 0");
    shell_ok("pkill -KILL -P %d", seat->pid);
    seat_await("was killed");
    seat_type(ENTER, "points 0");
    seat_type(Z, "points 1");
    seat_type(CTRL_C, "2 of 3");
    seat_end_with(ESCAPE);
    assert_lacks(buffer_string(&seat->received), "a\033.cart");
    struct termios modes;
    ck_assert(tcgetattr(seat->slave, &modes) == 0 && modes.c_lflag == seat->modes.c_lflag);
}

TEST(with_no_cart_it_offers_the_bundled_ones_and_those_here) {
    pack_tally("t.cart", "Tally");
    seat_start("cartty run --backend term");
    seat_await("Moth Run");
    seat_await("Tally");
    seat_end();
}

TEST(a_desktop_gets_the_launcher_only_for_no_cart_or_a_bad_one) {
    pack_tally("t.cart", "Tally");
    ck_assert_str_eq(shell_ok("cartty-play --desktop t.cart --backend headless --ticks 9 --hash"),
                     shell_ok("cartty-play t.cart --backend headless --ticks 9 --hash"));
    shell_ok(
        "cartty-play --desktop --backend headless --shot launcher.png && test -s launcher.png");
    seat_start("head -c 300 t.cart > bad; cartty-play --desktop bad --backend term; [ $? = 1 ]");
    seat_await("bad: the cart is truncated");
    seat_await("Moth Run");
    seat_end();
}

TEST(a_game_with_its_cart_beside_it_is_still_a_game) {
    pack_tally("game/t.cart", "Tally");
    assert_contains(run_game("--ticks 1").out, "start 1");
    write_file("hello/main.lua", "print 'from the script'");
    assert_contains(shell_ok("cp game/t.cart hello; cartty run hello --backend headless --ticks 1"),
                    "from the script");
    shell_ok("mkdir none");
    assert_contains(shell("cartty-play none").err, "none: there is no .cart file here");
    ck_assert_int_eq(shell("cartty run --record r").status, 2);
}

TEST(a_signal_ends_the_game_and_the_launcher) {
    pack_tally("carts/t.cart", "Tally");
    seat_start("exec cartty-play carts --backend term");
    seat_await("1 of 1");
    seat_type(ENTER, "points 0");
    shell_ok("kill %d", seat->pid);
    seat_end_with("");
    ck_assert(PTY_UNTIL(seat, !seat->terminal->is_alternate));
    shell_ok("ls data/cartty/tally/resume.state");
}
