// Other compilers and sysroots than Debian's, and packs that are killed while one runs.
#include "tests/support/shell.h"

static void pack_as_usual(void) {
    write_game("#include <stdio.h>\nvoid cart_tick(void) { printf(\"%g\\n\", 1.5 + ct_ticks()); }");
    shell_ok("cartty pack game -o usual.cart");
}

// Makes `cc`, which does that first and then runs clang.
static void write_compiler(const char *first) {
    write_file("cc", heap_format("#!/bin/sh\n%s\nexec clang \"$@\"\n", first));
    shell_ok("chmod +x cc");
}

TEST(a_sysroot_may_lie_anywhere_and_have_the_new_name) {
    pack_as_usual();
    shell_ok("lib=$(dirname $(clang --target=wasm32-wasi -print-file-name=crt1-reactor.o));"
             "mkdir -p root/lib root/include; cp -RL $lib root/lib/wasm32-wasip1;"
             "cp -RL $lib/../../include/wasm32-wasi root/include/wasm32-wasip1");
    Outcome run = shell("CARTTY_SYSROOT=root cartty pack game && cmp game.cart usual.cart");
    ck_assert_str_eq(run.err, "");
    ck_assert_int_eq(run.status, 0);
    write_file("root/include/wasm32-wasip1/stdio.h", "#error from the sysroot");
    assert_contains(shell("CARTTY_SYSROOT=root cartty pack game").err, "from the sysroot");
    assert_contains(shell("CARTTY_SYSROOT=game cartty pack game").err,
                    "finds no C library for WebAssembly in");
}

TEST(a_clang_that_warns_of_the_old_target_is_given_the_new) {
    pack_as_usual();
    write_compiler("case $1 in *-wasi) echo 'clang: warning: too old [-Wdeprecated]' >&2;; esac\n"
                   "shift; set -- --target=wasm32-wasi \"$@\"");
    Outcome run = shell("CARTTY_CLANG=./cc cartty pack game && cmp game.cart usual.cart");
    ck_assert_str_eq(run.err, "");
    ck_assert_int_eq(run.status, 0);
}

TEST(a_missing_runtime_or_linker_is_named) {
    write_game("void cart_tick(void) {}");
    write_compiler("case $* in *-print-libgcc*) echo /no/builtins.a; exit;; esac");
    assert_contains(shell("CARTTY_CLANG=./cc cartty pack game").err,
                    "libclang_rt.builtins to /no/builtins.a");
    write_compiler("case $* in *-print-prog-name*) echo wasm-ld; exit;; *-Wl,*) exit 1;; esac");
    assert_contains(shell("CARTTY_CLANG=./cc cartty pack game").err,
                    "the linker, wasm-ld, is missing");
}

TEST(a_pack_clears_what_a_killed_one_left_but_not_what_a_live_one_uses) {
    write_game("void cart_tick(void) {}");
    write_file("tmp/cartty-scratch-mine/notes", "somebody's");
    write_compiler("kill -9 $PPID; exit");
    shell("TMPDIR=tmp CARTTY_CLANG=./cc cartty pack game");
    ck_assert_str_eq(shell_ok("ls tmp | wc -l"), "2\n");
    write_file(".cache/cartty/.cartty-1f.tmp", "half");

    // A second pack runs from start to end while the first compiles.
    write_compiler(
        "case $* in *' -c '*) CARTTY_CLANG= cartty pack . -o ../inner.cart > /dev/null;; esac");
    shell_ok("TMPDIR=$PWD/tmp CARTTY_CLANG=./cc cartty pack game && cmp game.cart inner.cart");
    ck_assert_str_eq(shell_ok("find tmp .cache/cartty/ -name notes -o -name '*.tmp'; ls tmp"),
                     "tmp/cartty-scratch-mine/notes\ncartty-scratch-mine\n");
}

TEST(a_pack_that_is_told_to_stop_leaves_nothing) {
    write_game("void cart_tick(void) {}");
    write_compiler("kill $PPID; exit");
    ck_assert_int_ne(shell("mkdir tmp; TMPDIR=tmp CARTTY_CLANG=./cc cartty pack game").status, 0);
    ck_assert_str_eq(shell_ok("ls -A tmp"), "");
}
