// Saves on a real disk that is full, or read-only.
#include "tests/support/shell.h"

static const char *const TROUBLES[][2] = {
    {"cat /dev/zero > data/filling 2> /dev/null", "No space left on device. Free some space."},
    {"mount -o remount,ro data", "Read-only file system"},
};

TEST_ROWS(the_last_good_save_loads_and_the_player_is_told, COUNT_OF(TROUBLES)) {
    if (shell("mkdir data; unshare -rm mount -t tmpfs none data").status != 0) {
        test_skip("this user may not mount a tmpfs");
        return;
    }
    write_game(
        "void cart_tick(void) { int n = 0; ct_load(&n, 4); ct_log(\"%d\", n++); ct_save(&n, 4); }");
    write_file("steps",
               heap_format("play='cartty-play game.cart --backend headless --ticks 1" KEEPING "'\n"
                           "mount -t tmpfs -o size=64k none data; $play; %s\n"
                           "$play; echo status $?; $play; ls -A data/cartty/game\n",
                           TROUBLES[row][0]));
    Outcome run = shell("cartty pack game > /dev/null; unshare -rm sh steps");
    ck_assert_str_eq(run.out, "0\n1\nstatus 1\n1\ngame.save\n");
    assert_contains(run.err, "the game was not saved");
    assert_contains(run.err, TROUBLES[row][1]);
}
