// A result never replaces what went into the game, or a file of another kind.
#include "tests/support/studio.h"

#define RUN "cartty run g --backend headless --ticks 1"
#define PLAY "cartty-play g.cart --backend headless --ticks 1"

static void make_game(void) {
    write_file("g/assets/notes.txt", "notes");
    write_file("g/assets/beep.sfx", "wave = square\n");
    write_file("g/main.c", "void cart_tick(void) {}\n");
    // The logo gets a byte more, since a copy of a source counts as that source.
    shell_ok(RUN " --shot g/assets/title.png --wav g/assets/hum.wav --gif g.gif --record g.replay;"
                 "cp g/assets/title.png logo.png; echo >> logo.png; cp g.replay demo.replay");
    write_file("g/cart.ini",
               "[asset logo]\nfile = ../logo.png\n[asset demo]\nfile = ../demo.replay\n");
    shell_ok("cartty pack g");
}

// Each is followed by the file to write.
static const char *const WRITERS[] = {
    "cartty pack g -o",
    PLAY " --shot",
    PLAY " --gif",
    PLAY " --wav",
    PLAY " --record",
    PLAY " --save-state",
    PLAY " --trace",
    "cartty export g.cart --web",
    "cartty export g.cart --native",
    "cartty extract g.cart DAT_NOTES -o",
    "cartty listen g/assets/beep.sfx --wav",
    "cartty extract g.cart SND_BEEP -o",
    "cartty extract g.cart SPR_LOGO -o",
    "cartty-play . --backend headless --shot",
};
static const int KINDS[COUNT_OF(WRITERS)] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 3, 3, 1, 1};

TEST(each_result_replaces_its_own_kind_alone_and_keeps_its_mode) {
    make_game();
    for (size_t i = 0; i < COUNT_OF(WRITERS); i++) {
        shell_ok("%s out%zu && chmod 750 out%zu", WRITERS[i], i, i);
    }
    shell_ok("cp g/main.c out98; cp /bin/sh out99; mkdir before; cp out* before");
    for (size_t i = 0; i < COUNT_OF(WRITERS); i++) {
        Buffer others = {0};
        for (size_t j = 0; j < COUNT_OF(WRITERS); j++) {
            if (KINDS[j] != KINDS[i]) {
                buffer_format(&others, " out%zu", j);
            }
        }
        shell_ok("for f in out98 out99%s; do %s $f 2> errors; test $? = 2 &&"
                 " grep -q \"$f: this file is not\" errors && cmp $f before/$f || exit; done",
                 buffer_string(&others), WRITERS[i]);
    }
    for (size_t i = 0; i < COUNT_OF(WRITERS); i++) {
        ck_assert_str_eq(shell_ok("%s out%zu > /dev/null && stat -c %%a out%zu", WRITERS[i], i, i),
                         "750\n");
        shell_ok(": > empty; %s empty && test -s empty", WRITERS[i]);
    }
}

static const char *const SOURCES[][2] = {
    {RUN " --shot", "g/assets/title.png"},
    {RUN " --shot", "logo.png"},
    {RUN " --shot", "link.png"},
    {RUN " --record", "demo.replay"},
    {RUN " --wav", "g/assets/hum.wav"},
    {PLAY " --shot", "g/assets/title.png"},
    {PLAY " --shot", "logo.png"},
    {PLAY " --shot", "link.png"},
    {PLAY " --record", "demo.replay"},
    {"cartty run g.cart --backend headless --ticks 1 --shot", "logo.png"},
    {"cartty extract g.cart SPR_LOGO -o", "logo.png"},
    {"cartty listen g/assets/beep.sfx --wav", "g/assets/hum.wav"},
    {"cartty extract g.cart SPR_LOGO -o", "g/assets/title.png"},
};

TEST(no_result_replaces_a_file_that_went_into_the_game) {
    make_game();
    shell_ok("ln -s logo.png link.png");
    const char *list = "ls -li --full-time logo.png demo.replay g/assets";
    const char *before = shell_ok("%s", list);
    for (size_t i = 0; i < COUNT_OF(SOURCES); i++) {
        Outcome run = shell("%s %s", SOURCES[i][0], SOURCES[i][1]);
        ck_assert_int_ne(run.status, 0);
        assert_contains(run.err, "one of a game's own files");
    }
    shell("(" RUN " --watch --shot logo.png 2> watched & echo $! > pid)");
    shell_until("grep -q \"one of a game's own files\" watched && kill $(cat pid)");
    ck_assert_str_eq(shell_ok("%s", list), before);
    // What only lies in the game's folder did not go into it.
    shell_ok("cd g; for i in 1 2; do cartty pack . && cartty export . --web g.html &&"
             " cartty run . --backend headless --ticks 1 --shot shot.png || exit; done");
}

TEST(a_cart_knows_only_the_sources_that_lie_outside_its_assets_and_are_not_text) {
    write_picture("game/assets/inside.png", "r");
    write_file("art/notes.txt", "notes");
    const char *ini = "[asset notes]\nfile = ../art/notes.txt\n";
    ck_assert_ptr_null(packed(ini).sources.data);

    write_picture("art/tiles.png", "g");
    write_file(
        "game/assets/cave.tmx",
        "<map width='1' height='1' tilewidth='1' tileheight='1'><tileset firstgid='1' tilewidth='1' "
        "tileheight='1'><image source='../../art/tiles.png'/></tileset></map>");
    ck_assert_uint_eq(packed(ini).sources.size, sizeof(uint64_t));
    assert_contains(shell("cartty extract game.cart SPR_INSIDE -o art/tiles.png").err,
                    "one of a game's own files");
}

TEST(a_game_that_is_exported_into_its_assets_does_not_pack_itself) {
    write_file("g/main.c", "void cart_tick(void) {}\n");
    write_file("g/assets/help.html", "<!DOCTYPE html><p>Help");
    shell_ok("cp /bin/true g/assets/tool; cartty pack g -o before.cart");
    shell_ok(
        "cartty export before.cart --web g/assets/g.html && cartty export before.cart --native g/assets/g &&"
        " cartty pack g && cmp g.cart before.cart");
    assert_contains(shell_ok("cartty info g.cart"), "DAT_HELP");
    assert_contains(shell_ok("cartty info g.cart"), "DAT_TOOL");
}

TEST(a_new_that_fails_leaves_nothing) {
    write_file("clone/README", "mine");
    const char *const places[] = {"deep/down/g", "clone"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        Outcome run = shell("ulimit -f 2; cartty new %s --template platformer", places[i]);
        ck_assert_int_eq(run.status, 1);
        assert_contains(run.err, "cannot write");
    }
    ck_assert_str_eq(shell_ok("find . -mindepth 1 ! -name .out ! -name .err | sort | xargs"),
                     "./clone ./clone/README\n");
    shell_ok("cartty new clone --template platformer");
}

TEST(what_a_killed_command_left_is_cleared_but_not_what_a_live_one_writes) {
    make_game();
    write_file("out/mine.1f.2.tmp", "somebody's");
    shell_ok("for name in a b; do cartty-play g.cart --backend headless --wav /dev/null"
             " --gif out/$name.gif & echo $! > $name.pid; done");
    shell_until("test $(find out -name '.cartty-*' -size +0 | wc -l) = 2");
    shell_ok("kill -9 $(cat a.pid)");
    shell_until(PLAY " --shot out/c.png; test $(ls -A out | grep -c '^.cartty') = 1");
    shell_ok("kill $(cat b.pid)");
    shell_until("test \"$(ls -A out | xargs)\" = 'b.gif c.png mine.1f.2.tmp'");
}
