// Which C files are compiled again, and which files a pack says that it read.
#include "tests/support/studio.h"
#include "tools/pack/files/source.h"
#include "tools/workbench/reload/watch.h"

// Also checks the cart against one that is made with no cache.
static const char *compiled(void) {
    const char *names =
        shell_ok("cartty pack game --verbose 2>&1 | sed -n 's/^compiling //p' | tr '\\n' ' '");
    shell_ok("XDG_CACHE_HOME=/dev/null cartty pack game -o fresh.cart && cmp game.cart fresh.cart");
    return names;
}

static void write_files(void) {
    write_game(
        "int speed(void); void cart_tick(void) { ct_sprite(SPR_A, 0, speed(), CT_RED, 0); }");
    write_file("game/sub/speed.c", "#include \"../../far $ #1/limits.h\"\n#include \"step.h\"\n"
                                   "int speed(void) { return MOST * STEP; }");
    write_file("far $ #1/limits.h", "#define MOST 3");
    write_file("game/step.h", "#define STEP 1");
    write_file("game/assets/a.sprite", "12");
}

TEST(only_the_files_that_a_change_reaches_are_compiled_again) {
    write_files();
    ck_assert_str_eq(compiled(), "main.c sub/speed.c ");
    write_file("game/assets/a.sprite", "x = #123456\n1x");
    ck_assert_str_eq(compiled(), "");
    write_file("game/assets/b.sprite", "1");
    ck_assert_str_eq(compiled(), "main.c ");
    shell_ok("cd far*; cp -p limits.h old; sed -i s/3/4/ limits.h; touch -r old limits.h");
    ck_assert_str_eq(compiled(), "sub/speed.c ");
}

TEST(a_changed_asset_starts_no_tool_and_a_new_size_links_again) {
    write_files();
    write_file("cc", "#!/bin/sh\necho \"$@\" >> \"$HOME/runs\"; exec clang \"$@\"");
    shell_ok("chmod +x cc; CARTTY_CLANG=$PWD/cc cartty pack game; rm runs");
    write_file("game/assets/a.sprite", "21");
    shell_ok("CARTTY_CLANG=$PWD/cc cartty pack game; test ! -e runs");
    write_file("game/cart.ini", "[memory]\nram = 2M");
    assert_contains(shell_ok("CARTTY_CLANG=$PWD/cc cartty pack game; cat runs"),
                    "max-memory=2097152");
}

TEST(a_header_that_hides_another_or_a_new_palette_or_compiler_counts_as_a_change) {
    write_files();
    compiled();
    write_file("game/sub/step.h", "#define STEP 2");
    assert_contains(compiled(), "sub/speed.c");
    write_file("game/p.hex", "000000\nff0000");
    write_file("game/cart.ini", "[screen]\npalette = p.hex");
    assert_contains(compiled(), "main.c");

    write_file("cc", "#!/bin/sh\nexec clang \"$@\"");
    shell_ok("chmod +x cc");
    setenv("CARTTY_CLANG", path_absolute("cc"), 1);
    compiled();
    write_file("cc", "#!/bin/sh\nexec clang \"$@\" -w");
    ck_assert_str_eq(compiled(), "main.c sub/speed.c ");
}

TEST(a_file_that_is_saved_while_it_is_compiled_is_compiled_again) {
    write_game("void cart_tick(void) { ct_log(\"old\"); }");
    write_file(
        "cc",
        "#!/bin/sh\nclang \"$@\" && if grep -q old main.c; then sed -i s/old/new/ main.c; fi");
    shell_ok("chmod +x cc");
    setenv("CARTTY_CLANG", path_absolute("cc"), 1);
    ck_assert_str_eq(run_game("--ticks 1").out, "old\n");
    ck_assert_str_eq(run_game("--ticks 1").out, "new\n");
}

TEST(a_compilers_warning_comes_every_time) {
    write_game("void cart_tick(void) { int idle; }");
    for (int i = 0; i < 2; i++) {
        assert_contains(shell("cartty pack game").err, "warning: unused variable 'idle'");
    }
}

// The second round finds it all in the cache.
TEST(every_file_that_went_into_the_game_is_noted) {
    write_files();
    write_picture("logo.png", "r");
    write_picture("art/tiles.png", "g");
    write_file("art/tiles.tsj", "{\"image\": \"tiles.png\"}");
    write_file("art.tiled-project", "{}");
    write_file("p.hex", "ff0000");
    write_file("lib/lib.c", "int unused;");
    write_file("game/assets/m.tmx", "<map width='1' height='1' tilewidth='1' tileheight='1'>"
                                    "<tileset firstgid='1' source='../../art/tiles.tsj'/></map>");
    write_file("game/cart.ini", "[cart]\nuses = ../lib\ntiled_project = ../art.tiled-project\n"
                                "[screen]\npalette = ../p.hex\n[asset logo]\nfile = ../logo.png");
    const char *const inputs[] = {"game/cart.ini",
                                  "game/sub/speed.c",
                                  "game/step.h",
                                  "far $ #1/limits.h",
                                  "game/assets/a.sprite",
                                  "logo.png",
                                  "art/tiles.png",
                                  "art/tiles.tsj",
                                  "art.tiled-project",
                                  "p.hex",
                                  "lib/lib.c"};
    for (int round = 0; round < 2; round++) {
        shell_ok("cartty %s game none '' '' 3>/dev/null 4>inputs 5</dev/null", WATCH_PACK_ARGUMENT);
        Table noted = {0};
        for (Bytes rest = read_file("inputs"); rest.size;) {
            const char *path = (const char *)rest.data + sizeof(uint64_t);
            uint32_t size = sizeof(uint64_t) + (uint32_t)strlen(path) + 1;
            table_add(&noted, source_identity(path));
            rest = bytes_slice(rest, size, rest.size - size);
        }
        for (size_t i = 0; i < COUNT_OF(inputs); i++) {
            ck_assert_msg(table_get(&noted, source_identity(inputs[i])), "%s", inputs[i]);
        }
    }
}
