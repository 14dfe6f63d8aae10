// What an author is told of each kind of mistake.
#include "tests/support/shell.h"

static const struct {
    const char *code;
    const char *said;
} FAULTS[] = {
    {"local M = {}\nfunction M:hurt()\n  return self.health.points\nend\nfunction cart_tick()\n  M:hurt()\nend",
     "cart fault at tick 0: main.lua:3: attempt to index a nil value (field 'health')\n"
     "  at M:hurt (main.lua:3)\n  at cart_tick (main.lua:6)\n"},
    {"local function spin()\n  print()\n  local n = 0\n  while true do n = n + 1 end\nend\n"
     "function cart_tick()\n  pcall(coroutine.wrap(spin))\n  print('swallowed')\nend",
     "in cart.ini.\n  at spin (main.lua:4)\n  at cart_tick (main.lua:7)\n"},
    {"local function down()\n  return 1 + down()\nend\ndown()",
     " more calls\n  at down (main.lua:2)\n  at down (main.lua:2)\n  at down (main.lua:2)\n"
     "  at the top level (main.lua:4)\n"},
    {"local all = {}\nfunction cart_draw()\n  all[#all + 1] = ('x'):rep(999):rep(500)\nend",
     "not enough memory\nLook for a table that only grows, or raise `ram` under [memory] in "
     "cart.ini.\n  at cart_draw (main.lua:3)\n"},
    {"function step() end\nstepp()", "(global 'stepp')\nDid you mean step?\n  at the top"},
    {"ct.task(function() cls() end)", "\nDid you mean ct.clear?\n  at a function (main.lua:1)\n"},
    {"circle(1, 2, 3)", "\nDid you mean ct.circle?\n"},
    {"setmetatable(ct.create(), {})", "`entity.class = Class`.\n"},
    {"ct.text(0, 0, 1, '%d', 0.5)", "write %.0f for %d.\n"},
    {"require 'main'", "main.lua:1: module 'main' is required while it loads."},
    {"ct.task(function()\n  ct.wait()\n  error(setmetatable({}, {__tostring = function() return 'one\\ntwo\\27' end}))\nend)",
     "tick 0: one\ntwo\xEF\xBF\xBD\n  at a function (main.lua:3)\n"},
};

TEST_ROWS(a_fault_gives_the_games_own_lines, COUNT_OF(FAULTS)) {
    write_file("game/main.lua", FAULTS[row].code);
    write_file("game/cart.ini", "[memory]\nram = 8M\n[limits]\ninstructions = 1M\n");
    Outcome run = run_game("--ticks 99");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, FAULTS[row].said);
    assert_lacks(run.out, "swallowed");
}

static const char *const SLIPS[][2] = {
    {"ct.sprite(SPR_HERO, 0, nil, 4)", "ct.sprite needs a number for `x`, but got nil."},
    {"ct.rect(1, 2, '3')", "ct.rect needs a number for `w`, but got the string \"3\"."},
    {"ct.after(1)", "ct.after needs a function for `call`, but got nil."},
    {"ct.animate({}, '')", "ct.animate needs an entity for `entity`, but got a table."},
    {"ct.menu_draw(4)", "ct.menu_draw needs what ct.menu returns for `menu`, but got 4."},
    {"ct.text(0, 0, 1, '%d', 0.5)",
     "ct.text cannot format its text (number has no integer representation)."},
    {"ct.burst(0, 0, {colors = {}})", "a burst has no field 'colors'. Did you mean colours?"},
    {"ct.sprit()", "there is no ct.sprit. Did you mean ct.sprite?"},
    {"ct.clear(ct.navy)", "there is no ct.navy. Did you mean ct.NAVY?"},
    {"ct.sprite(SPR_HREO)", "there is no asset SPR_HREO. Did you mean SPR_HERO?"},
    {"ct.play(SND_JUMP)", "there is no asset SND_JUMP. Put its file in assets/."},
    {"ct.sprite('hero.png')",
     "ct.sprite needs an asset's constant for `sprite`, but got the string \"hero.png\". Did you mean SPR_HERO, without quotes?"},
    {"ct.key_down('left')",
     "ct.key_down needs a number or one character for `key`, but got the string \"left\". Did you mean ct.KEY_LEFT?"},
    {"ct:clear()",
     "ct.clear needs a number for `colour`, but got a table. Call it with a dot, not a colon."},
    {"ct.scene_fade({}, 'play.lua')",
     "ct.scene_fade needs a number for `colour`, but got the string \"play.lua\". `require` also returns the file's name, so put its call in parentheses."},
    {"ct.wait(1)", "ct.wait needs a task to pause. Call it from a function that ct.task runs."},
};

TEST(a_slip_names_the_line_the_call_and_what_was_meant) {
    Buffer code = {0};
    Buffer wanted = {0};
    for (size_t i = 0; i < COUNT_OF(SLIPS); i++) {
        buffer_format(&code, "print(select(2, pcall(function() %s end)))\n", SLIPS[i][0]);
        buffer_format(&wanted, "main.lua:%zu: %s\n", i + 1, SLIPS[i][1]);
    }
    write_file("game/main.lua", heap_format("%sfunction _draw() end", buffer_string(&code)));
    write_file("game/assets/hero.sprite", "11\n");
    Outcome run = run_game("--ticks 1");
    ck_assert_str_eq(run.out, buffer_string(&wanted));
    assert_contains(run.err, "never calls _draw. Did you mean cart_draw?");
}

TEST(a_warning_names_the_games_line) {
    Buffer code = {0};
    for (int line = 1; line <= 300; line++) { // Lua notes some lines whole, and the rest as steps.
        buffer_format(&code, "%s\n", line < 150 ? "x = math.abs(1)" : "");
    }
    write_file(
        "game/main.lua",
        heap_format(
            "%sct.sprite(1, 0, 0, 0)\nct.scene_go {update = print}\n"
            "assert(ct.save {7} and not ct.save {('x'):rep(70000)} and ct.load()[1] == 7)\nrequire 'lib.keys'",
            buffer_string(&code)));
    write_file("game/lib/keys.lua", "\nfunction cart_tick()\n  ct.down(1, ct.A)\nend");
    const char *said = run_game("--ticks 200").err;
    assert_contains(said, "tick 0: main.lua:301: ct.sprite was given 1, which is no asset");
    assert_contains(said, "tick 0: main.lua:302: the console never calls a scene's `update`");
    assert_contains(said, "tick 0: main.lua:303: ct.save was given over 64 KiB");
    assert_contains(said, "lib/keys.lua:3: ct.down was given player 1, and no call has been given");
    write_file("game/main.lua", "for i = 1, 300 do ct.down(i % 4, ct.A) end\nct.input_x(4)");
    assert_contains(run_game("--ticks 1").err,
                    "main.lua:2: ct.input_x was given player 4. Players");
}

TEST(a_capital_letter_names_its_key) {
    write_file("game/main.lua", "function cart_tick() print(ct.key_pressed('W')) end");
    write_file("input", "1 key w\n");
    ck_assert_str_eq(run_game("--ticks 2 --input input").out, "false\ntrue\n");
}

TEST(syntax_errors_stop_the_pack_with_their_files_and_lines) {
    write_file("game/main.lua", "local a = 1\r\n\r\nif a = 2 then end\r\n");
    write_file("game/lib/never used.lua", "\nreturn {");
    write_bytes("game/wide.lua", (Bytes){(const uint8_t *)"\xFF\xFEx\0", 4});
    Outcome pack = shell("cartty pack game");
    assert_contains(pack.err, "game/wide.lua: error: this is not UTF-8");
    write_file("game/add.lua", "x = 1\nx += 1");
    write_file("game/differ.lua", "if x != 1 then end");
    pack = shell("rm game/wide.lua; cartty pack game");
    ck_assert_int_eq(pack.status, 1);
    assert_contains(pack.err, "game/main.lua:3: error: 'then' expected near '='.\n");
    assert_contains(pack.err, "game/lib/never used.lua:2: error: unexpected symbol near <eof>.\n");
    assert_contains(pack.err, "add.lua:2: error: syntax error near '+'. Lua has no += ");
    assert_contains(pack.err, "near '!'. Lua writes ~= for !=.\n");
    shell_ok("test ! -e game.cart");
}

TEST(without_clang_lua_packs_and_c_points_to_it) {
    const char *cartty = heap_format("PATH=/nowhere CARTTY_CLANG= %s", build_path("cartty"));
    assert_contains(shell("%s new old", cartty).err, "cartty new DIR --lua");
    assert_contains(shell("%s pack old", cartty).err, "cartty new DIR --lua");
    ck_assert_str_eq(shell("%s new game --lua && %s pack game", cartty, cartty).err, "");
}
