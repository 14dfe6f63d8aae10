// The real player, in terminals that are slow, odd, idle or cut off.
#include <poll.h>
#include <unistd.h>

#include "tests/support/cpu.h"
#include "tests/support/seat.h"

#define PLAY "cartty-play game.cart --backend term --mute"

static void pack(const char *ini, const char *code) {
    write_file("game/cart.ini", ini);
    write_game(code);
    shell_ok("cartty pack game");
}

TEST(two_turns_within_one_slow_tick_reach_the_cart_in_order) {
    pack(
        "[cart]\ntick_rate = 10",
        "static char seen[9], *end = seen; static int ticks;\n"
        "void cart_tick(void) { char *was = end;\n"
        "  for (CtEvent e; ct_next_event(&e);) if (e.kind == CT_EVENT_PRESS) *end++ = \"LRUD\"[e.code];\n"
        "  ticks += end != was; ct_text(0, 0, CT_WHITE, \"seen %s in %d.\", seen, ticks); }");
    seat_start("exec " PLAY);
    seat_await("seen  in 0.");
    seat_type(UP LEFT, "seen UL in 1.");
}

TEST_ROWS(a_still_or_paused_game_takes_almost_no_cpu, 2) {
    pack("", heap_format("void cart_tick(void) { ct_text(0, 0, CT_WHITE, \"at %%u\", %s); }",
                         row ? "ct_ticks()" : "0"));
    seat_start("exec " PLAY);
    seat_await("at ");
    seat_type(row ? ESCAPE : "", row ? "Paused" : "at 0");
    ck_assert_int_lt(cpu_percent(seat->pid), 5);
}

TEST(no_tick_runs_while_the_terminal_is_one_cell_and_all_is_drawn_again_after) {
    pack(
        "",
        "void cart_tick(void) { ct_write(\"\\n\", 1); ct_clear(CT_RED); ct_text(0, 0, 5, \"still\"); }");
    seat_start("exec " PLAY " > log");
    seat_await("still");
    pty_resize(seat, (Point){1, 1});
    seat_await("P");
    uint32_t ticks = read_file("log").size;
    usleep(500000);
    ck_assert_uint_eq(read_file("log").size, ticks);
    pty_resize(seat, (Point){80, 24});
    ck_assert(PTY_UNTIL(seat, strstr(emulator_text(seat->terminal), "still") &&
                                  emulator_pixel(seat->terminal, 79, 47) == 0xD93A45 &&
                                  read_file("log").size > ticks));
}

TEST(ctrl_z_also_puts_back_the_keyboard_mode_and_a_themes_colours) {
    pack("", "void cart_tick(void) { ct_clear(CT_RED); ct_text(0, 0, CT_WHITE, \"playing\"); }");
    seat_start("set -m; " PLAY "; echo stopped; read line; fg");
    Emulator *terminal = seat->terminal;
    terminal->palette[3] = 0x123456;
    uint32_t theme[256];
    memcpy(theme, terminal->palette, sizeof theme);
    seat_await("playing");
    ck_assert(terminal->kitty_pushes == 1 && memcmp(theme, terminal->palette, sizeof theme) != 0);
    seat_type("\033[122;5u", "stopped");
    ck_assert(terminal->kitty_pushes == 0 && terminal->shows_cursor);
    ck_assert_mem_eq(terminal->palette, theme, sizeof theme);
    seat_type("\n", "playing");
    ck_assert(terminal->kitty_pushes == 1 && emulator_pixel(terminal, 40, 40) == 0xD93A45);
}

// It saves in every tick, so the last save is still waiting for the disk when the line drops.
TEST_ROWS(a_closed_connection_keeps_the_very_last_save, 2) {
    pack(
        "",
        "static unsigned n; void cart_init(void) { ct_load(&n, 4); ct_log(\"save: %u\", n); }\n"
        "void cart_tick(void) { n++; ct_save(&n, 4); ct_text(0, 0, 5, n > 20 ? \"late\" : \"early\"); }");
    seat_start(heap_format("%s exec " PLAY " --stats > stats", row ? "trap '' HUP;" : ""));
    seat_await("late");
    close(seat->master);
    seat->master = -1;
    seat_end_with("");
    ck_assert_int_eq(
        stat_of(shell_ok("cartty-play game.cart --backend headless --ticks 0" KEEPING), "save"),
        stat_of((const char *)read_file("stats").data, "ticks"));
}

static const uint32_t NAMED_RGB[] = {
#define COLOUR(name, rgb) rgb,
#include "kernel/host/colours.def"
};

static bool shows_every_pair(void) {
    for (int i = 0; i < 256; i++) {
        if (emulator_pixel(seat->terminal, i % 16, i / 16 * 2) != NAMED_RGB[i % 16] ||
            emulator_pixel(seat->terminal, i % 16, i / 16 * 2 + 1) != NAMED_RGB[i / 16]) {
            return false;
        }
    }
    return true;
}

static const char *const PAINTERS[] = {"", "--colors truecolor", "--encoder ncurses"};

TEST_ROWS(all_256_pairs_of_colours_show_at_once, COUNT_OF(PAINTERS)) {
    pack("[screen]\nsize = 80x48",
         "void cart_tick(void) { for (int i = 0; i < 256; i++)\n"
         "  ct_point(i % 16, i / 16 * 2, i % 16), ct_point(i % 16, i / 16 * 2 + 1, i / 16); }");
    seat_start(heap_format("exec " PLAY " %s", PAINTERS[row]));
    ck_assert(PTY_UNTIL(seat, shows_every_pair()));
}

// Blocks, frames, arrows and accents are all of ambiguous width.
TEST_ROWS(a_terminal_whose_ambiguous_characters_are_wide_is_sent_none, 2) {
    pack(
        row ? "[screen]\nmode = cells" : "",
        "void cart_tick(void) { ct_circle(30, 14, 9, CT_RED); ct_box(0, 8, 9, 3, CT_BOX_DOUBLE, 5, 1);\n"
        "  ct_text(0, 0, CT_WHITE, \"shown é°·←█♥─\"); }");
    seat_start("exec " PLAY);
    seat->is_silent = true;
    ck_assert(PTY_UNTIL(seat, strstr(buffer_string(&seat->received), "\033[c")));
    seat_type("\033[1;3R\033[1;2R\033[1;2R\033[?62;c", "shown");
    seat_type("\033", "Paused");
    const char *since_clear = buffer_string(&seat->received);
    for (const char *at = since_clear; (at = strstr(at, "\033[2J")); at++) {
        since_clear = at;
    }
    assert_contains(since_clear, "Paused");
    for (const char *at = since_clear; *at; at++) {
        assert_quietly((uint8_t)*at < 0x80, "sent %.20s", at);
    }
}

// ---- A reader that takes 10 kB a second

enum { SLICES_PER_SECOND = 50, SLICE_BYTES = 10000 / SLICES_PER_SECOND };

// Slices follow the clock, so a reader that was held up catches up, as a real line would.
static void wait_for_a_slice(void) {
    static double due;
    double now = seconds_now();
    due = (due > 0 ? due : now) + 1.0 / SLICES_PER_SECOND;
    if (due > now) {
        usleep((useconds_t)((due - now) * 1e6));
    }
}

static void read_a_slice(void) {
    char bytes[SLICE_BYTES];
    if (poll(&(struct pollfd){seat->master, POLLIN, 0}, 1, 0) > 0) {
        ssize_t got = read(seat->master, bytes, sizeof bytes);
        emulator_feed(seat->terminal, bytes, got < 0 ? 0 : (size_t)got);
        pty_type(seat, buffer_string(&seat->terminal->replies));
        seat->terminal->replies = (Buffer){0};
    }
    wait_for_a_slice();
}

static void read_slowly(int seconds) {
    for (double end = seconds_now() + seconds; seconds_now() < end;) {
        read_a_slice();
    }
}

static int ticks_run(void) {
    return (int)read_file("log").size; // An empty line for each.
}

// A slice may end after a frame has scrolled the label away, and before it writes it again.
static int ticks_behind(void) {
    const char *shown = NULL;
    for (int slices = 0; !(shown = strstr(emulator_text(seat->terminal), "tick ")); slices++) {
        ck_assert_int_lt(slices, SLICES_PER_SECOND);
        read_a_slice();
    }
    return ticks_run() - (int)strtol(shown + strlen("tick "), NULL, 10);
}

TEST(a_slow_reader_of_a_scrolling_game_costs_frames_but_no_ticks_and_no_growing_lag) {
    pack(
        "",
        "void cart_tick(void) { ct_write(\"\\n\", 1);\n"
        "  for (int i = 0; i < 200; i++) ct_circle((i * 37 + ct_ticks()) % 160, 16 + i % 80, 3, i % 16);\n"
        "  ct_text(0, 0, CT_WHITE, \"tick %04u\", ct_ticks()); }");
    seat_start("exec " PLAY " --stats > log");
    seat_await("tick ");
    read_slowly(4);
    int first_tick = ticks_run();
    double began = seconds_now();
    for (int second = 0; second < 8; second++) {
        read_slowly(1);
        ck_assert_int_lt(ticks_behind(), 2 * 60);
    }
    ck_assert_double_eq_tol((ticks_run() - first_tick) / (seconds_now() - began), 60, 6);
    seat_end();
    const char *stats = (const char *)read_file("log").data;
    ck_assert_int_lt(stat_of(stats, "frames"), stat_of(stats, "ticks") / 4);
}
