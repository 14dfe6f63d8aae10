// A game's own fonts, from their files to the screen.
#include "gfx/cells/lift.h"
#include "tests/support/block.h"
#include "tests/support/fixture.h"
#include "tests/support/studio.h"

// Each glyph is "CODE ADVANCE|BOX|ROWS".
static void write_font(const char *charset, const char *const *glyphs, int count) {
    Buffer text = {0};
    buffer_format(
        &text,
        "STARTFONT 2.1\nFONT f\nSIZE 3 75 75\nFONTBOUNDINGBOX 9 3 0 -1\nSTARTPROPERTIES 4\n"
        "FONT_ASCENT 2\nFONT_DESCENT 1\n%s\nENDPROPERTIES\nCHARS %d\n",
        charset, count);
    for (int i = 0; i < count; i++) {
        char *rest = heap_format("%s", glyphs[i]);
        const char *code = strsep(&rest, " ");
        const char *advance = strsep(&rest, "|");
        const char *box = strsep(&rest, "|");
        buffer_format(
            &text,
            "STARTCHAR c%d\nENCODING %s\nSWIDTH 500 0\nDWIDTH %s 0\nBBX %s\nBITMAP\n%s\nENDCHAR\n",
            i, code, advance, box, rest);
    }
    write_file("game/assets/f.bdf", heap_format("%sENDFONT\n", buffer_string(&text)));
}

static void write_usual_font(void) {
    static const char *const GLYPHS[] = {
        "32 2|0 0 0 0|",     "63 1|1 1 0 1|80",    "105 2|1 2 0 0|80\n80",  "106 1|2 1 -1 -1|C0",
        "769 0|1 1 -1 1|80", "57344 1|1 1 0 0|80", "128512 10|9 1 0 0|AA80"};
    write_font("CHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"", GLYPHS, COUNT_OF(GLYPHS));
}

static const char *corner_of_shot(Point size) {
    Raster shot = read_raster("s.png");
    Raster corner = raster_new(size);
    for (int i = 0; i < size.x * size.y; i++) {
        corner.pixels[i] =
            *raster_at(shot, i % size.x, i / size.x) == *raster_at(shot, 15, 15) ? 0 : 0xFFFFFFFF;
    }
    return letters_of(corner);
}

TEST(a_proportional_font_is_drawn_and_measured) {
    write_usual_font();
    write_game(
        "void cart_tick(void) { ct_font(FNT_F); ct_text(0, 0, CT_WHITE, \"\\u00ed j\\U0001F600\\nxi\\u0301\");\n"
        "  CtSize size; ct_measure(\"ii ii\", 5, 6, &size);\n"
        "  ct_log(\"%d %d %d %d\", ct_width(FNT_F), ct_height(FNT_F), size.w, size.h); }");
    ck_assert_str_eq(run_game("--ticks 1 --shot s.png").out, "2 3 4 6\n");
    ck_assert_str_eq(corner_of_shot((Point){15, 5}), "w............../"
                                                     "w....w.w.w.w.w./"
                                                     "...ww........../"
                                                     "www............/"
                                                     ".w.............");
}

static Fixture *with_packed_font(uint32_t *id) {
    write_usual_font();
    Cart cart = packed("");
    Fixture *f = fixture_new();
    *id = fixture_asset(f, ASSET_FONT, "FNT_F", asset_named(&cart, "FNT_F").bytes);
    return f;
}

TEST(a_small_terminal_shows_its_text_as_characters_but_not_its_icons) {
    uint32_t font = 0;
    Fixture *f = with_packed_font(&font);
    fixture_load(f, EMPTY_MODULE);
    fixture_begin(f);
    CT(f, font, font);
    CT(f, print, fixture_poke(f, "jjj", 3), 3, 160, 0, 7, CT_ALIGN_RIGHT, 0);
    CT(f, print, fixture_poke(f, "\ue000", 3), 3, 0, 40, 7, CT_ALIGN_LEFT, 0);
    fixture_end(f, ALPHA_ONE);
    Lifter lifter;
    Grid grid;
    grid_init(&grid, block_arena());
    grid.columns = 80;
    grid.rows = 24;
    grid.glyphs = GLYPHS_QUADRANTS;
    Fit fit = fit_choose((Point){160, 96}, (Point){80, 24}, GLYPHS_QUADRANTS);
    grid_begin(&grid, f->console.list.palette, fit.cells);
    lift_init(&lifter, block_arena());
    lift_draw(&lifter, &fit, &f->renderer, &f->console.list, ALPHA_ONE, &grid);
    ck_assert(grid_at(&grid, 77, 0)->glyph == 'j' && grid_at(&grid, 79, 0)->glyph == 'j' &&
              grid_at(&grid, 76, 0)->glyph != 'j');
    ck_assert(lifter.count == 3 && fixture_pixel(f, 0, 41) == 7);
}

TEST(a_font_that_points_outside_itself_is_refused) {
    uint32_t font = 0;
    Fixture *f = with_packed_font(&font);
    Buffer *bytes = &f->assets.list.items->bytes;
    Error err;
    for (bytes->size--; bytes->size > 0; bytes->size--) {
        ck_assert(!fixture_try_load(f, EMPTY_MODULE, &err) && err.code == ERR_CART_DAMAGED);
    }
}

static const struct {
    const char *registry;
    const char *encoding;
    const char *code;
    uint32_t codepoint;
} ENCODINGS[] = {{"ISO8859", "1", "233", 0xE9},
                 {"ISO8859", "5", "182", 0x416},
                 {"KOI8", "R", "246", 0x416},
                 {"microsoft", "cp1251", "198", 0x416},
                 {"JISX0208.1983", "0", "9250", 0x3042},
                 {"JISX0201.1976", "0", "177", 0xFF71},
                 {"Big5.ETen", "0", "42048", 0x4E00},
                 {"GBK", "0", "33088", 0x4E02},
                 {"TIS620.2533", "1", "161", 0xE01},
                 {"IBM", "437", "219", 0x2588},
                 {"FontSpecific", "0", "200", 200}};

TEST_ROWS(old_encodings_become_unicode, COUNT_OF(ENCODINGS)) {
    write_font(heap_format("CHARSET_REGISTRY \"%s\"\nCHARSET_ENCODING \"%s\"",
                           ENCODINGS[row].registry, ENCODINGS[row].encoding),
               (const char *[]){heap_format("%s 1|1 1 0 0|80", ENCODINGS[row].code)}, 1);
    Cart cart = packed("");
    ck_assert_uint_eq(glyph_at(asset_named(&cart, "FNT_F").bytes, 0).codepoint,
                      ENCODINGS[row].codepoint);
}

// Each is a script for sed.
static const char *const DIALECTS[] = {
    "/^BBX/a ATTRIBUTES 0000",
    "s/^STARTCHAR c0/STARTCHAR  /; s/^FONT f/FONT/",
    "s/ /\\t/g",
    "/^SIZE/i CONTENTVERSION 3\\nMETRICSSET 2",
    "/^BBX/i SWIDTH1 0 1000\\nDWIDTH1 0 3\\nVVECTOR 1 2",
    "/^DWIDTH 2 /d; /^FONTBOUNDINGBOX/a SWIDTH 500 0\\nDWIDTH 2 0",
};

TEST_ROWS(all_that_bdf_allows_gives_the_same_font, COUNT_OF(DIALECTS)) {
    write_usual_font();
    packed("");
    shell_ok("mv game.cart plain.cart; sed -i '%s' game/assets/f.bdf", DIALECTS[row]);
    shell_ok("cartty pack game && cmp game.cart plain.cart");
}

TEST(a_notice_in_any_encoding_is_no_obstacle) {
    write_font("COPYRIGHT \"\x81\x40\x8D\x90\"\nA 1", (const char *[]){"65 1|1 1 0 0|80"}, 1);
    packed("");
}

static const char *shape_in(const Cart *cart, uint32_t codepoint, int scale) {
    Font font = font_in(cart, asset_named(cart, "FNT_F").id);
    Letter letter = font_letter(&font, codepoint);
    Point size = box_size(letter.box);
    Buffer text = {0};
    buffer_format(&text, "%d:", letter.advance * scale);
    for (int i = 0; i < size.x * size.y * scale * scale; i++) {
        Point at = {i % (size.x * scale) / scale, i / (size.x * scale) / scale};
        buffer_format(
            &text, "%c",
            letter.bits[at.y * glyph_row_bytes(size.x) + at.x / 8] << at.x % 8 & 0x80 ? '#' : '.');
    }
    return buffer_string(&text);
}

// From Debian's packages, with the sizes that their makers give.
static const struct {
    const char *path;
    int size;
    uint32_t codepoint;
} PIXEL_FONTS[] = {{"/usr/share/fonts/truetype/proggy/ProggyTiny.ttf", 16, 'g'},
                   {"/usr/share/fonts/truetype/misaki/misaki_gothic.ttf", 8, 0x65E5}};

TEST_ROWS(a_pixel_ttf_comes_out_at_the_size_it_was_drawn_for, COUNT_OF(PIXEL_FONTS)) {
    if (shell("mkdir -p game/assets; cp %s game/assets/f.ttf", PIXEL_FONTS[row].path).status) {
        test_skip("the font is not installed");
        return;
    }
    ck_assert_str_eq(try_packing("").err, "");
    Cart own = packed("");
    Cart doubled = packed(heap_format("[asset f]\nsize = %d", 2 * PIXEL_FONTS[row].size));
    assert_contains(shape_in(&own, PIXEL_FONTS[row].codepoint, 1), "###");
    ck_assert_str_eq(shape_in(&own, PIXEL_FONTS[row].codepoint, 2),
                     shape_in(&doubled, PIXEL_FONTS[row].codepoint, 1));
}

TEST(a_font_that_cannot_be_packed_names_the_cause) {
    write_usual_font();
    assert_refused("[asset f]\nsize = 9", "no bitmaps of that size");
    write_font("A 1\nB 2", (const char *[]){"65 300|1 1 0 0|80"}, 1);
    assert_refused("", "glyphs of 255 pixels a side");
    write_file("game/assets/f.bdf", "STARTFONT 2.1\n");
    assert_refused("", "f.bdf: error: cannot read this as a font");
}

#define SHEET "[asset f]\nkind = font\nframe = 3x2\n"

TEST_ROWS(a_sheet_is_a_font_whatever_its_background, 2) {
    write_picture("game/assets/f.png",
                  row ? "kkkkwkwwwkkk/kkkkwkwkkkww" : "....w.www.../....w.w...ww");
    Cart cart = packed(SHEET);
    ck_assert_str_eq(shape_in(&cart, '!', 1), "3:##");
    ck_assert_str_eq(shape_in(&cart, ' ', 1), "3:");
    cart = packed(SHEET "characters = \" \"Ñ;\" ; the last is a semicolon\ngap = 1\n");
    ck_assert_str_eq(shape_in(&cart, '"', 1), "2:##");
    ck_assert_str_eq(shape_in(&cart, 0xD1, 1), "4:####..");
    ck_assert_str_eq(shape_in(&cart, ';', 1), "3:##");
    cart = packed(SHEET "characters = xxA\n");
    ck_assert_str_eq(shape_in(&cart, 'a', 1), "3:####..");
}

TEST(a_sheet_that_does_not_suit_its_settings_is_refused) {
    write_picture("game/assets/f.png", "r.....g../.........");
    assert_contains(try_packing(SHEET).err, "a font has one colour");
    assert_refused(SHEET "characters = abcde\n", "has 3 frames, which leaves none for 'de'");
    assert_refused("[asset f]\nkind = font\n", "`frame = 6x8`");
    assert_refused("[asset f]\ngap = 1\n", "Add `kind = font`");
}
