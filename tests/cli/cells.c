// Cells mode, from the files to the built-in font.
#include "tests/support/pty.h"
#include "tests/support/shell.h"

TEST(character_art_is_text_in_a_terminal_and_pixels_in_a_shot) {
    write_file("game/cart.ini", "[screen]\nmode = cells\n");
    write_file("game/assets/ship.sprite",
               "mode = cells\nothers = cyan\no = '@' yellow on navy bold\n. = none\n"
               ".<o=\n[frame]\n/ 日\n");
    write_game(
        "void cart_tick(void) { ct_box(0, 0, 14, 4, CT_BOX_DOUBLE, CT_RED, CT_BLACK); ct_text(1, 1, CT_WHITE, \"abcdefghijkl\");\n"
        "  ct_sprite(SPR_SHIP, 0, 1, 1, 0); ct_sprite(SPR_SHIP, 1, 8, 1, CT_FLIP_X);\n"
        "  ct_text(1, 2, CT_WHITE, \"%dx%d %dx%d\", ct_screen_width(), ct_screen_height(), ct_width(SPR_SHIP), ct_frames(SPR_SHIP)); }");
    Pty *s = pty_start(emulator_new((Point){80, 23}), "exec cartty run game --mute --shot s.png");
    ck_assert(pty_await(s, "╝"));
    assert_contains(emulator_text(s->terminal), "║a<@=efg日j\\l║");
    assert_contains(emulator_text(s->terminal), "║80x23 4x2");
    Seen pilot = emulator_cell(s->terminal, 3, 1);
    ck_assert(pilot.bold && pilot.fg == 0xFAD94F && pilot.bg == 0x1F2A52 &&
              emulator_cell(s->terminal, 2, 1).fg == 0x5FD6E0);
    pty_type(s, "\003");
    ck_assert(PTY_UNTIL(s, pty_status(s) == 0));

    Image shot = read_png("s.png");
    ck_assert(shot.width == 80 * 8 && shot.height == 23 * 16 && image_at(shot, 24, 31) == 0x1F2A52);
    for (int x = 4; x < 13 * 8 + 3; x++) { // The double line has no gaps.
        ck_assert(image_at(shot, x, 6) == 0xD93A45 && image_at(shot, x, 7) == 0x0D0B14);
    }
}

TEST(a_legend_can_name_a_space_or_a_semicolon_and_stand_in_for_either) {
    write_file("game/cart.ini", "[screen]\nmode = cells\n");
    write_file("game/assets/card.sprite",
               "mode = cells\n' ' = on navy ; All of it.\n';' = red\n. = none\na ;.\n日\n");
    write_file("game/assets/gap.sprite",
               "mode = cells\n_ = ' ' on red\n, = ';' ; Or it would start a comment.\n_ ,\n");
    write_game("void cart_tick(void) { ct_text(0, 0, CT_WHITE, \"12345\\n12345\\n12345 end\");\n"
               "  ct_sprite(SPR_CARD, 0, 0, 0, 0); ct_sprite(SPR_GAP, 0, 1, 2, 0); }");
    Pty *s = pty_start(emulator_new((Point){80, 23}), "exec cartty run game --mute");
    ck_assert(pty_await(s, "end"));
    assert_contains(emulator_text(s->terminal), "a ;45");
    assert_contains(emulator_text(s->terminal), "日  5");
    assert_contains(emulator_text(s->terminal), "1 3;5 end");
    ck_assert_uint_eq(emulator_cell(s->terminal, 1, 0).bg, 0x1F2A52);
    ck_assert_uint_eq(emulator_cell(s->terminal, 2, 0).fg, 0xD93A45);
    ck_assert_uint_eq(emulator_cell(s->terminal, 3, 1).bg, 0x1F2A52);
    ck_assert_uint_eq(emulator_cell(s->terminal, 1, 2).bg, 0xD93A45);

    write_file("game/assets/gap.sprite", "' ' = red\n11\n");
    assert_contains(shell("cartty pack game").err, "gap.sprite:1: error: spaces divide frames");
}
