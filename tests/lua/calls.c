// Runs the scripts in carts/, which check Lua and its API from the inside.
#include "tests/support/shell.h"

static const struct {
    const char *name;
    const char *input;
} CARTS[] = {
    {"language", ""},
    {"entities", ""},
    {"time", ""},
    {"toolbox",
     "2 press down\n3 release down\n5 key z\n8 key x\n16 key right\n19 key down\n22 key z\n28 press left\n30 key space\n"},
};

TEST_ROWS(a_script_finds_all_as_it_should_be, COUNT_OF(CARTS)) {
    write_file("game/lib/count.lua", "\xEF\xBB\xBFreturn {\r\n  name = ..., -- caf\xE9\r\n}\r\n");
    write_file("game/lib/init.lua", "#!/usr/bin/lua\nreturn \"the folder's init\"");
    write_file("game/twice.LUA", "return \"the game's\"");
    write_file("shared/twice.lua", "return 'shared'");
    write_file("shared/weather.lua", "return 'shared'");
    write_file("game/cart.ini", "[cart]\nuses = ../shared\n");
    write_file("input", CARTS[row].input);
    shell_ok("cp -R %s %s game && cp %s/%s.lua game/main.lua",
             source_path("tests/kit/carts/assets"), source_path("tests/lua/carts/check.lua"),
             source_path("tests/lua/carts"), CARTS[row].name);
    Outcome run = run_game("--ticks 600 --input input");
    ck_assert_msg(!*run.err, "%s", run.err);
    ck_assert_str_eq(run.out, "ok\n");
}

TEST(the_following_camera_leaves_layer_0_alone_until_it_is_used) {
    write_file("game/main.lua", "function cart_tick() ct.rect(50, 40, 4, 4) end");
    ck_assert_str_eq(run_game("--ticks 3 --shot plain.png").err, "");
    write_file("game/main.lua", "function cart_init() ct.camera(-50, -40) end\n"
                                "function cart_tick() ct.rect(0, 0, 4, 4) end");
    ck_assert_str_eq(run_game("--ticks 3 --shot scrolled.png").err, "");
    shell_ok("cmp plain.png scrolled.png");
}

// Scripts of input depend on it, so it must not move with the addresses in Lua's module.
TEST(a_seed_gives_math_random_the_same_numbers_in_every_build) {
    write_file("game/main.lua", "print(math.random(1000000))");
    ck_assert_str_eq(run_game("--ticks 1 --seed 1").out, "987279\n");
    ck_assert_str_ne(run_game("--ticks 1 --seed 2").out, "987279\n");
}

// docs/architecture.md says how to give one.
TEST(every_c_call_has_a_lua_form) {
    ck_assert_str_eq(shell("grep ^missing %s | cut -f4", build_path("sdk/lua/api.tsv")).out, "");

    // And one that has none would show.
    write_file("include/new.h", "// New.\n\nint ct_plain(float x);\nvoid ct_odd(void (*f)(int));\n"
                                "#define CT_LOOP(x) for (x)\n");
    ck_assert_str_eq(
        shell_ok("lua5.4 %s table include/new.h | grep -v ^instead | cut -f1,3,4",
                 source_path("tools/build/lua/make.lua")),
        "call\tct.plain(x) -> integer\tct_plain\nmissing\t\tct_odd\nmissing\t\tCT_LOOP\n");
}

TEST(the_table_of_the_api_names_what_a_game_finds_and_every_host_call) {
    const char *table = build_path("sdk/lua/api.tsv");
    write_file("game/main.lua", "for name in pairs(ct) do print('ct.' .. name) end");
    shell_ok("cartty run game --backend headless --ticks 1 | sort > found\n"
             "cut -f2 %s | grep . | sort | diff - found >&2",
             table);
    ck_assert_str_eq(
        shell_ok("cut -f4 %s | tr ' ' '\\n' | sort -u > covered\n"
                 "sed -n 's/^CALL(\\([a-z_]*\\),.*/ct_\\1/p' %s | sort | comm -23 - covered",
                 table, source_path("kernel/host/calls.def")),
        "");
}

TEST(chance_follows_the_seed_and_a_save_outlasts_the_run) {
    write_file("game/main.lua", "local saved = ct.load() or {runs = 0}\n"
                                "saved.runs = saved.runs + 1\n"
                                "function cart_stop() ct.save(saved) end\n"
                                "print(math.random(1 << 40))\nprint('runs: ' .. saved.runs)\n");
    const char *play = "cartty run game.cart --backend headless --ticks 1" KEEPING " --seed";
    shell_ok("cartty pack game");
    const char *first = shell_ok("%s 1", play);
    const char *again = shell_ok("%s 1", play);
    const char *other = shell_ok("%s 2", play);
    ck_assert_int_eq(strtoll(first, NULL, 10), strtoll(again, NULL, 10));
    ck_assert_int_ne(strtoll(first, NULL, 10), strtoll(other, NULL, 10));
    ck_assert_int_eq(stat_of(other, "runs"), 3);
}
