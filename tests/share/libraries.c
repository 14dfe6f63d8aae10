// A system that lacks the libraries which the player loads.
#include "tests/support/seat.h"
#include "tests/support/tally.h"

// The loader gives up at the first file of the name, so an empty one stands for none.
static void export_for_system_without(const char *libraries) {
    pack_tally("t.cart", "Tally");
    shell_ok("cartty export t.cart --native tally && mkdir lib && cd lib && touch %s", libraries);
}

#define THERE "env LD_LIBRARY_PATH=lib DISPLAY=:none "

TEST(a_game_plays_in_the_terminal_without_any_of_them_and_names_each) {
    export_for_system_without(
        "libSDL2-2.0.so.0 libportaudio.so.2 libasound.so.2 libncursesw.so.6 libtinfo.so.6");
    seat_start("exec " THERE "./tally 2> errors");
    seat_await("No sound");
    seat_type(Z, "points 1.");
    seat_end();
    assert_contains(buffer_string(&seat->received), "\033[?1049l");
    const char *errors = (const char *)read_file("errors").data;
    assert_contains(errors, "apt install libsdl2-2.0-0");
    assert_contains(errors, "apt install libportaudio2");
    assert_contains(errors, "apt install libncursesw6");

    Outcome window = shell(THERE "./tally --backend window");
    ck_assert_int_eq(window.status, 1);
    assert_contains(window.err, "a window needs SDL2");
    const char *findings = shell_ok(THERE "cartty doctor");
    assert_contains(findings, "display: none; a window needs SDL2");
    assert_contains(findings, "sound: none; sound needs PortAudio");
}

TEST(terminfo_alone_serves_all_but_the_ncurses_encoder) {
    export_for_system_without("libncursesw.so.6");
    seat_start("exec " THERE "./tally --backend term --mute 2> errors");
    seat_await("points 0.");
    seat_end();
    ck_assert_uint_eq(read_file("errors").size, 0);
    seat_start("exec " THERE "./tally --backend term --mute --encoder ncurses 2> errors");
    ck_assert(PTY_UNTIL(seat, pty_status(seat) == 1));
    assert_contains((const char *)read_file("errors").data, "needs ncurses");
}
