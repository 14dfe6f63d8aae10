// `cartty pack`: what it makes of a folder, and what it says when it cannot.
#include "tests/support/studio.h"

static const char IDLE[] = "void cart_tick(void) {}";

static Cart pack_game(void) {
    Cart cart;
    Error err;
    shell_ok("cartty pack game");
    ck_assert(cart_open(&cart, read_file("game.cart"), &err));
    return cart;
}

static uint32_t colour_of(const Cart *cart, uint8_t index) {
    const uint8_t *rgb = cart->palette.data + 3 * (size_t)index;
    return (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

TEST(cart_ini_sets_every_key) {
    write_game(IDLE);
    write_file("art/hero.sprite", "1234\n5678\n");
    write_file(
        "game/cart.ini",
        "; notes\n[cart]\ntitle = Le Jeu #2\nid = jeu ; why\ntick_rate = 30\nrewind = Off\n"
        "[screen]\nsize = 320 x 180\nsnap = 4\n[input]\nhold = 100\nkeys = taps\n"
        "[memory]\nram = 1.5M\nstack = 16K\nentities = 7\ndraws = 2k\n[limits]\ninstructions = 4000M\n"
        "[asset hero]\nframe = 2x2\nfile = \"../art/hero.sprite\"\n");
    Cart cart = pack_game();
    Settings expected = {.tick_rate = 30,
                         .width = 320,
                         .height = 180,
                         .snap = 4,
                         .hold_ms = 100,
                         .steering = STEERING_TAPS,
                         .ram_bytes = 3 * MIB / 2,
                         .stack_bytes = 16 * KIB,
                         .entities = 7,
                         .draws = 2000,
                         .instructions = 4000000000,
                         .guard_bytes = 4096,
                         .components = 32,
                         .particles = 2048,
                         .rewind = 0,
                         .states = 1};
    ck_assert_mem_eq(&cart.settings, &expected, sizeof expected);
    ck_assert(word_is(cart.title, "Le Jeu #2") && word_is(cart.id, "jeu"));
    ck_assert_mem_eq(sprite_of(asset_named(&cart, "SPR_HERO").bytes).pixels, "\1\2\5\6\3\4\7\10",
                     8);
}

TEST(text_art_maps_and_a_palette_file_reach_the_screen) {
    write_file("game/cart.ini", "[screen]\npalette = two.hex\n");
    write_file("game/two.hex", "000010\n#FF1020\n");
    write_file("game/assets/tiles.sprite", "r = red\né = #00ff00\nr. éé\n[frame]\n0r\n");
    write_file("game/assets/level 1.map",
               "tiles = tiles\n# = 0 flip_x\n~ = 1\nx = tiles 2\n#~\n x\n[layer]\n.#\n");
    write_file("game/assets/intro.bin", "hello");
    write_game(
        "void cart_tick(void) { char text[9] = {0}; ct_map(MAP_LEVEL_1, 0, 0);\n"
        "  ct_log(\"%u %s %d %d\", ct_read(DAT_INTRO, 1, text, 8), text, CT_RED, ct_colours()); }");
    ck_assert_str_eq(run_game("--ticks 1 --shot s.png").out, "4 ello 1 3\n");
    Image shot = read_png("s.png");
    const uint32_t expected[2][4] = {{0x10, 0xFF1020, 0x00FF00, 0xFF1020},
                                     {0x10, 0x10, 0x10, 0xFF1020}};
    ck_assert_mem_eq(shot.rgb, expected[0], sizeof expected[0]);
    ck_assert_mem_eq(shot.rgb + shot.width, expected[1], sizeof expected[1]);
}

TEST(packing_is_the_same_from_any_path_and_however_text_was_saved) {
    shell_ok("cp -r %s game && chmod -R u+w game", source_path("carts/moth"));
    shell_ok(
        "cd game; touch assets/.hidden assets/moth.sprite~; sed -i 's/$/ \\t\\r\\n\\r/' assets/*.map cart.ini;"
        "sed -i 's/^title/  TITLE/' cart.ini; mv assets/bat.sprite assets/Bat.SPRITE;"
        "(printf '\\357\\273\\277'; cat assets/spark.sprite) > x; mv x assets/spark.sprite");
    shell_ok("cd game && cartty pack . -o ../copy.cart && cmp ../copy.cart %s",
             build_path("carts/moth.cart"));
}

TEST(adding_a_file_changes_no_other_id) {
    write_game(IDLE);
    write_file("game/assets/m.bin", "");
    Cart before = pack_game();
    write_file("game/assets/sub/2 Été-ñ.txt", "");
    Cart after = pack_game();
    ck_assert_uint_eq(asset_named(&before, "DAT_M").id, asset_named(&after, "DAT_M").id);
    ck_assert_uint_ne(asset_named(&after, "DAT_2_ETE_N").id, 0);
}

static const char *const MISTAKES[][3] = {
    {"main.c", "void cart_tick(void) {\n  int x = ;\n}", "main.c:2:11: error: expected expression"},
    {"main.c", "void cart_tick(void) { ct_rct(); }", "main.c:1:24: error: implicit declaration"},
    {"main.c", "void other(void); void cart_tick(void) { other(); }", "undefined symbol: other"},
    {"main.c", "void cart_draw(void) {}", "has no cart_tick"},
    {"main.c", "char big[2 << 20]; void cart_tick(void) { big[big[0]]++; }", "Raise `ram`"},
    {"main.c", "#include <time.h>\nvoid cart_tick(void) { time(0); }",
     "'time' is unavailable: a cart has no clock. Use ct_ticks()"},
    {"main.c", "#include <stdio.h>\nvoid cart_tick(void) { fopen(\"a\", \"r\"); }",
     "use ct_read()"},
    {"main.c", "#include <unistd.h>\nvoid cart_tick(void) { usleep(1); }",
     "'usleep' is unavailable: a cart has no clock"},
    {"main.c", "#include <unistd.h>\nvoid cart_tick(void) { char c; read(0, &c, 1); }",
     "A cart has no operating system"},
    {"main.c", "#include <zlib.h>", "'zlib.h' file not found"},
    {"other.c", "void cart_tick(void) {}", "defined in other.c."},
    {"cart.ini", "[cart]\n\ntick_rat = 30",
     "cart.ini:3: error: there is no key 'tick_rat'. Did you mean 'tick_rate'?"},
    {"cart.ini", "[cart]\ntick_rate = 9",
     "cart.ini:2: error: tick_rate is '9'. Give a whole number from 10 to 240."},
    {"cart.ini", "[cart]\nram = 2M", "cart.ini:2: error: ram belongs under [memory]"},
    {"cart.ini", "[memory]\nram = 65M", "from 64K to 64M"},
    {"cart.ini", "[screen]\nsize = 641x360", "cart.ini:2: error: size is '641x360'"},
    {"cart.ini", "[screen]\nsize = 241x10\nmode = cells", "from 1x1 to 240x67"},
    {"cart.ini", "[sceen]\nsize = 64x64",
     "cart.ini:1: error: there is no section [sceen]. Did you mean 'screen'?"},
    {"cart.ini", "[cart]\nid = ../up", "cart.ini:2: error: id is '../up'"},
    {"cart.ini", "[cart]\ntitle = a\ntitle = b", "cart.ini:3: error: title is given twice"},
    {"cart.ini", "[screen]\npalette = none.hex", "'none.hex', which does not exist"},
    {"cart.ini", "[asset dto]\nframe = 1x1", "cart.ini:1: error: there is no file assets/dto.*"},
    {"cart.ini", "[asset dot]\nframe = 2x2", "a frame of 2x2 is larger"},
    {"assets/a.sprite", "11\n1", "a.sprite:2: error: this row is 1 pixels wide"},
    {"assets/a.sprite", "; note\nz", "a.sprite:2: error: 'z' is not in the legend"},
    {"assets/a.sprite", "z = purpel\nz", "a.sprite:1: error: 'purpel' is no colour"},
    {"assets/a.sprite", "mode = cells\n@", "needs `mode = cells` under [screen]"},
    {"assets/a.map", "# = dot 1\n#", "a.map:1: error: SPR_DOT has frames 0 to 0"},
    {"assets/a.map", "tiles = none\n#", "a.map:1: error: there is no sprite 'none'"},
    {"assets/a.png", "not a picture", "a.png: error: cannot read this as a picture"},
    {"assets/a.wav", "not a sound", "a.wav: error: cannot read this as a sound"},
    {"assets/Dot.sprite", "1", "would both be SPR_DOT"},
};

#define OLD_CART CART_MAGIC "the previous cart"

TEST_ROWS(a_failed_pack_names_the_cause_and_leaves_the_old_cart, COUNT_OF(MISTAKES)) {
    write_game(IDLE);
    write_file("game/assets/dot.sprite", "1");
    write_file("game.cart", OLD_CART);
    write_file(heap_format("game/%s", MISTAKES[row][0]), MISTAKES[row][1]);
    Outcome run = shell("mkdir tmp; TMPDIR=tmp cartty pack game");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, MISTAKES[row][2]);
    ck_assert_str_eq(shell_ok("cat game.cart; echo; ls . tmp"),
                     OLD_CART "\n.:\ngame\ngame.cart\ntmp\n\ntmp:\n");
}

TEST(a_write_that_fails_half_way_leaves_the_old_cart) {
    write_file("game/cart.ini", "[cart]\ncode = game.wasm\n");
    write_bytes("game/game.wasm", assemble("(module (func (export \"cart_tick\")))"));
    write_file("game.cart", OLD_CART);
    Outcome run = shell(
        "mkdir game/assets; head -c 99999 /dev/zero > game/assets/big; ulimit -f 20; cartty pack game");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "game.cart: cannot write");
    ck_assert_str_eq(shell_ok("cat game.cart; find . -name '*.tmp'"), OLD_CART);
}

TEST(without_a_compiler_the_message_names_the_packages) {
    write_game(IDLE);
    assert_contains(shell("CARTTY_CLANG=no-such-clang cartty pack game").err,
                    "Install the packages clang lld");
}

TEST(the_arts_colours_follow_the_consoles_in_an_order_of_their_own) {
    write_game(IDLE);
    write_file("game/assets/a.sprite", "x = #300000\ny = #100000\nz = #d93a45\nxyz");
    Cart cart = pack_game();
    ck_assert(cart.palette.size == 18 * 3 && colour_of(&cart, 16) == 0x100000);
    ck_assert_mem_eq(sprite_of(asset_named(&cart, "SPR_A").bytes).pixels,
                     ((uint8_t[]){17, 16, NAMED_RED}), 3);
}
