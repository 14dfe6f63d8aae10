// The console's fonts, outlines and shadows, and changes of colour.
#include "kernel/base/utf8.h"
#include "kernel/draw/font.h"
#include "tests/support/fixture.h"
#include "tests/support/seat.h"

static Fixture *f;

static void begin(void) {
    f = fixture_new();
    fixture_load(f, EMPTY_MODULE);
    fixture_begin(f);
}

static void print(const char *text, int x, int y, int wrap) {
    CT(f, print, fixture_poke(f, text, strlen(text)), (double)strlen(text), x, y, 1, 0, wrap);
}

// The screen's top left corner, with '/' between its rows and '.' for colour 0.
static const char *corner(int width, int height) {
    Buffer text = {0};
    fixture_end(f, ALPHA_ONE);
    for (int i = 0; i < width * height; i++) {
        buffer_format(&text, "%s%c", i && i % width == 0 ? "/" : "",
                      ".123456789"[fixture_pixel(f, i % width, i / width)]);
    }
    fixture_begin(f);
    return buffer_string(&text);
}

static bool look_alike(const Font *font, uint32_t a, uint32_t b) {
    FontShape shapes[] = {font_shape(font, a), font_shape(font, b)};
    return !memcmp(&shapes[0], &shapes[1], sizeof *shapes);
}

static const char *const ALPHABETS[] = {
    " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~",
    "aàáâãäåæāăąAÀÁÂÃÄÅÆĀĂĄeèéêëēĕėęěEÈÉÊËĒĔĖĘĚcçćĉċčCÇĆĈĊČnñńņňŋNÑŃŅŇsśŝşšșßSŚŜŞŠzźżžZŹŻŽ¿¡",
    "oòóôõöøōŏőœOÒÓÔÕÖØŌŎŐŒuùúûüũūŭůűųUÙÚÛÜŨŪŬŮŰŲiìíîïĩīĭįıIÌÍÎÏĨĪĬĮİlĺļľŀłLĹĻĽĿŁdďđðtţťŧțgĝğġģ",
    "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩΆΈΉΊΌΎΏΪΫαβγδεζηθικλμνξοπρςστυφχψωάέήίόύώϊϋΐΰ",
    "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдеёжзийклмнопрстуфхцчшщъыьэюяЂЄІЇЈЉЊЋЎЏҐђєіїјљњћўџґ",
};

TEST_ROWS(each_letter_of_an_alphabet_has_a_shape_of_its_own, 2 * COUNT_OF(ALPHABETS)) {
    const Font *font = row % 2 ? &FONT_LARGE : &FONT_SMALL;
    for (Bytes rest = bytes_of_string(ALPHABETS[row / 2]); rest.size;) {
        uint32_t letter = utf8_take(&rest);
        for (Bytes others = rest; others.size;) {
            uint32_t other = utf8_take(&others);
            assert_quietly(!look_alike(font, letter, other), "U+%04X is U+%04X", letter, other);
        }
    }
}

TEST(no_small_character_of_ascii_touches_the_next) {
    begin();
    for (char text[] = "!"; *text <= '~'; ++*text) {
        print(text, -3, 0, 0);
        assert_quietly(!strchr(corner(1, 6), '1'), "%s takes the fourth column", text);
    }
}

TEST_ROWS(no_european_letter_is_missing_or_shown_bare, 2) {
    static const uint32_t RANGES[][2] = {
        {0xC0, 0x17F}, {0x218, 0x21B}, {0x38E, 0x3A1}, {0x3A3, 0x3CE}, {0x400, 0x45F}};
    const Font *font = row ? &FONT_LARGE : &FONT_SMALL;
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        for (uint32_t letter = RANGES[i][0]; letter <= RANGES[i][1]; letter++) {
            assert_quietly(!look_alike(font, letter, UNICODE_REPLACEMENT) &&
                               font_advance(font, letter) == font->width &&
                               !look_alike(font, letter, (uint32_t)font_look_alike(letter)),
                           "U+%04X", letter);
        }
    }
    ck_assert(look_alike(font, 0x202F, ' ') && look_alike(font, 0x5D0, UNICODE_REPLACEMENT));
}

TEST(an_accent_rises_above_a_capital_unless_the_screen_ends_there) {
    begin();
    print("Ü", 0, 1, 0);
    print("Ü", 4, 0, 0);
    ck_assert_str_eq(corner(7, 6), "1.1.1.1/....1.1/1.1.1.1/1.1.1.1/1.1.111/111....");
}

TEST(an_outline_and_a_shadow_lie_under_all_of_a_text_for_one_tick) {
    begin();
    CT(f, text_style, 2, 3);
    print("_\n'", 1, -4, 0);
    ck_assert_str_eq(corner(6, 7), "22222./211123/221223/.21233/.2223./..333./......");
    CT(f, text_style, COLOUR_NONE, 3);
    print("\v[4]'", 0, 0, 0);
    ck_assert_str_eq(corner(3, 3), ".4./.43/..3");
    print("'", 0, 0, 0);
    ck_assert_str_eq(corner(3, 3), ".1./.1./...");
}

TEST(a_change_of_colour_takes_no_room_and_carries_over_to_the_next_line) {
    begin();
    CT(f, remap, 5, 6);
    print("'\v[4]' '\v[]'\v[255]'\v[5]'", 0, 0, 16);
    ck_assert_str_eq(corner(14, 7) + 6 * 15, ".4...1.......6");
    static const char *const PLAIN[] = {"\v", "\v[", "\v[7", "\v[256]", "\v[x]", "\v[000001]"};
    for (size_t i = 0; i < COUNT_OF(PLAIN); i++) {
        Bytes text = bytes_of_string(PLAIN[i]);
        ck_assert_int_ge(font_take_line(&FONT_SMALL, &text, 0).width,
                         4 * ((int)strlen(PLAIN[i]) - 1));
    }
}

TEST_ROWS(a_terminal_shows_the_colours_of_its_characters_and_no_codes, 2) {
    write_game("void cart_tick(void) { ct_text_style(CT_BLUE, CT_GREEN);\n"
               "  ct_text(0, 0, CT_WHITE, \"a\" CT_INK(CT_RED) \"ñ\" CT_INK_END \"os.\"); }");
    write_file("game/cart.ini", row ? "[screen]\nmode = cells\n" : "");
    seat_start("exec cartty run game --backend term --mute --colors truecolor");
    seat_await("años.");
    ck_assert(strstr(buffer_string(&seat->received), "38;2;217;58;69"));
    seat_end();
}
