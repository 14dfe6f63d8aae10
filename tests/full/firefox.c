// An exported page in Firefox, framed by another site.
#include "tests/support/web/firefox.h"
#include "tests/support/tally.h"
#include "tests/support/web/site.h"

TEST(a_page_plays_in_a_frame_of_another_site) {
    pack_tally("t.cart", "Tally");
    shell_ok("cartty export t.cart --web t.html");
    int port = site_start();
    write_file(
        "host.html",
        heap_format(
            "<body style='margin:0;height:9999px'><iframe width=640 height=384 allow=fullscreen "
            "src=http://localhost:%d/t.html></iframe>",
            port));
    firefox_start();
    firefox_open(heap_format("http://127.0.0.1:%d/host.html", port));
    firefox_await("start 1");
    ck_assert_str_eq(firefox_eval("document.querySelector('iframe').contentDocument"), "null");
    firefox_call("WebDriver:SwitchToFrame", "'id':0");
    firefox_click(320, 200);
    firefox_tap("z");
    firefox_await("points 1");
    firefox_until("window.cartty.ticks() > 5");

    firefox_key("\ue015", true); // Down, which must not scroll the host.
    firefox_call("WebDriver:PerformActions",
                 "'actions':[{'type':'wheel','id':'wheel','actions':[{'type':'scroll','x':320,"
                 "'y':200,'deltaX':0,'deltaY':300}]}]");
    firefox_key("\ue015", false);
    firefox_tap("\ue00c");
    firefox_until("document.activeElement.id == 'resume'");
    firefox_call("WebDriver:SwitchToParentFrame", " ");
    firefox_click(700, 420);
    firefox_call("WebDriver:SwitchToFrame", "'id':0");
    firefox_until("!document.hasFocus()");
    firefox_click(3, 3); // Beside the menu.
    firefox_until("document.hasFocus()");
    firefox_tap("z");
    firefox_until("document.getElementById('menu').hidden");
    firefox_call("WebDriver:SwitchToParentFrame", " ");
    ck_assert_str_eq(firefox_eval("scrollY"), "0");

    firefox_click(700, 420);
    firefox_call("WebDriver:SwitchToFrame", "'id':0");
    firefox_until("document.getElementById('away').offsetParent");
    ck_assert_str_eq(
        firefox_eval("(async (before = window.cartty.ticks()) => {"
                     "for (let i = 0; i < 9; i++) await new Promise(requestAnimationFrame);"
                     "return window.cartty.ticks() - before; })()"),
        "0");
    firefox_click(320, 200);
    firefox_until("document.getElementById('away').hidden");
    firefox_tap("z");
    firefox_await("points 2");
}
