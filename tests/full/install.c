// `make dist`, `make install` and `make uninstall`, with the sources gone in between.
#include "tests/support/shell.h"

// What an archive or a clone lacks shows at any level of optimisation, and this one is quickest.
#define MAKE "make -j2 CFLAGS=-O0"
#define INSTALLED "export PATH=\"$PWD/a prefix/bin:/usr/bin:/bin\"; "

static void use_installation(void) {
    assert_contains(
        shell_ok(INSTALLED
                 "cartty new x > /dev/null && cartty run x --backend headless --ticks 5 --hash"),
        "hash: ");
    shell_ok(
        INSTALLED
        "cartty pack x && cartty export x.cart --web x.html && cartty export x.cart --native x.run");
    ck_assert_str_eq(shell_ok("./x.run --backend headless --ticks 5 --hash"),
                     shell_ok("cartty-play x.cart --backend headless --ticks 5 --hash"));
    assert_contains((const char *)read_file("x.html").data, "<title>x</title>");
    shell_ok("rm *.cart");
    shell_ok(INSTALLED "cartty run --backend headless --shot launcher.png");

    shell_ok(
        "cd 'a prefix/share' && ls applications/*.desktop mime/packages/*.xml icons/*/*/*/*.svg");

    Outcome manual = shell("MANWIDTH=200 man --warnings -M 'a prefix/share/man' cartty-play");
    ck_assert_str_eq(manual.err, "");
    assert_contains(manual.out, "--kiosk");
    write_file("manual", manual.out);
    shell_ok(
        "for command in $(cartty --help | awk '/^  /{ print $1 }'); do grep -q \"^ *$command\\b\" manual || exit; done");

    write_file(
        "complete",
        ". 'a prefix/share/bash-completion/completions/cartty'\n"
        "try() { COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1)); _cartty; echo \"${COMPREPLY[*]}\"; }\n"
        "try cartty ex; try cartty export --w; try cartty-play --backend h; try cartty new --template pl\n");
    ck_assert_str_eq(shell_ok(INSTALLED "bash complete"),
                     "export extract\n--web\nheadless\nplatformer\n");
}

// From an archive, and from a clone.
TEST_MATRIX(an_installation_needs_no_sources_and_can_be_taken_away, 1, 2) {
    if (shell("[ -e %s ]", source_path(".git")).status != 0) {
        test_skip("this is not a git checkout");
        return;
    }
    if (row == 0) {
        shell_ok(
            "make -C %s dist BUILD=$PWD/out && tar xzf out/cartty-*.tar.gz && mv cartty-* source",
            source_path("."));
        shell_ok("test -f out/cartty-$(cartty --version | cut -d ' ' -f 2).tar.gz");
        shell_ok("make -C source dist && cmp out/*.tar.gz source/build/*.tar.gz");
    } else {
        shell_ok("git clone -q %s source", source_path("."));
    }
    shell_ok(MAKE " -C source install DESTDIR=$PWD PREFIX='/a prefix' > log && rm -rf source");
    use_installation();

    write_file("a prefix/share/cartty/mine/game.save", "kept");
    shell_ok("make -C %s uninstall PREFIX=\"$PWD/a prefix\"", source_path("."));
    ck_assert_str_eq(shell_ok("cd 'a prefix'; find . ! -type d -o -path '*cartty/*'"),
                     "./share/cartty/mine\n./share/cartty/mine/game.save\n");
}
