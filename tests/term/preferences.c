// The menu's page for the terminal, in the real player.
#include "tests/support/seat.h"

#define PLAY "cartty-play game.cart --backend term --mute"
#define HINT "Tap to step, and hold to go on. Other ways: Esc, Terminal."

static void pack(const char *ini) {
    write_file("game/cart.ini", ini);
    write_game(
        "static int ticks; void cart_tick(void) { ticks += ct_down(0, CT_RIGHT);\n"
        "  ct_clear(CT_RED); ct_point(1, 94, CT_WHITE);\n"
        "  ct_text(0, 0, CT_WHITE, \"%s\", !ticks ? \"still\" : ticks > 90 ? \"far\" : ct_down(0, CT_RIGHT) ? \"going\" : ticks <= 12 ? \"stepped\" : \"glided\"); }");
    shell_ok("cartty pack game");
}

static void open_page(const char *command) {
    seat_start(command);
    seat_await("still");
    seat_type(ESCAPE, "Paused");
    seat_type(UP UP ENTER, "> Glyphs");
}

static void start_plain(const char *options) {
    seat_start(heap_format("exec " PLAY " --keys plain %s", options));
    seat_await("still");
}

static bool corner_is_ascii(void) {
    return emulator_cell(seat->terminal, 0, 23).codepoint < 0x80;
}

TEST(glyphs_and_colours_change_behind_the_menu_and_are_remembered_for_that_terminal) {
    pack("");
    open_page("exec " PLAY);
    seat_await("< auto: quadrants >");
    ck_assert(!corner_is_ascii() && emulator_pixel(seat->terminal, 79, 47) == 0xD93A45);
    seat_type(RIGHT, "< ascii >");
    seat_type(DOWN LEFT LEFT, "< 256 >");
    ck_assert(PTY_UNTIL(seat, emulator_pixel(seat->terminal, 79, 47) == EMULATOR_INDEXED + 167));
    ck_assert(corner_is_ascii());
    seat_end();

    open_page("exec " PLAY " --glyphs half");
    seat_await("< half >");
    seat_type(DOWN LEFT, "< 16 >");
    seat_end();
    open_page("TERM=xterm exec " PLAY);
    seat_await("< auto: quadrants >");
    seat_end();
    open_page("exec " PLAY);
    seat_await("< ascii >");
    seat_await("< 16 >");
}

TEST(each_guest_has_their_own_steering) {
    pack("");
    open_page("CARTTY_GUEST=ann exec " PLAY " --kiosk");
    seat_type(UP LEFT, "< latch >");
    seat_end();
    for (int is_ann = 0; is_ann < 2; is_ann++) {
        setenv("CARTTY_GUEST", is_ann ? "ann" : "bob", 1);
        start_plain("--kiosk");
        seat_type("\033[C", is_ann ? "far" : "stepped");
        seat_end_with("\003");
    }
}

TEST(the_hint_comes_once_with_the_first_guessed_direction) {
    pack("");
    for (int run = 0; run < 2; run++) {
        start_plain("");
        assert_lacks(emulator_text(seat->terminal), HINT);
        seat_type("\033[C", "stepped");
        ck_assert_int_eq(strstr(emulator_text(seat->terminal), HINT) != NULL, run == 0);
        seat_end_with("\003");
    }
}

TEST(held_still_means_glide_and_a_damaged_file_means_no_preference) {
    pack("[input]\nkeys = held");
    open_page("exec " PLAY);
    seat_type(UP RIGHT, "< step >");
    seat_end();
    shell_ok("sed -i 's/ .*/ 99 -1 4 x/' data/cartty/.terminals/*");
    start_plain("");
    seat_type("\033[C", "glided");
}
