// The text formats, sheets and palettes.
#include "tests/support/studio.h"

TEST(a_sheet_is_cut_with_a_margin_and_spacing_and_gets_animations) {
    write_picture("game/assets/s.png", "kkkkkkk/krgkbwk/kkkkkkk/kcmkyyk/kkkkkkk");
    const char *ini = "[asset s]\nframe = 2x1\nmargin = 1\nspacing = 1\nanimation = 3-2\n"
                      "[asset s]\nanimation run = 0 50ms 1-2 80ms once";
    ck_assert_str_eq(try_packing(ini).err, "");
    Cart cart = packed(ini);
    assert_looks("SPR_S", "rgbwcmyy");
    ck_assert_str_eq(animations_of(asset_named(&cart, "SPR_S").bytes),
                     ": 3@100 2@100 x0\nrun: 0@50 1@80 2@80 x1\n");
    assert_contains(shell_ok("cartty info game.cart"), "frames 4, animations \"\" \"run\"");
    assert_contains(try_packing("[asset s]\nframe = 2x2").err,
                    "leave out some of its right or bottom edge");
}

TEST_ROWS(the_key_animation_gives_the_one_with_no_name_in_a_sprite_too, 2) {
    write_file("game/assets/a.sprite",
               heap_format("%sanimation = 1 0 20ms\n1\n[frame]\n2", row ? "mode = cells\n" : ""));
    Cart cart = packed("[screen]\nmode = cells");
    ck_assert_str_eq(animations_of(asset_named(&cart, "SPR_A").bytes), ": 1@20 0@20 x0\n");
}

TEST(character_art_has_animations_and_extracts_as_a_window_shows_it) {
    write_file("game/assets/a.sprite",
               "mode = cells\nothers = #ff0000\nblink = 1 0 20ms\n█\n[frame]\n █");
    Cart cart = packed("[screen]\nmode = cells");
    ck_assert_str_eq(animations_of(asset_named(&cart, "SPR_A").bytes), "blink: 1@20 0@20 x0\n");
    Raster strip = extracted("SPR_A");
    ck_assert(strip.size.x == 32 && strip.size.y == 16);
    ck_assert_str_eq(letters_of(raster_sample(strip, box_at(0, 0, 32, 16), (Point){4, 1})), "r..r");
}

TEST(a_text_map_has_flags_blank_and_animated_tiles_and_objects) {
    write_file("game/assets/t.sprite", "r = #ff0000\ng = #00ff00\nflow = 1 0 40ms\nrg gg");
    write_file("game/assets/m.map",
               "tiles = t\n# = 0 solid flip_x depth=2\n~ = flow water\n_ = blank one_way\n"
               "@ = object hero lives=3\n#~_@");
    Cart cart = packed("");
    Map map = map_named(&cart, "MAP_M");
    assert_looks("MAP_M", "grgg....");
    MapTile wall = tile_in(&map, 0, 0, 0);
    MapTile water = tile_in(&map, 0, 1, 0);
    ck_assert(wall.number == '#' && wall.flags == 1 && water.flags == 32 &&
              tile_in(&map, 0, 2, 0).flags == 2);
    ck_assert_str_eq(properties_of(&map, wall.properties), "depth=2");
    ck_assert(map_tile_at_time(&map, &water, 39).frame == 1 &&
              map_tile_at_time(&map, &water, 40).frame == 0);
    MapObject hero = map_object(&map, 0);
    ck_assert(hero.x == 6 && hero.w == 2 && tile_in(&map, 0, 3, 0).number == -1);
    ck_assert_str_eq(
        heap_format("%s %s", text_of(&map, hero.type), properties_of(&map, hero.properties)),
        "hero lives=3");
}

static const char *const BLANK_LINES[][3] = {
    {"\n####\n    \n \n#  #\n", "rrrr/..../..../r..r", ""},
    {"\n    \n\t\n####\n    \n\n", "..../rrrr/....", ""},
    {"\t###\n\t   \n\t###\n[layer]\n\t   \n\t #\n", "rrr/.r./rrr", ""},
    {"    \n@ = none\n \n####\n\n####\n  \n", "rrrr/rrrr", ""},
    {"' ' = 1\n#   \n    \n", "rggg/gggg", ""},
    {"#  #\n\n####\n", "r..r/rrrr", "m.map:4: warning: this blank line is skipped"},
    {"#..#\n    \n", "r..r/....", "m.map:4: warning: this line of spaces is a row"},
    {"#..#\n \n####", "r..r/rrrr", "m.map:4: warning: this blank line is skipped"},
    {"  \n#  #\n", "r..r", "m.map:3: warning: this blank line is skipped"},
};

TEST_ROWS(a_line_of_spaces_is_a_row_of_a_map, COUNT_OF(BLANK_LINES)) {
    write_file("game/assets/t.sprite", "r = #ff0000\ng = #00ff00\n   \nr g\n   \n");
    write_file("game/assets/m.map", heap_format("tiles = t\n# = 0\n%s", BLANK_LINES[row][0]));
    const char *err = try_packing("").err;
    ck_assert_msg(*BLANK_LINES[row][2] ? strstr(err, BLANK_LINES[row][2]) != NULL : !*err, "%s",
                  err);
    assert_looks("MAP_M", BLANK_LINES[row][1]);
}

TEST(a_no_break_space_can_still_be_a_key) {
    write_file("game/assets/t.sprite", "r = #ff0000\nr");
    write_file("game/assets/m.map", "\xC2\xA0 = t\n.\xC2\xA0");
    packed("");
    assert_looks("MAP_M", ".r");
}

TEST(a_line_of_spaces_is_a_row_of_character_art) {
    write_file("game/assets/a.sprite", "mode = cells\n\nab\n  \ncd\n[frame]\n  \nef\n");
    Cart cart = packed("[screen]\nmode = cells");
    Sprite art = sprite_of(asset_named(&cart, "SPR_A").bytes);
    ck_assert(art.width == 2 && art.height == 3 && art.frames == 2);
    ck_assert_uint_eq(art_cell_at(art.pixels + 8 * ART_CELL_BYTES).codepoint, 'e');
}

static const char *const TITLES[][2] = {
    {"Moth Run  # checked", "Moth Run"},         {"Level #2", "Level #2"},
    {"C# for #ff0000 ## why", "C# for #ff0000"}, {"#1 Moth ; why", "#1 Moth"},
    {"\"A # B ; C\" # why", "A # B ; C"},        {"\"A\" and \"B\"", "\"A\" and \"B\""},
};

TEST_ROWS(a_comment_is_no_part_of_a_title, COUNT_OF(TITLES)) {
    Cart cart =
        packed(heap_format("[cart] # why\ntitle = %s\ntick_rate = 30 #why", TITLES[row][0]));
    ck_assert_str_eq(heap_format("%.*s", WORD_ARGS(cart.title)), TITLES[row][1]);
    ck_assert_uint_eq(cart.settings.tick_rate, 30);
}

TEST(a_hash_starts_a_comment_in_every_text_format) {
    write_file("game/p.hex", "#ff0000\n00ff00\n");
    write_file("game/assets/t.sprite", "x = #0000ff\nx\n[frame]\n1\n");
    write_file("game/assets/m.map", "tiles = t\n# = 1 solid mark=#2\n##\n");
    write_file("game/assets/e.sfx", "note = F#3\n");
    write_file("game/assets/s.song", "[instrument i]\n[pattern p]\ni: C#4 .\n");
    packed("[screen]\npalette = p.hex");
    shell_ok(
        "mv game.cart plain.cart; cd game; sed -i '/[]=:0]/s/$/ # why/' cart.ini p.hex assets/*;"
        "sed -i '1i# what' cart.ini p.hex assets/*");
    shell_ok("cartty pack game && cmp game.cart plain.cart");
}

// Each is a command for every text file, which it gets as $f.
static const char *const RESAVINGS[] = {
    "sed -i 's/$/\\r/' $f",
    "tr '\\n' '\\r' < $f > x; mv x $f",
    "sed -i '1s/^/\\xef\\xbb\\xbf/' $f",
    "sed -i 's/ = /\\t=\\t/; s/^/\\t/' $f",
    "sed -i 's/$/  \\t/' $f",
    "sed -i '/ = /s/ /\\xc2\\xa0/g' $f",
    "sed -i 's/^/\\n/; $s/$/\\n\\n/' $f",
    "sed -i -E 's/^([a-z_ ]{3,}) =/\\U\\1 =/; s/^(\\[[a-z]+|animation)/\\U&/' $f",
    "case $f in *assets/*) mv $f ${f%.*}.$(echo ${f##*.} | tr a-z A-Z);; esac",
};

TEST_ROWS(text_gives_the_same_cart_however_it_was_saved, COUNT_OF(RESAVINGS)) {
    write_file("game/p.gpl", "GIMP Palette\nName: Été\n#\n0 0 0 Black\n255 0 0\n");
    write_file("game/assets/t.sprite", "é = #00ff00\nflow2 = 0-1\né1 1é\n[frame]\n..\n");
    write_file("game/assets/m.map",
               "tiles = t\n# = flow2 solid\n@ = object héros\n#@\n[layer]\n #\n");
    write_file(
        "game/assets/x.tmx",
        "<?xml version='1.0' encoding='UTF-8'?>\n<map width='1' height='2' tilewidth='1'\n tileheight='1'>\n"
        "<layer name='é'><data encoding='csv'>\n0,\n0\n</data></layer></map>\n");
    write_file(
        "game/assets/j.tmj",
        "{\"width\": 1, \"height\": 1,\n\"tilewidth\": 1, \"tileheight\": 1, \"class\": \"é\"}\n");
    shell_ok("cp %s game/assets", source_path("tests/fuzz/seeds/font/tiny.bdf"));
    packed("[cart]\ntitle = Été\n[screen]\npalette = p.gpl\n[asset t]\nanimation walk2 = 2 1\n");
    shell_ok(
        "mv game.cart plain.cart; for f in game/cart.ini game/p.gpl game/assets/*; do %s; done",
        RESAVINGS[row]);
    shell_ok("cartty pack game && cmp game.cart plain.cart");
}

// A file, its text, the encoding to save it in, and where that first shows.
static const char *const OTHER_ENCODINGS[][4] = {
    {"assets/a.sprite", "; one\r\n; два\r\n1", "WINDOWS-1251", "a.sprite:2"},
    {"assets/a.map", "# = blank\n\n@ = object 竜\n#", "SHIFT_JIS", "a.map:3"},
    {"assets/a.sfx", "wave = square\n; été", "WINDOWS-1252", "a.sfx:2"},
    {"assets/a.song", "tempo = 90", "UTF-16BE", "a.song:1"},
    {"assets/a.bdf", "STARTFONT 2.1", "UTF-16", "a.bdf:1"},
    {"assets/a.json", "{\"tilewidth\": 1, \"layers\": [], \"tilesets\": []}", "UTF-16", "a.json:1"},
    {"p.hex", "000000\n; é", "WINDOWS-1252", "p.hex:2"},
    {"cart.ini", "[cart]\ntitle = Игра", "KOI8-R", "cart.ini:2"},
};

TEST_ROWS(text_that_is_not_utf8_is_refused_with_its_line, COUNT_OF(OTHER_ENCODINGS)) {
    const char *const *is = OTHER_ENCODINGS[row];
    write_file("game/cart.ini", "[screen]\npalette = p.hex");
    write_file("game/p.hex", "000000");
    write_file("text", is[1]);
    Outcome run = shell("mkdir game/assets; iconv -f UTF-8 -t %s text > game/%s; cartty pack game",
                        is[2], is[0]);
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err,
                    heap_format("%s: error: this is not UTF-8 text. Save it again", is[3]));
}

TEST(xml_and_bdf_may_be_in_the_encoding_that_they_declare) {
    static const char *const ENCODINGS[] = {"UTF-8", "UTF-16", "windows-1251", "KOI8-R"};
    for (size_t i = 0; i < COUNT_OF(ENCODINGS); i++) {
        write_file(
            "text",
            heap_format(
                "<?xml version='1.0' encoding='%s'?>\n<map width='1' height='1' tilewidth='1' "
                "tileheight='1'><layer name='Пол'><data encoding='csv'>0</data></layer></map>\n",
                ENCODINGS[i]));
        shell_ok("mkdir -p game/assets; iconv -f UTF-8 -t %s text > game/assets/a.tmx",
                 ENCODINGS[i]);
        shell_ok("sed '1a COMMENT \\xf0\\xcf\\xcc' %s > game/assets/a.bdf",
                 source_path("tests/fuzz/seeds/font/tiny.bdf"));
        Cart cart = packed("");
        Bytes map = asset_named(&cart, "MAP_A").bytes;
        ck_assert(memmem(map.data, map.size, "Пол", strlen("Пол")) && has_asset(&cart, "FNT_A"));
    }
}

TEST(any_name_gives_a_constant_that_compiles) {
    write_picture("game/assets/1st Boss (final).PNG", "r");
    write_file("game/assets/cafe\xCC\x81 ñ.txt", "");
    write_file("game/assets/竜.sprite", "1");
    write_game("int all[] = {SPR_1ST_BOSS_FINAL, DAT_CAFE_N, SPR_U7ADC}; void cart_tick(void) {}");
    shell_ok("cartty pack game");
}

TEST(one_run_reports_every_mistake_with_its_place) {
    write_file("game/assets/a b.sprite", "1");
    write_file("game/assets/a-b.sprite", "1");
    write_file("game/assets/c.sprite", "x = purpel\nrun = fast\nx");
    write_file("game/assets/d.sprite", "1");
    const char *err =
        try_packing("[asset d]\nspaceing = 1\nmargin = wide\nanimation go = 0-1\n[asset e]\n").err;
    assert_contains(err, "cart.ini:2: error: there is no key 'spaceing'. Did you mean 'spacing'?");
    assert_contains(err, "cart.ini:3: error: margin is 'wide'");
    assert_contains(err, "cart.ini:4: error: 'go' shows frame 1, and the sprite has frames 0 to 0");
    assert_contains(err, "cart.ini:5: error: there is no file assets/e.*");
    assert_contains(err,
                    "a-b.sprite: error: this and game/assets/a b.sprite would both be SPR_A_B");
    assert_contains(err, "c.sprite:1: error: 'purpel' is no colour");
    assert_contains(err, "c.sprite:2: error: 'fast' is no animation");
}

TEST(mistakes_in_a_legend_and_in_its_rows_come_together) {
    write_file("game/assets/t.sprite", "1");
    write_file("game/assets/s.sprite", "x = purpel\nxq\nqz");
    write_file("game/assets/m.map", "tile = t\n# = t soild\n#?\n?!");
    const char *err = try_packing("").err;
    assert_contains(err, "s.sprite:1: error: 'purpel' is no colour");
    assert_contains(err, "s.sprite:2: error: 'q' is not in the legend");
    assert_contains(err, "s.sprite:3: error: 'z' is not in the legend");
    assert_contains(err, "not 'tile'. Did you mean 'tiles'?");
    assert_contains(err, "not 'soild'. Did you mean 'solid'?");
    assert_contains(err, "m.map:3: error: '?' is not in the legend");
    assert_contains(err, "m.map:4: error: '!' is not in the legend");
    ck_assert(!strstr(err, ":3: error: 'q'") && !strstr(err, ":4: error: '?'"));
}

TEST(a_picture_of_swatches_is_a_palette) {
    write_picture("game/assets/p.png", "wwrr.gg/wwrr.gg/bbww...");
    Cart cart = packed("[screen]\npalette = ./assets/p.png");
    assert_looks("PALETTE", "wrgb");
    ck_assert_uint_eq(asset_count(&cart), 0);
}

static const char *const PALETTES[][2] = {
    {"GIMP Palette\nChannels: RGBA\n1 2 3 255 A\n1 2 256\n",
     "p:4: error: expected red, green and blue"},
    {"JASC-PAL\n0100\n2\n1 2 3\n", "p:4: error: the palette ends after 1 of its 2 colours"},
    {"JASC-PAL\n1 2 3\n", "p:2: error: expected 0100"},
    {"ff0000\nff00\n", "p:2: error: expected one colour a line"},
    {"GIMP Palette\n", "p: error: the palette has no colours"},
};

TEST_ROWS(a_bad_palette_names_its_line, COUNT_OF(PALETTES)) {
    write_file("game/p", PALETTES[row][0]);
    assert_refused("[screen]\npalette = p", PALETTES[row][1]);
}
