// Edited scripts, taken into a running game. Each game logs a line in each tick.
#include "kernel/console/fault.h"
#include "kernel/console/scripts.h"
#include "tests/support/block.h"
#include "tests/support/shell.h"
#include "tools/pack/pack.h"
#include "tools/workbench/reload/carry.h"

static Console *game;
static const char *logged;

static void hear(void *user, Bytes line) {
    logged = heap_format("%.*s", WORD_ARGS(line));
}

static Console *load(void) {
    Cart *cart = heap_take(1, sizeof *cart);
    shell_ok("cartty pack game");
    Error err;
    Console *console = pack_try_out(read_file("game.cart"), cart, block_arena(), &err);
    ck_assert_msg(console, "%s", err.message);
    console->host.log = hear;
    return console;
}

static const char *fault_of(const Console *console) {
    Text report = text_over(heap_take(FAULT_REPORT_BYTES, 1), FAULT_REPORT_BYTES);
    fault_report(console, &report);
    return report.data;
}

static const char *tick(int count) {
    while (count--) {
        ck_assert_msg(console_tick(game, &(InputRecord){0}), "%s", fault_of(game));
    }
    return logged;
}

static void start(const char *code) {
    write_file("game/main.lua", code);
    write_file("game/cart.ini", "[memory]\nram = 4M\n");
    game = load();
    ck_assert_msg(console_start(game, 1), "%s", fault_of(game));
}

// Returns the reload's answer, or its fault.
static const char *edit(const char *script) {
    shell_ok("sed -i \"%s\" game/*.lua", script);
    Console *next = load();
    char buffer[128];
    Text why = TEXT_OVER(buffer);
    ck_assert(carry_over(next, game, block_arena(), &why, &(Losses){0}));
    if (!scripts_ask(next, "reload", INT32_MAX)) {
        return fault_of(next);
    }
    game = next;
    return heap_format("%.*s", WORD_ARGS(scripts_answer(game)));
}

TEST(data_stays_unless_the_edit_is_to_the_value_that_the_script_gives_it) {
    start(
        "local SPEED, x, luck = 1, 0, math.random(99) + ct.random_int(1, 99)\n"
        "config = {name = 'a', spare = true, turns = 0}\n"
        "local levels = {{size = 1}, {size = 2}}\n"
        "local level, bat = levels[1], ct.spawn(0, 0, {bites = 1})\n"
        "local menu = ct.menu {items = {'One', 'Two'}}\n"
        "function cart_init() level, luck, menu.selected = levels[2], -1, 2 end\n"
        "function cart_tick()\n"
        "  x, config.turns, bat.x = x + SPEED, config.turns + 1, bat.x + 1\n"
        "  ct.log('%s %s %s %s %s %s %s %s %s', x, config.name, config.spare, config.turns, luck,\n"
        "    level.size .. levels[1].size, bat.x .. bat.bites, ct.entity_count(), menu.selected)\n"
        "end\n");
    ck_assert_str_eq(tick(3), "3 a true 3 -1 21 3.01 1 2");
    ck_assert_str_eq(edit("s/= 1, 0, m/= 10, 0, m/; s/'a', spare = true/'b'/; s/size = 1/size = 7/;"
                          "s/bites = 1/bites = 5/"),
                     "");
    ck_assert_str_eq(tick(1), "13 b nil 4 -1 27 4.05 1 2");
    ck_assert_str_eq(edit("s/^config =/local bonus = {100}\\n&/; s/x + SPEED/x + bonus[1]/;"
                          "s/-1, 2 end/-2, 2 end/; s/'One'/'Uno'/"),
                     "cart_init\n");
    ck_assert_str_eq(tick(1), "113 b nil 5 -1 27 5.05 1 1");
}

TEST(additions_to_libraries_change_and_a_top_level_that_needs_the_game_is_named) {
    write_file("game/late.lua", "local size = #board\nreturn function() return 'old ' .. size end");
    start("assert(not string.shout)\nfunction string.shout(s) return s .. '!' end\n"
          "local word = ('a'):shout()\n"
          "function cart_init() board = {1, 2}; late = require 'late' end\n"
          "function cart_tick() print(word .. ('b'):shout() .. late()) end\n");
    ck_assert_str_eq(tick(1), "a!b!old 2");
    assert_contains(edit("s/'!'/'?'/; s/old/new/"), "the top level of late (late.lua:1: ");
    ck_assert_str_eq(tick(1), "a?b?new 2");
}

TEST(functions_that_load_made_change_with_their_text) {
    start("local curves = {steep = load('return 3 * 3')}\n"
          "function cart_tick() print(curves.steep()) end\n");
    ck_assert_str_eq(tick(1), "9");
    ck_assert_str_eq(edit("s/3 . 3/& * 3/"), "");
    ck_assert_str_eq(tick(1), "27");
}

TEST(functions_change_in_classes_scenes_timers_and_tasks) {
    write_file("game/bat.lua", "local Bat = {}\nBat.__index = Bat\nlocal made = 0\n"
                               "function Bat.new(name)\n  made = made + 1\n"
                               "  return setmetatable({name = name, own = function()\n"
                               "    return 'old own ' .. name\n  end}, Bat)\nend\n"
                               "function Bat:cry() return 'old cry ' .. self.name .. made end\n"
                               "return Bat\n");
    start(
        "local Bat = require 'bat'\nlocal said, count, bat = {}, 0\n"
        "local function step() said[4] = 'old step' end\n"
        "local scene = {}\nfunction scene.tick() said[1] = 'old scene' end\nct.scene_go(scene)\n"
        "ct.every(0, function() count = count + 1; said[5] = 'old top ' .. count end)\n"
        "function cart_init()\n  bat = Bat.new('Bo')\n  local kept = 0\n  local lost = 1\n"
        "  ct.every(0, function()\n    kept = kept + 1; said[2] = 'old timer ' .. kept\n  end)\n"
        "  ct.task(function() while true do said[3] = 'old task'; step(); ct.wait() end end)\nend\n"
        "function cart_draw() ct.log('%s, %s, %s', table.concat(said, ', '), bat:cry(), bat.own()) end\n");
    ck_assert_str_eq(tick(2), "old scene, old timer 2, old task, old step, old top 2, old cry Bo1, "
                              "old own Bo");
    edit("s/old/new/g; 1s/^/\\n\\n/");
    ck_assert_str_eq(tick(1), "new scene, new timer 3, old task, new step, new top 3, new cry Bo1, "
                              "new own Bo");
    edit(
        "s/new/third/g; s/Bat.third/Bat.new/; s/^return Bat/function Bat:fly() return made end\\n&/;"
        "s/bat:cry()/bat:fly() .. Bat.new(''):fly()/;"
        "s/^ct.scene_go/function scene.draw() said[1] = 'drawn' end\\n&/");
    ck_assert_str_eq(tick(1),
                     "drawn, third timer 4, old task, third step, third top 4, 12, third own Bo");
    assert_contains(edit("s/kept + 1/kept + lost/"), "which now needs `lost`");
    assert_contains(tick(1), "third timer 5");
    assert_contains(edit("s/^local scene = {}/&; scene.x.y = 1/"),
                    "(field 'x')\n  at the top level (main.lua:");
}
