// Real terminals: xterm and PuTTY's pterm on a display, and GNU screen and mosh in front of
// libvterm.
#include "tests/support/seat.h"
#include "tests/support/xserver.h"

#define PLAY "cartty-play game.cart --backend term --mute"

static const char STEERER[] =
    "static int ticks; void cart_tick(void) { if (ct_ticks() == 30) ct_log(\"ready\");\n"
    "  ct_clear(CT_RED); ct_text(0, 0, CT_WHITE, \"playing\");\n"
    "  ticks = ct_down(0, CT_RIGHT) && ct_down(0, CT_UP) && ct_down(0, CT_A) ? ticks + 1 : 0;\n"
    "  if (ticks == 120) ct_log(\"held, real %d\", ct_real_releases());\n"
    "  if (ct_pressed(0, CT_B)) ct_log(\"pressed B\");\n"
    "  if (ct_released(0, CT_RIGHT)) ct_log(\"released, with up %d\", ct_down(0, CT_UP)); }";

// With no window manager, the keys go to the window under the pointer.
static void open_terminal(const char *terminal, const char *command) {
    xserver_start();
    write_file("command", command);
    shell_ok("xdotool mousemove 50 50; %s sh command > /dev/null 2>&1 &", terminal);
}

static const char *const KEYBOARDS[][3] = {{"xterm -e", "us", "52"},
                                           {"xterm -e tmux -f /dev/null new", "de", "29"},
                                           {"xterm -e", "ru", "52"}};

TEST_ROWS(under_x_a_plain_terminal_has_real_releases_and_only_its_own_presses,
          COUNT_OF(KEYBOARDS)) {
    write_game(STEERER);
    shell_ok("cartty pack game");
    open_terminal(KEYBOARDS[row][0], PLAY " > log; touch ended");
    shell_until("grep -q ready log");
    shell_ok("setxkbmap %s; xdotool keydown Right sleep 0.3 keydown Up sleep 0.3 keydown %s",
             KEYBOARDS[row][1], KEYBOARDS[row][2]);
    shell_until("grep -q 'held, real 1' log");
    shell_ok("xdotool keyup Right");
    shell_until("grep -q 'released, with up 1' log");
    shell_ok(
        "xdotool keyup Up keyup %s mousemove 1200 700 keydown 53 sleep 0.3 keyup 53 mousemove 50 50; "
        "setxkbmap us; xdotool key ctrl+c",
        KEYBOARDS[row][2]);
    shell_until("test -e ended");
    assert_lacks((const char *)read_file("log").data, "pressed B");
}

#define WHITE_SHARE \
    "import -window root miff:- | convert - -crop 400x280+0+0 -fill black +opaque white -format '%%[fx:round(100*mean)]' info:"

TEST(a_white_xterm_shows_no_white_through_fades_and_scrolling_and_is_white_afterwards) {
    open_terminal(
        "xterm -bg white -geometry 90x28+0+0 -e",
        heap_format("cartty-play %s --backend term --mute --input %s; touch ended; read line",
                    build_path("carts/lamplighter.cart"),
                    source_path("carts/lamplighter/demo.input")));
    shell_until("test $(import -window root -format %%k info:) -gt 8");
    for (int shot = 0; shot < 40; shot++) {
        ck_assert_str_eq(shell_ok(WHITE_SHARE), "0");
    }
    shell_ok("xdotool key ctrl+c");
    shell_until("test -e ended && test $(" WHITE_SHARE ") -gt 95");
}

TEST(putty_gets_true_colour_though_it_calls_itself_xterm) {
    open_terminal("pterm -e", "cartty doctor > found; touch ended");
    shell_until("test -e ended");
    assert_contains((const char *)read_file("found").data, "terminal: xterm,");
    assert_contains((const char *)read_file("found").data, "colors: truecolor");
}

static const char *const RELAYS[] = {
    "mkdir -m 700 sockets; SCREENDIR=$PWD/sockets exec screen -c /dev/null sh command",
    "set -- $(MOSH_SERVER_NETWORK_TMOUT=30 mosh-server new -i 127.0.0.1 -c 256 -- sh command 2> /dev/null | grep CONNECT); "
    "MOSH_KEY=$4 exec mosh-client 127.0.0.1 $3"};

TEST_ROWS(screen_and_mosh_show_many_colours_and_nothing_of_the_game_afterwards, COUNT_OF(RELAYS)) {
    write_game(STEERER);
    shell_ok("cartty pack game");
    write_file("command", PLAY " > log; echo over; read line");
    seat_start(RELAYS[row]);
    seat_await("playing");
    ck_assert(PTY_UNTIL(seat, emulator_pixel(seat->terminal, 40, 20) == EMULATOR_INDEXED + 167));
    seat_type("\003", "over");
    assert_lacks(emulator_text(seat->terminal), "playing");
    ck_assert_uint_eq(emulator_pixel(seat->terminal, 40, 20), EMULATOR_DEFAULT);
    seat_end_with("\n");
}
