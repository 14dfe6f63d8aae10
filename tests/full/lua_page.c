// A Lua game in a real browser, whose own engine runs the module.
#include "tests/support/browser.h"

// It prints what depends on the order of keys, on addresses and on libm, and then never ends.
static const char GAME[] =
    "local function spin()\n"
    "  local n = 0\n"
    "  while true do n = n + 1 end\n"
    "end\n"
    "local set, order = {}, ''\n"
    "for i = 1, 20 do set[{}] = i end\n"
    "for _, i in pairs(set) do order = order .. i .. ' ' end\n"
    "ct.task(function()\n"
    "  ct.wait(0.1)\n"
    "  print(order .. math.sin(1e9) .. ' ' .. 0 / 0 .. ' ' .. select(2, pcall(error, 'caught')))\n"
    "  pcall(spin)\n"
    "end)\n";

TEST(a_page_computes_the_same_and_shows_the_same_traceback) {
    write_file("game/main.lua", GAME);
    shell_ok("cartty export game --web game.html");
    Outcome run = run_game("--ticks 99");
    const char *traceback = "  at spin (main.lua:3)\n  at a function (main.lua:11)\n";
    assert_contains(run.out, "caught");
    assert_contains(run.err, traceback);
    browser_start("");
    browser_open("game.html");
    browser_await(run.out);
    browser_until("document.body.textContent.includes('at spin')");
    assert_contains(browser_eval("document.body.textContent"), traceback);
    ck_assert_str_eq(browser_eval("cartty.engine()"), "browser");
}
