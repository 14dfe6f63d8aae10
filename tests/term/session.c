// The real player on a pseudo-terminal.
#include "tests/support/pty.h"

#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "tests/support/shell.h"

// Shows how often A was pressed, and keeps moving so that frames keep coming.
static const char COUNTER[] =
    "static int presses;\n"
    "void cart_tick(void) { presses += ct_pressed(0, CT_A); ct_clear(CT_BLUE);\n"
    "  for (int i = 0; i < 200; i++) ct_circle((i * 37 + ct_ticks() * 2) % 160, 40 + i % 56, 3, i + ct_ticks() / 8 & 15);\n"
    "  ct_text(0, 0, CT_WHITE, \"presses %d real %d\", presses, ct_real_releases());\n"
    "  if (ct_mouse_pressed(CT_MOUSE_LEFT)) ct_log(\"click %d,%d\", ct_mouse_x(), ct_mouse_y());\n"
    "  if (ct_ticks() == 20) ct_log(\"counting\");\n"
    "  if (ct_pressed(0, CT_B)) ct_panic(\"\\033[?1049h boom\"); }";

#define PLAY "cartty-play game.cart --backend term --mute"

static Pty *s;

#define await_text(text) \
    ck_assert_msg(pty_await(s, text), "no '%s' in: %.1200s", text, emulator_text(s->terminal))

static Emulator *prepare(void) {
    write_game(COUNTER);
    shell_ok("cartty pack game");
    return emulator_new((Point){80, 24});
}

static int unread_bytes(void) {
    int unread = -1;
    ioctl(s->slave, FIONREAD, &unread);
    return unread;
}

static void assert_restored(void) {
    struct termios modes = s->modes;
    tcgetattr(s->slave, &modes);
    ck_assert_mem_eq(&modes, &s->modes, sizeof modes);
    const Emulator *e = s->terminal;
    ck_assert(!e->is_alternate && e->shows_cursor && !e->reports_mouse && e->kitty_pushes == 0);
    for (uint32_t ink = 4; ink < 256; ink++) {
        ck_assert_uint_eq(e->palette[ink], EMULATOR_INDEXED + ink);
    }
    // What the shell would read next. An unfinished line shows only in raw mode.
    cfmakeraw(&modes);
    tcsetattr(s->slave, TCSANOW, &modes);
    int unread = unread_bytes();
    tcsetattr(s->slave, TCSANOW, &s->modes);
    ck_assert_int_eq(unread, 0);
}

static int await_exit(void) {
    ck_assert(PTY_UNTIL(s, pty_status(s) >= 0));
    return s->status;
}

static const struct {
    const char *keys;
    int signal;
    int status;
} WAYS_OUT[] = {{"\003", 0, 0},
                {"\033[27uq", 0, 0},
                {"\033[120u", 0, 1},
                {"", SIGINT, 0},
                {"", SIGTERM, 0},
                {"", SIGHUP, 0},
                {"", SIGSEGV, 128 + SIGSEGV},
                {"", SIGQUIT, 128 + SIGQUIT}};

TEST_ROWS(every_way_out_restores_the_terminal, COUNT_OF(WAYS_OUT)) {
    Emulator *terminal = prepare();
    terminal->has_kitty_keys = true;
    terminal->palette[3] = 0x123456; // As a shell's theme would.
    s = pty_start(terminal, "ulimit -c 0; ASAN_OPTIONS=handle_segv=0 exec " PLAY);
    await_text("presses 0 real 1");
    ck_assert(terminal->is_alternate && !terminal->shows_cursor && terminal->kitty_pushes == 1);
    if (strchr(WAYS_OUT[row].keys, 'q')) {
        pty_type(s, "\033[27u");
        await_text("Paused");
        pty_type(s, "\033[113;;113u");
    } else {
        pty_type(s, WAYS_OUT[row].keys);
    }
    kill(s->pid, WAYS_OUT[row].signal);
    ck_assert_int_eq(await_exit(), WAYS_OUT[row].status);
    assert_restored();
    ck_assert_uint_eq(terminal->palette[3], 0x123456);
    if (WAYS_OUT[row].status == 1) {
        assert_contains(emulator_text(terminal), "�[?1049h boom");
    }
}

TEST(ctrl_z_gives_the_terminal_back_and_fg_takes_it_again) {
    s = pty_start(prepare(), "set -m; " PLAY "; echo stopped $?; read line; fg");
    await_text("presses 0");
    pty_type(s, "\032");
    await_text("stopped 148");
    assert_restored();
    pty_type(s, "\n");
    await_text("presses 0");
    pty_type(s, "z");
    await_text("presses 1");
    pty_type(s, "\003");
    ck_assert_int_eq(await_exit(), 0);
    assert_restored();
}

TEST(a_game_that_is_stopped_in_the_background_can_be_killed) {
    s = pty_start(prepare(), "set -m; " PLAY
                             " --stats & wait; kill %1; until ! kill -0 $!; do sleep 0.1; done");
    ck_assert_int_eq(await_exit(), 0);
    assert_contains(buffer_string(&s->received), "ticks: 0");
    assert_restored();
}

TEST_ROWS(a_closed_connection_ends_the_game, 2) {
    s = pty_start(prepare(),
                  heap_format("%s exec " PLAY " --stats > stats", row ? "trap '' HUP;" : ""));
    await_text("presses 0");
    close(s->master);
    s->master = -1;
    ck_assert_int_eq(await_exit(), 0);
    ck_assert_int_gt(stat_of((const char *)read_file("stats").data, "ticks"), 0);
}

TEST(a_tiny_terminal_pauses_the_game_with_a_message) {
    s = pty_start(prepare(), "exec " PLAY);
    await_text("presses 0");
    pty_resize(s, (Point){16, 6});
    await_text("Enlarge");
    pty_type(s, "zz"); // Which the game must not get.
    pty_resize(s, (Point){1, 1});
    await_text("P\n");
    ck_assert(PTY_UNTIL(s, unread_bytes() == 0));
    pty_resize(s, (Point){80, 24});
    await_text("presses 0");
    pty_type(s, "\033[<0;41;13M\033[<0;41;13m\033[I z");
    await_text("presses 1");
    assert_lacks(buffer_string(&s->received), "click");
    pty_type(s, "\003");
    await_text("click 81,50"); // The log was held back.
}

TEST_ROWS(keys_typed_before_the_terminal_answers_are_kept, 2) {
    s = pty_start(prepare(), "exec " PLAY);
    s->is_silent = true;
    s->terminal->has_kitty_keys = true;
    ck_assert(PTY_UNTIL(s, strstr(buffer_string(&s->received), "\033[c")));
    pty_type(s, "z");
    await_text("presses 1 real 0");
    if (row) { // Answers that come late still count.
        s->is_silent = false;
        await_text("presses 1 real 1");
    }
    pty_type(s, "\003");
    ck_assert_int_eq(await_exit(), 0);
    assert_restored();
}

TEST_ROWS(a_terminal_that_reads_nothing_never_holds_up_the_ticks, 2) {
    Emulator *terminal = prepare();
    emulator_resize(terminal, (Point){320, 96});
    s = pty_start(terminal, heap_format("exec " PLAY " --ticks 90 --stats %s > stats",
                                        row ? "--encoder ncurses" : ""));
    shell_until("grep -q 'ticks: 90' stats");
    ck_assert_int_lt(stat_of((const char *)read_file("stats").data, "frames"), 45);
}

static const struct {
    const char *environment;
    const char *forbidden; // In all that is sent after the probe.
} POOR_TERMINALS[] = {
    {"TERM=tmux-256color", "\033_G"}, {"TERM=linux", "\033]"}, {"TERM=vt100 LANG=C", "\033[4"},
    {"TERM=no-such-terminal", "\a"},  {"LANG=C", "\xE2"},      {"TERM=xterm", "8;5;"},
};

TEST_ROWS(a_poor_terminal_plays_as_well_as_it_can, COUNT_OF(POOR_TERMINALS)) {
    s = pty_start(prepare(), heap_format("%s exec " PLAY, POOR_TERMINALS[row].environment));
    s->terminal->ignores_palette = s->is_silent = true;
    await_text("presses 0");
    pty_type(s, "z");
    await_text("presses 1");
    const char *frames = strstr(buffer_string(&s->received), "\033[2J");
    for (const char *found = frames; (found = strstr(found, POOR_TERMINALS[row].forbidden));
         found++) {
        ck_assert_msg(row == 2 && found[3 + strspn(found + 3, "0123456789;")] != 'm', "sent %.9s",
                      found + 1);
    }
}

TEST(a_terminal_that_is_not_ansi_goes_through_ncurses) {
    s = pty_start(prepare(), "TERM=vt52 LANG=C exec " PLAY " --ticks 10");
    ck_assert_int_eq(await_exit(), 0);
    assert_contains(buffer_string(&s->received), "\033Y");
    assert_lacks(buffer_string(&s->received), "\033[");
    s = pty_start(s->terminal, "TERM=dumb exec " PLAY);
    ck_assert_int_eq(await_exit(), 1);
    assert_contains(buffer_string(&s->received), "cannot move its cursor");
}

TEST(a_cart_that_is_touched_or_moved_over_plays_on) {
    s = pty_start(prepare(), "exec " PLAY);
    await_text("presses 0");
    shell_ok("touch game.cart; sleep 0.4; echo > other; mv other game.cart; sleep 0.4");
    pty_type(s, "z");
    await_text("presses 1");
    pty_type(s, "\003");
    ck_assert_int_eq(await_exit(), 0);
}

TEST(a_signal_that_was_ignored_leaves_the_game_on_the_screen) {
    s = pty_start(prepare(), "trap '' USR1; exec " PLAY);
    await_text("presses 0");
    kill(s->pid, SIGUSR1);
    pty_type(s, "z");
    await_text("presses 1");
    ck_assert(s->terminal->is_alternate);
}

TEST(over_ssh_the_terminal_is_chosen_even_with_a_display) {
    s = pty_start(prepare(), "SSH_TTY=x DISPLAY=:999 exec cartty run game.cart --ticks 5 --stats");
    await_text("backend: term");
}

TEST(doctor_shows_what_was_found_and_a_test_card) {
    Emulator *terminal = emulator_new((Point){100, 40});
    terminal->has_kitty_keys = true;
    s = pty_start(terminal, "exec cartty doctor");
    ck_assert_int_eq(await_exit(), 0);
    assert_restored();
    const char *const lines[] = {"display: none",   "sound: none", "xterm-256color, 100x40",
                                 "colors: palette", "keys: kitty", "--glyphs sextants"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        assert_contains(emulator_text(terminal), lines[i]);
    }
}

// ---- The promise that the player keeps off the heap

static const char *counted(const char *options) {
    const char *plain = plain_build();
    return heap_format(
        "env ALLOCATIONS_REPORT=report LD_PRELOAD=%s/tests/count_allocations.so %s/cartty-play "
        "game.cart --shot s.png --wav s.wav --record r --hash --stats %s > log",
        plain, plain, options);
}

static void assert_no_allocations(void) {
    const char *report = (const char *)read_file("report").data;
    ck_assert_int_eq(stat_of(report, "counted"), 1);
    ck_assert_int_gt(stat_of(report, "before"), 0);
    ck_assert_int_eq(stat_of(report, "after"), 0);
}

TEST(headless_allocates_nothing_after_the_first_frame) {
    write_game(
        "void cart_tick(void) { if (ct_ticks() == 1) ct_log(\"counting\"); ct_tone(0, 440, 440, 1, 1);\n"
        "  ct_text(0, 0, 5, \"%u\", ct_ticks()); ct_assert(ct_ticks() < 500); }");
    ck_assert_int_eq(shell("cartty pack game && %s", counted("--backend headless --fps 60")).status,
                     1);
    assert_no_allocations();
}

static const char *const COUNTED_OPTIONS[] = {"", "--encoder ncurses", "--glyphs kitty"};

TEST_ROWS(the_terminal_allocates_nothing_through_resize_and_suspend, COUNT_OF(COUNTED_OPTIONS)) {
    write_game(heap_format(
        "#define cart_tick play\n%s\n#undef cart_tick\n"
        "void cart_tick(void) { if (ct_ticks() == 1) ct_log(\"counting\"); play(); ct_save(&presses, ct_ticks() & 3); }",
        COUNTER));
    shell_ok("cartty pack game");
    s = pty_start(emulator_new((Point){80, 24}),
                  heap_format("set -m; %s; echo stopped $?; read line; fg",
                              counted(heap_format("--backend term %s", COUNTED_OPTIONS[row]))));
    const Point sizes[] = {{200, 55}, {10, 4}, {100, 30}};
    ck_assert(PTY_UNTIL(s, shell("grep -q counting log").status == 0));
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        size_t before = s->received.size;
        struct winsize window = {(uint16_t)sizes[i].y, (uint16_t)sizes[i].x,
                                 (uint16_t)(8 * sizes[i].x), (uint16_t)(16 * sizes[i].y)};
        emulator_resize(s->terminal, sizes[i]);
        ioctl(s->master, TIOCSWINSZ, &window);
        ck_assert(PTY_UNTIL(s, strstr(buffer_string(&s->received) + before, "\033[2J")));
    }
    pty_type(s, "\032");
    await_text("stopped 148");
    pty_type(s, "\n");
    ck_assert(PTY_UNTIL(s, s->terminal->reports_mouse));
    pty_type(s, "z\023\017\022\016\033"); // Saves a state, loads it, rewinds and steps.
    await_text("Restart");
    pty_type(s, "q");
    ck_assert_int_eq(await_exit(), 0);
    assert_no_allocations();
}
