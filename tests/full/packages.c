// The Debian packages of the build under test, unpacked and not installed.
#include "tests/support/shell.h"

#define UNPACKED "export PATH=\"$PWD/root/usr/bin\"; "
#define HASH " --backend headless --ticks 60 --hash"

// Not through make, which would rebuild the programs under the other tests if a flag differed.
static void make_packages(const char *board) {
    shell_ok("out=$PWD && cd %s && DPKG_DEB_COMPRESSOR_LEVEL=1 tools/install/deb.sh %s \"$out\" %s",
             source_path("."), plain_build(), board);
    shell_ok("lintian --fail-on error,warning *.deb >&2");
}

// The names alone, without their versions.
static const char *field(const char *package, const char *name) {
    return shell_ok(
        "dpkg-deb -f %s_*.deb %s | sed 's/ ([^)]*)//g; s/,//g' | xargs -n 1 | sort | xargs",
        package, name);
}

static void check_player(void) {
    ck_assert_str_eq(field("cartty-player", "Depends"), "libc6 libncursesw6 libtinfo6 zlib1g\n");
    assert_contains(field("cartty-player", "Recommends"), "libportaudio2 libsdl2-2.0-0");
    assert_contains(field("cartty-player", "Built-Using"), "bearssl libsodium");
    shell_ok("dpkg-deb -x cartty-player_*.deb root");
    ck_assert_str_eq(shell_ok(UNPACKED "cartty-play root/usr/share/cartty/carts/thaw.cart" HASH),
                     shell_ok("cartty-play %s" HASH, build_path("carts/thaw.cart")));
    const char *const holders[] = {"Frank Denis", "Thomas Pornin", "Yann Collet", "PUC-Rio",
                                   "Rich Felker"};
    for (size_t i = 0; i < COUNT_OF(holders); i++) {
        shell_ok("grep -q '%s' root/usr/share/doc/cartty-player/copyright", holders[i]);
    }
}

static void check_desktop(void) {
    ck_assert_str_eq(shell_ok("desktop-file-validate root/usr/share/applications/*"), "");
    shell_ok(
        "update-mime-database root/usr/share/mime && update-desktop-database root/usr/share/applications");
    shell_ok("cp %s nameless", build_path("carts/moth.cart"));
    const char *type =
        shell_ok("XDG_DATA_DIRS=$PWD/root/usr/share gio info -a standard::content-type nameless"
                 " | awk '/content-type/ { printf \"%%s\", $2 }'");
    assert_contains(shell_ok("cat root/usr/share/applications/mimeinfo.cache"),
                    heap_format("\n%s=cartty-play.desktop", type));
}

static void check_tools(void) {
    assert_lacks(field("cartty", "Depends Recommends"), "clang");
    assert_contains(field("cartty", "Suggests"), "clang");
    assert_contains(field("cartty", "Built-Using"), "libpng1.6 libsndfile");
    shell_ok("dpkg-deb -x cartty_*.deb root");
    shell_ok("cmp root/usr/share/cartty/web/workbench.html %s/web/workbench.html", plain_build());
    shell_ok(
        UNPACKED
        "cartty new x --lua && cartty export x --web x.html && cartty export x --native x.run");
    ck_assert_str_eq(shell_ok("./x.run" HASH), shell_ok("cartty run x" HASH));
    assert_contains(shell_ok("man -M root/usr/share/man cartty"), "--kiosk");
    shell_ok(
        "cd root/usr/share && test -s doc/cartty/docs/api.md -a -s bash-completion/completions/cartty");
}

static void check_arcade(void) {
    ck_assert_str_eq(field("cartty-arcade", "Depends"), "adduser cartty-player openssh-server\n");
    shell_ok("dpkg-deb -R cartty-arcade_*.deb arcade");
    ck_assert_str_eq(shell_ok("cd arcade && find etc lib ! -type d"),
                     "etc/cartty-arcade/sshd_config\nlib/systemd/system/cartty-arcade.service\n");
    ck_assert_str_eq(shell_ok("cat arcade/DEBIAN/conffiles"), "/etc/cartty-arcade/sshd_config\n");
    // debhelper enables a service unless it is told not to. This is its guard when it is.
    assert_contains(shell_ok("cat arcade/DEBIAN/postinst"),
                    "if deb-systemd-helper debian-installed");
}

TEST(the_packages_are_clean_and_make_a_game_without_a_compiler) {
    make_packages("");
    check_player();
    check_desktop();
    check_tools();
    check_arcade();
}

static const struct {
    const char *architecture;
    const char *emulator;
} BOARDS[] = {{"arm64", "qemu-aarch64"}, {"armhf", "qemu-arm"}};

TEST_MATRIX(a_boards_package_plays_as_this_machine_does, 0, COUNT_OF(BOARDS)) {
    const char *architecture = BOARDS[row].architecture;
    const char *build = heap_format("%s/boards/%s", plain_build(), architecture);
    shell_ok("make -C %s -j2 BUILD=%s board-%s > /dev/null", source_path("."), plain_build(),
             architecture);
    make_packages(heap_format("%s %s", architecture, build));
    shell_ok("dpkg-deb -x cartty-player_*_%s.deb root", architecture);
    assert_contains(field("cartty-player", "Depends"), "libncursesw6 libtinfo6");
    const char *game = "root/usr/share/cartty/carts/thaw.cart" HASH;
    ck_assert_str_eq(
        shell_ok("%s -L %s/sysroot root/usr/bin/cartty-play %s", BOARDS[row].emulator, build, game),
        shell_ok("cartty-play %s", game));
}
