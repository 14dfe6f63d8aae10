// A player that is killed while it keeps an earlier save, sets a file aside or claims a folder.
// Each kill comes up to four milliseconds after the first change to the folder.
#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/seat.h"

#define FOLDER "data/cartty/game"
#define GUEST_FOLDER FOLDER "/guests/ann"
#define HEADLESS " --backend headless" KEEPING
#define KIOSK " --kiosk --guest ann"

enum { ROUNDS = 40 };

// Two builds. A save comes of the seed and the mouse, so that none is like another.
static void pack(void) {
    for (int i = 0; i < 2; i++) {
        write_game(heap_format(
            "void cart_init(void) { ct_log(\"read %d\"); }\n"
            "void cart_tick(void) { int mark[] = {ct_random(), ct_mouse_x()};\n"
            "  if (ct_ticks() == 1) ct_save(mark, sizeof mark); ct_text(0, 0, 5, ct_ticks() > 1 ? \"on\" : \"\"); }",
            i));
        shell_ok("cartty pack game -o %d.cart", i);
    }
}

static int watch(const char *folder) {
    int watcher = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    ck_assert_int_ge(inotify_add_watch(watcher, folder, IN_CREATE | IN_MOVE | IN_MODIFY), 0);
    return watcher;
}

static pid_t start(const char *options, int round) {
    write_file("moves", heap_format("0 mouse %d 0\n", round + 1));
    const char *command =
        heap_format("exec %s/cartty-play %s" HEADLESS " --input moves --seed %d > log 2>&1",
                    plain_build(), options, round + 1);
    pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", command, NULL);
        _exit(127);
    }
    return child;
}

static void kill_after_a_change(pid_t child, int watcher) {
    ck_assert_int_eq(poll(&(struct pollfd){watcher, POLLIN, 0}, 1, 30000), 1);
    usleep((useconds_t)random_int(0, 4000) >> random_int(0, 6));
    kill(child, SIGKILL);
    ck_assert_int_eq(waitpid(child, NULL, 0), child);
    close(watcher);
}

static void assert_is_kept(const char *folder, Bytes file) {
    glob_t found;
    bool is_kept = false;
    ck_assert_int_eq(glob(heap_format("%s/*.s*e", folder), 0, NULL, &found), 0);
    for (char **path = found.gl_pathv; *path; path++) {
        is_kept |= bytes_equal(read_file(*path), file);
    }
    globfree(&found);
    ck_assert_msg(is_kept, "it is not among: %s", shell_ok("ls -A %s", folder));
}

// It must also clear what the killed one left half written.
static Bytes play_to_the_end(const char *options, const char *folder, int round) {
    shell_ok("%s/cartty-play %s" HEADLESS " --ticks 2 --seed %d && ! ls -A %s | grep tmp",
             plain_build(), options, 1000 + round, folder);
    return read_file(heap_format("%s/game.save", folder));
}

TEST(forty_kills_of_a_new_build_that_claims_the_files_lose_nothing) {
    pack();
    for (int round = 0; round < ROUNDS; round++) {
        shell_ok("cp 0.cart c.cart; ! test -e data || sed -i /build/d " FOLDER "/owners");
        Bytes save = play_to_the_end("c.cart" KIOSK, GUEST_FOLDER, round);
        shell_ok("cp 1.cart c.cart");
        int watcher = watch(round % 4 ? GUEST_FOLDER : FOLDER);
        kill_after_a_change(start("c.cart" KIOSK, round), watcher);
        assert_is_kept(GUEST_FOLDER, save);
    }
    shell_ok("! test -e " FOLDER "/games");
}

TEST(forty_kills_after_time_travel_lose_nothing) {
    pack();
    shell_ok("cartty-play 0.cart" HEADLESS " --ticks 0 --save-state early");
    for (int round = 0; round < ROUNDS; round++) {
        Bytes save = play_to_the_end("0.cart", FOLDER, round);
        int watcher = watch(FOLDER);
        kill_after_a_change(start("0.cart --load-state early", round), watcher);
        assert_is_kept(FOLDER, save);
    }
}

// The lock holds the player back between reading its save and writing one.
TEST(forty_kills_of_a_second_copy_lose_nothing) {
    pack();
    for (int round = 0; round < ROUNDS; round++) {
        Bytes of_other = play_to_the_end("0.cart", FOLDER, round);
        play_to_the_end("0.cart", FOLDER, ROUNDS + round);
        int lock = open(FOLDER, O_RDONLY | O_CLOEXEC);
        ck_assert_int_eq(flock(lock, LOCK_EX), 0);
        unlink("log");
        pid_t child = start("0.cart", round);
        shell_until("grep -q read log");
        write_bytes(FOLDER "/game.save", of_other);
        int watcher = watch(FOLDER);
        close(lock);
        kill_after_a_change(child, watcher);
        assert_is_kept(FOLDER, of_other);
    }
}

TEST(forty_kills_while_a_damaged_save_is_set_aside_lose_nothing) {
    pack();
    for (int round = 0; round < ROUNDS; round++) {
        Bytes save = play_to_the_end("0.cart" KIOSK, GUEST_FOLDER, round);
        write_bytes(heap_format(GUEST_FOLDER "/earlier-%d-0-0-copy.save", 100 * round + 100), save);
        Bytes damaged = bytes_slice(save, 0, save.size - 1);
        write_bytes(GUEST_FOLDER "/game.save", damaged);
        int watcher = watch(GUEST_FOLDER);
        kill_after_a_change(start("0.cart --ticks 1" KIOSK, round), watcher);
        assert_is_kept(GUEST_FOLDER, damaged);
        assert_is_kept(GUEST_FOLDER, save);
    }
}

TEST(forty_kills_while_a_cut_off_game_is_stored_lose_no_other) {
    pack();
    for (int round = 0; round < ROUNDS; round++) {
        shell_ok("rm -rf data");
        seat_start(heap_format("exec %s/cartty-play 0.cart --backend term --mute", plain_build()));
        seat_await("on");
        shell_until("test -e " FOLDER "/game.save");
        write_file(FOLDER "/resume.state", "of a second copy");
        int watcher = watch(FOLDER);
        kill(seat->pid, SIGHUP);
        kill_after_a_change(seat->pid, watcher);
        close(seat->master);
        close(seat->slave);
        assert_is_kept(FOLDER, BYTES_OF("of a second copy"));
    }
}
