// An exported game on a desktop, and in a browser.
#include "kernel/cart/cart.h"
#include "tests/support/browser.h"
#include "tests/support/tally.h"
#include "tests/support/xserver.h"

TEST(its_window_has_the_games_title_class_and_icon) {
    write_file("game/assets/icon.sprite", "1.\n11\n");
    pack_tally("t.cart", "Tally h\u00f6");
    shell_ok("cartty export t.cart --native renamed");
    xserver_start();
    shell_ok("(./renamed --mute > log 2> errors; echo $? > status) &");
    shell_until("grep -q start log && xdotool search --onlyvisible --class '^tally$' > window");
    const char *facts = shell_ok("LC_ALL=C.UTF-8 xprop -id $(cat window) _NET_WM_NAME WM_CLASS");
    assert_contains(facts, "\"Tally h\u00f6\"");
    assert_contains(facts, "\"tally\", \"tally\"");
    // The width, the height, and a pixel from each half of the first row.
    Cart cart;
    ck_assert(cart_open(&cart, read_file("t.cart"), &(Error){0}));
    const uint8_t *colour = cart.palette.data + 3;
    ck_assert_str_eq(
        shell_ok(
            "xprop -id $(cat window) -notype -f _NET_WM_ICON 32x ' $0 $1 $2 $129' _NET_WM_ICON"),
        heap_format("_NET_WM_ICON 0x80 0x80 0xff%02x%02x%02x 0x0", colour[0], colour[1],
                    colour[2]));
    shell_ok("xdotool windowfocus --sync $(cat window) key ctrl+c");
    shell_until("grep -qx 0 status");
}

TEST(a_page_offers_neither_rewind_nor_states_once_they_are_off) {
    pack_tally("t.cart", "Tally");
    shell_ok(
        "printf 'rewind = off\\nstates = off\\n' >> game/cart.ini; cartty export game --web t.html");
    browser_start("");
    browser_open("t.html");
    browser_await("start 1");
    browser_until("window.cartty?.ticks() > 0");
    browser_tap("F5");
    browser_until("document.getElementById('news').textContent.includes('no states')");
    browser_key("F6", true);
    browser_tap("KeyZ");
    browser_await("points 1");
    browser_key("F6", false);
    browser_tap("Escape");
    browser_until("!document.getElementById('menu').hidden");
    ck_assert_str_eq(
        browser_eval(
            "['rewinder', 'states', 'download'].map(id => document.getElementById(id).hidden).join()"),
        "true,true,false");
    assert_lacks(browser_eval("document.getElementById('message').textContent"), "F6");
}
