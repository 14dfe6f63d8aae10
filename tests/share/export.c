// `cartty export`, short of a browser.
#include "tests/support/shell.h"
#include "tests/support/tally.h"

#define MOTH build_path("carts/moth.cart")

TEST(an_executable_plays_alone_as_its_cart_does) {
    shell_ok(
        "cp %s m.cart; cartty export m.cart --native moth; mkdir far; mv moth far/run; rm m.cart",
        MOTH);
    const char *options = heap_format("--backend headless --ticks 300 --hash --input %s",
                                      source_path("carts/moth/demo.input"));
    ck_assert_str_eq(shell_ok("PATH=$PWD/far:$PATH; run %s", options),
                     shell_ok("cartty run %s %s", MOTH, options));
    const char *help = shell_ok("far/run --help");
    assert_contains(help, "usage: far/run [options]");
    assert_contains(help, "--fullscreen");
    assert_lacks(help, "--watch");
    assert_lacks(help, "--ticks");
    assert_contains(shell("far/run --profile").err, "none of the author's tools");
    ck_assert_int_eq(shell("far/run other.cart").status, 2);
}

TEST(an_executable_is_stripped_and_has_its_licences) {
    shell_ok("cartty export %s --native thaw --player %s/cartty-play",
             build_path("carts/thaw.cart"), plain_build());
    Outcome parts = shell("readelf -SdVW thaw");
    ck_assert_str_eq(parts.err, "");
    assert_contains(parts.out, ".text");
    const char *const unwanted[] = {".symtab",   ".debug",     "libSDL2",  "libportaudio",
                                    "libasound", "libncurses", "libtinfo", "GLIBC_ABI_DT_RELR"};
    for (size_t i = 0; i < COUNT_OF(unwanted); i++) {
        assert_lacks(parts.out, unwanted[i]);
    }
    const char *licences = shell_ok("./thaw --licences");
    const char *const holders[] = {"The Cartty authors", "Yann Collet",   "Rich Felker",
                                   "Frank Denis",        "Thomas Pornin", "Lua.org"};
    for (size_t i = 0; i < COUNT_OF(holders); i++) {
        assert_contains(licences, holders[i]);
    }
}

static Image icon_of_page(void) {
    shell_ok(
        "cartty export game --web t.html && sed -n 's/.*rel=\"icon\" href=\"[^,]*,\\([^\"]*\\).*/\\1/p' t.html | base64 -d > icon.png");
    return read_png("icon.png");
}

TEST(a_page_has_the_sprite_called_icon_or_else_an_initial) {
    pack_tally("t.cart", "Tally");
    Image initial = icon_of_page();
    ck_assert_uint_ne(image_at(initial, 64, 64), image_at(initial, 16, 100)); // The stem of the T.
    write_file("game/assets/icon.sprite", "123\n456\n");
    Image icon = icon_of_page();
    shell_ok("cartty pack game && cartty extract game.cart SPR_ICON -o sprite.png");
    for (int i = 0; i < 6; i++) {
        ck_assert_uint_eq(image_at(icon, 1 + i % 3 * 42, 22 + i / 3 * 42),
                          image_at(read_png("sprite.png"), i % 3, i / 3));
    }
    assert_contains((const char *)read_file("t.html").data, "Yann Collet");
}

TEST(an_executable_is_made_of_the_player_that_is_named) {
    shell_ok(
        "LC_ALL=C sed 's/cartty-play 0/cartty-plaY 0/' $(command -v cartty-play) > player; cartty export %s --native moth --player player",
        MOTH);
    assert_contains(shell_ok("./moth --backend headless --ticks 1 && ./moth --version"), "plaY");
}

TEST(an_executables_fault_names_a_command_that_replays_it) {
    pack_tally("t.cart", "Tally");
    write_file("moves", "5 press x\n");
    shell_ok("cartty export game --native tally");
    const char *again =
        strstr(shell("./tally --backend headless --input moves").err, "again: ./tally --replay");
    ck_assert_ptr_nonnull(again);
    assert_contains(shell("%.*s --backend headless", (int)strcspn(again, "\n") - 7, again + 7).out,
                    "the fault came again");
}

TEST(a_page_is_the_same_each_time_and_adds_under_300_kib) {
    shell_ok("cartty export %s --web a.html && cartty export %s --web b.html && cmp a.html b.html",
             MOTH, MOTH);
    ck_assert_int_le(read_file("a.html").size, read_file(MOTH).size + 300 * KIB);
    shell_ok("iconv -f UTF-8 -t UTF-16 a.html > /dev/null");
}

TEST(a_title_is_never_markup) {
    pack_tally("t.cart", "</title><script>{{id}}&\"");
    shell_ok("cartty export t.cart --web t.html");
    assert_contains((const char *)read_file("t.html").data,
                    "<title>&#60;/title&#62;&#60;script&#62;{{id}}&#38;&#34;</title>");
}

static const struct {
    const char *args;
    int status;
    const char *message;
} REFUSALS[] = {
    {"t.cart", 2, "choose either"},
    {"t.cart --web out --native out", 2, "choose either"},
    {"t.cart --web", 2, "--web needs a value"},
    {"t.cart --wbe out", 2, "Did you mean --web?"},
    {"t.cart --web out --player t.cart", 2, "goes with --native"},
    {"t.cart --native t.cart", 2, "would replace the cart"},
    {"game --web game/main.c", 2, "one of a game's own files"},
    {"cut.cart --web out", 1, "cut.cart: "},
    {"t.cart --web none/out", 1, "none/out: cannot write"},
    {"t.cart --native out.EXE", 2, "for Windows, and --native makes a program for Linux only"},
    {"t.cart --native out.app/", 2, "--web out.html"},
    {"t.cart --native out.Html", 2, "for a browser"},
    {"t.cart --native out --player cut-player", 1, "not a Cartty player"},
    {"t.cart --native out --player /bin/sh", 1, "not a Cartty player"},
    {"t.cart --native out --player $(command -v cartty)", 1, "not a Cartty player"},
    {"t.cart --native out --player tally", 1, "has a cart inside already"},
};

TEST(what_cannot_be_exported_is_refused_and_nothing_is_lost) {
    pack_tally("t.cart", "Tally");
    const char *before = shell_ok(
        "head -c 500 t.cart > cut.cart; head -c 99999 $(command -v cartty-play) > cut-player; cartty export t.cart --native tally > /dev/null; cksum t.cart game/main.c");
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        Outcome outcome = shell("cartty export %s", REFUSALS[i].args);
        assert_contains(outcome.err, REFUSALS[i].message);
        ck_assert_int_eq(outcome.status, REFUSALS[i].status);
    }
    ck_assert_str_eq(shell_ok("[ ! -e out ] && cksum t.cart game/main.c"), before);
}
