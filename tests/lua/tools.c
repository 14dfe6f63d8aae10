// `cartty new --lua`, and the author's tools on a Lua game, in the real player.
#include "tests/support/seat.h"

#define TAB TAP(9, u)

static const char *const TEMPLATES[] = {"blank", "platformer", "topdown", "cells", "party"};

TEST_ROWS(a_new_game_takes_any_input_and_replays, COUNT_OF(TEMPLATES)) {
    static const char *const BUTTONS[] = {"left", "right", "up", "down", "a", "start"};
    Buffer script = {0};
    for (int tick = 0; tick < 300; tick += random_int(1, 5)) {
        buffer_format(&script, "%d %s %s\n", tick, random_int(0, 1) ? "press" : "release",
                      BUTTONS[random_u32() % COUNT_OF(BUTTONS)]);
    }
    write_file("input", buffer_string(&script));
    shell_ok("cartty new game --lua --template %s && test ! -e game/main.c", TEMPLATES[row]);
    Outcome run = run_game("--ticks 300 --input input --record run.replay");
    ck_assert_msg(run.status == 0 && !*run.err, "%s", run.err);
    assert_contains(shell_ok("cartty replay game run.replay --engine interpreter"), "hashes equal");
    shell_ok(
        "cd game/.cartty && lua5.4 cartty.lua && lua5.4 assets.lua && grep -q .cartty ../.luarc.json &&"
        "grep -q '^function ct.sprite(sprite, frame, x, y, flags) end' cartty.lua &&"
        "grep -q '^[A-Z]*_[A-Z]* = ' assets.lua");
}

static const char GAME[] =
    "local hero = {x = 20, bag = {'key', 'rope'}}; menu = ct.menu {items = {'Go'}}; ct.spawn(5, 6)\n"
    "function cart_tick()\n"
    "  if ct.pressed(0, ct.A) then hero.x = hero.x + 10 end\n"
    "  if ct.pressed(0, ct.B) then hero.x = 999; hero.oops() end\n"
    "end\n"
    "function cart_draw() ct.text(0, 90, ct.WHITE, 'one x%d.', hero.x) end\n";

static void play(const char *options) {
    write_file("game/main.lua", GAME);
    seat_start(heap_format("exec cartty run game --backend term --mute >out 2>err %s", options));
    seat_await("one x20.");
    seat_type(Z, "one x30.");
}

static void type(const char *text, const char *then) {
    Buffer keys = {0};
    for (; *text; text++) {
        buffer_format(&keys, "\033[%d;1:1;%du\033[%d;1:3u", *text, *text, *text);
    }
    seat_type(heap_format("%s" ENTER, buffer_string(&keys)), then);
}

TEST(a_game_goes_on_through_edits_errors_and_faults) {
    play("--watch");
    shell_ok("sed -i s/one/two/ game/main.lua");
    seat_await("two x30.");
    shell_ok("sed -i 's/^end/edn/' game/main.lua");
    seat_await("main.lua:6");
    shell_ok("sed -i 's/^edn/end/; s/two/three/' game/main.lua");
    seat_await("three x30.");
    seat_type(X, "at cart_tick (main.lua:4)");
    shell_ok("sed -i 's/hero.x = 999; hero.oops()//; s/three/four/' game/main.lua");
    seat_await("four x30.");
    seat_end();
}

TEST(the_inspector_opens_tables_and_the_console_runs_lua) {
    play("");
    seat_type(F10, "{bag = {...}, x = 30}");
    seat_type(ENTER ENTER, "\"rope\"");
    seat_type(ESCAPE, ">bag");
    seat_type(DOWN RIGHT, "31");
    type("6*7", "42");
    seat_type(ESCAPE, ">hero");
    seat_type(DOWN ENTER ENTER, "\"Go\"");
    seat_type(ESCAPE, ">items");
    seat_type(ESCAPE, ">menu");
    seat_type(DOWN ENTER, "entity at 5, 6");
    seat_type(ENTER ENTER, "gravity");
    seat_type(TAB, "Console");
    type("hero.x+1,hero.bag", "43, {\"key\", \"rope\"}");
    type("hero.x=7;hero.no.x=1", "attempt to index");
    type("print(#hero.bag..'!');hero.x=hero.x+8", "2!");
    seat_type(F10, "one x50.");
    seat_end();
}

TEST(the_profile_names_lua_functions_and_changes_no_hash) {
    write_file("game/main.lua", "local Bat = {}\n"
                                "function Bat.think()\n  for _ = 1, 9000 do math.abs(1) end\nend\n"
                                "cart_tick = function() Bat.think() end\n");
    shell_ok("cartty pack game");
    const char *run = "cartty run game.cart --backend headless --ticks 3 --hash";
    const char *out = shell_ok("%s --profile", run);
    assert_contains(out, shell_ok("%s", run));
    assert_contains(out, "  Bat.think (main.lua:2)\n");
    ck_assert(strstr(out, "  cart_tick (main.lua:5)\n") > strstr(out, "Bat.think"));
}

static unsigned long long cost_of(const char *profile, const char *name) {
    const char *row = strstr(profile, name);
    ck_assert_msg(row, "%s", profile);
    while (*row != '%') {
        row--;
    }
    return strtoull(row + 1, NULL, 10);
}

// Each leaves by another of Lua's instructions, and so from another place in its interpreter.
TEST(the_profile_charges_like_work_alike) {
    write_file("game/main.lua",
               "local function none(n) for _ = 1, 9 do n = n + 1 end end\n"
               "local function one(n) for _ = 1, 9 do n = n + 1 end return n end\n"
               "local function long(n) for _ = 1, 900 do n = n + 1 end end\n"
               "for _ = 1, 20 do long(1) for _ = 1, 9 do none(1) one(1) end end\n");
    const char *out = run_game("--ticks 1 --profile").out;
    unsigned long long none = cost_of(out, "  none (");
    unsigned long long one = cost_of(out, "  one (");
    ck_assert_msg(one < 2 * none && none < 2 * one && cost_of(out, "  long (") > 4 * one, "%s",
                  out);
}

TEST(a_cart_and_its_exports_carry_luas_licence) {
    write_file("game/main.lua", "print('played')");
    shell_ok("cartty pack game && cartty export game.cart --web game.html &&"
             "cartty export game.cart --native program");
    shell_ok(
        "for file in game.cart game.html program; do grep -qa 'Copyright (C) 1994.*PUC-Rio' $file &&"
        "grep -qa '^SOFTWARE OR THE USE OR OTHER DEALINGS' $file || exit; done");
    ck_assert_str_eq(shell_ok("./program --backend headless --ticks 1"), "played\n");
}
