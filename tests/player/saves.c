// ct_save and ct_load, on the disk and by field.
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/inotify.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/shell.h"
#include "tools/pack/image.h"

#define FOLDER "data/cartty/game"
#define PLAY "cartty-play game.cart --backend headless" KEEPING

// Checks the largest save there can be, says which it is, and saves another in each tick.
static void pack_large_save(void) {
    write_game(
        "static unsigned w[16384];\n"
        "void cart_init(void) { unsigned n = ct_load(w, sizeof w); ct_assert(n == sizeof w || n == 0);\n"
        "  for (int i = 0; i < 16384; i++) ct_assert(w[i] == w[0] * (i + 1));\n"
        "  ct_log(\"save: %u\", w[0]); }\n"
        "void cart_tick(void) { for (int i = 0; i < 16384; i++) w[i] += i + 1; ct_assert(ct_save(w, sizeof w)); }");
    shell_ok("cartty pack game");
}

static long long saved(void) {
    return stat_of(shell_ok(PLAY " --ticks 0"), "save");
}

TEST(a_save_outlasts_the_run_and_a_new_build_and_has_a_limit) {
    write_game(
        "static char big[65537]; void cart_tick(void) { char s[4] = \"---\";\n"
        "  ct_log(\"%u %s %d\", ct_load(s, 2), s, ct_save(big, sizeof big)); ct_save(\"abcdef\", 6); }");
    ck_assert_str_eq(run_game("--ticks 2" KEEPING).out, "0 --- 0\n2 ab- 0\n");
    write_file("game/assets/new.bin", "another build");
    ck_assert_str_eq(run_game("--ticks 1" KEEPING).out, "2 ab- 0\n");
    ck_assert_str_eq(shell_ok("ls -A " FOLDER), "game.save\n");
    shell_ok(
        "cartty pack game; XDG_DATA_HOME=relative cartty-play game.cart --kiosk --backend headless --ticks 1;"
        "test -s .local/share/cartty/game/guests/guest/game.save");
}

TEST(a_save_from_a_stop_hook_or_from_just_before_a_fault_reaches_the_disk) {
    write_game("#include <cartty/systems.h>\n"
               "static void stop(void) { ct_save(\"stopped\", 7); } CT_MODULE(m, .stop = stop);\n"
               "void cart_tick(void) { char s[9] = {0}; ct_load(s, 8); ct_log(\"%s\", s);\n"
               "  if (*s == 's') { ct_save(\"looped\", 6); for (;;) ct_random(); } }");
    ck_assert_str_eq(run_game("--ticks 1" KEEPING).out, "\n");
    ck_assert_str_eq(run_game("--ticks 1" KEEPING).out, "stopped\n");
    ck_assert_str_eq(run_game("--ticks 1" KEEPING).out, "looped\n");
}

TEST(loading_an_old_state_does_not_take_the_save_back) {
    pack_large_save();
    shell_ok(PLAY " --ticks 2 --save-state s; " PLAY " --ticks 5; " PLAY
                  " --load-state s --ticks 0");
    ck_assert_int_eq(saved(), 7);
}

// Each kill comes up to two milliseconds after a write has begun. The next run checks the save.
TEST(two_hundred_kills_during_saving_leave_a_good_save) {
    pack_large_save();
    shell_ok(PLAY " --ticks 1");
    const char *player = heap_format("%s/cartty-play", plain_build());
    int watcher = inotify_init1(IN_NONBLOCK);
    ck_assert_int_ge(inotify_add_watch(watcher, FOLDER, IN_CREATE), 0);
    for (int round = 0; round < 200; round++) {
        pid_t child = fork();
        if (child == 0) {
            dup2(open("log", O_WRONLY | O_CREAT | O_APPEND, 0666), STDOUT_FILENO);
            execl(player, player, "game.cart", "--backend", "headless", "--data", "data/cartty",
                  NULL);
            _exit(127);
        }
        ck_assert_int_eq(poll(&(struct pollfd){watcher, POLLIN, 0}, 1, 30000), 1);
        usleep((useconds_t)random_int(0, 2000) >> random_int(0, 6));
        int status = 0;
        kill(child, SIGKILL);
        ck_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
        for (char events[4096]; read(watcher, events, sizeof events) > 0;) {
        }
    }
    shell_ok("test $(wc -l < log) = 200 && ! grep -x 'save: 0' log && sort -c -n -k2 log");
    ck_assert_int_ge(saved(), 1);
    ck_assert_str_eq(shell_ok("ls -A " FOLDER), "game.save\n");
}

TEST(when_a_write_fails_the_player_is_told_and_the_last_save_stays) {
    pack_large_save();
    shell_ok(PLAY " --ticks 3");
    Outcome run = shell("ulimit -f 20; " PLAY " --ticks 3");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "the game was not saved");
    assert_contains(run.err, FOLDER "/game.save: cannot write");
    ck_assert_str_eq(shell_ok("ls -A " FOLDER), "game.save\n");
    ck_assert_int_eq(saved(), 3);
    assert_contains(
        shell(
            "env -u HOME -u XDG_DATA_HOME cartty-play game.cart --kiosk --backend headless --ticks 1")
            .err,
        "Set HOME");
}

TEST(a_save_that_failed_is_written_once_the_disk_allows) {
    write_game("void cart_tick(void) { ct_save(\"x\", 1); }");
    shell_ok("cartty pack game; touch data; (timeout 60 " PLAY " 2> errors & echo $! > pid)");
    shell_until("grep -q 'not saved' errors");
    shell_until("rm -f data; test -s " FOLDER "/game.save");
    shell_ok("kill $(cat pid)");
}

TEST(two_players_at_once_corrupt_nothing) {
    pack_large_save();
    Outcome run = shell("play() { for i in $(seq 15); do " PLAY
                        " --ticks 2 || echo failed; done; }; play & play; wait");
    write_file("errors", run.err);
    shell_ok("! grep -v 'another copy of this game has saved too' errors");
    assert_lacks(run.out, "failed");
    ck_assert_int_ge(saved(), 4);
}

TEST(no_id_can_name_a_path_outside_the_data_folder) {
    write_file("game/cart.ini", "[cart]\nid = QQ\n");
    write_game("void cart_tick(void) { ct_save(\"x\", 1); }");
    shell_ok("cartty pack game -o good.cart");
    const char *const ids[] = {"..", "/x", "x/", ".x", "x\0"};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        Bytes cart = read_file("good.cart");
        Cart opened;
        ck_assert(cart_open(&opened, cart, &(Error){0}));
        memcpy((uint8_t *)opened.id.data, ids[i], 2);
        image_seal((uint8_t *)cart.data, cart.size);
        write_bytes("game.cart", cart);
        ck_assert_int_eq(shell(PLAY " --ticks 1").status, 1);
        shell_ok("! test -e data");
    }
}

static const char *run_version(const char *declarations, const char *tick) {
    write_game(heap_format("#include <cartty/save.h>\n%s\nvoid cart_tick(void) { %s }",
                           declarations, tick));
    Outcome run = run_game("--ticks 1" KEEPING);
    ck_assert_str_eq(run.err, "");
    return run.out;
}

TEST(last_months_save_loads_after_fields_are_added_removed_renamed_retyped_and_resized) {
    ck_assert_str_eq(
        run_version(
            "CT_SAVED(Game, (int, hiscore), (float, gone), (int, coins), (float, speed), (short, few, 2),\n"
            "  (int, many, 4), (char, name, 8), (int, music), (CtVec, at), (int, word), (uint64_t, big), (int, debt));\n"
            "CT_SAVED(Settings, (bool, hard));",
            "Game g = {70000, 1, 300, 2.6f, {-1, 2}, {1, 2, 3, 4}, \"Zoë\", 5, {3, 4}, 8, -1ull, -9}; Settings s = {true};\n"
            "ct_log(\"%d\", ct_load_fields(Game, &g)); ct_save_fields(Settings, &s); ct_save_fields(Game, &g);"),
        "0\n");
    const char *newer =
        "CT_SAVED(Game, (CtVec, at), (int, lives), (double, best), (uint8_t, coins), (int, speed), (int, few, 3),\n"
        "  (int, many, 2), (char, name, 4), (char, word, 3), (int64_t, big), (unsigned, debt));\n"
        "CT_SAVED(Settings, (bool, hard), (bool, music));";
    const char *tick =
        "Game g = {.lives = 3, .few = {7, 7, 7}, .word = \"ok\", .debt = 1}; Settings s = {0};\n"
        "ct_load_fields(Settings, &s, CT_WAS(music, \"Game.music\"));\n"
        "ct_load_fields(Game, &g, CT_WAS(best, \"top\"), CT_WAS(best, \"hiscore\"));\n"
        "ct_log(\"%g,%g %d %g %d %d %d,%d,%d %d,%d %s %s %llx %u %d%d\", g.at.x, g.at.y, g.lives, g.best, g.coins, g.speed,\n"
        "  g.few[0], g.few[1], g.few[2], g.many[0], g.many[1], g.name, g.word, g.big, g.debt, s.hard, s.music);\n"
        "ct_save_fields(Settings, &s); ct_save_fields(Game, &g);";
    for (int run = 0; run < 2; run++) {
        ck_assert_str_eq(run_version(newer, tick),
                         "3,4 3 70000 255 3 -1,2,7 1,2 Zo ok 7fffffffffffffff 0 11\n");
    }
}

TEST(fields_survive_any_bytes_in_the_save_and_refuse_to_outgrow_it) {
    ck_assert_str_eq(
        run_version(
            "CT_SAVED(Small, (int, a), (char, s, 5), (float, f)); CT_SAVED(Big, (char, a, 40000)); CT_SAVED(Huge, (char, a, 40000));",
            "static Big big; static Huge huge; Small v = {1, \"x\", 2}; char raw[99];\n"
            "for (int i = 0; i < 1000; i++) { ct_save(raw, 0); ct_save_fields(Small, &v); int n = ct_load(raw, 99);\n"
            "  raw[ct_random() % n] = ct_random() % 9; ct_save(raw, n - i % 3); Small w; ct_load_fields(Small, &w); ct_save_fields(Small, &v);\n"
            "  w.a = 0; ct_assert(ct_load_fields(Small, &w) && w.a == 1); }\n"
            "ct_log(\"%d\", ct_save_fields(Big, &big) && ct_save_fields(Big, &big));\n"
            "ct_log(\"%d %d\", ct_save_fields(Huge, &huge), ct_load_fields(Big, &big));"),
        "1\n0 1\n");
}
