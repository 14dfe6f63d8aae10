// What a reload keeps when assets or declarations change, and what it names as lost.
#include "tools/workbench/reload/carry.h"
#include "tests/support/block.h"
#include "tests/support/seat.h"
#include "tests/support/studio.h"

static Console *start_build(void) {
    Cart *cart = heap_take(1, sizeof *cart);
    Console *console = heap_take(1, sizeof *console);
    Error err;
    shell_ok("cartty pack game");
    ck_assert(cart_open(cart, read_file("game.cart"), &err) &&
              console_load(console, cart, (ConsoleHost){0}, block_arena(), &err) &&
              console_start(console, 0));
    return console;
}

static Console *running;

static void play_one_tick(const char *code) {
    write_game(code);
    running = start_build();
    ck_assert(console_tick(running, &(InputRecord){0}));
}

// Returns what was lost.
static const char *reload(void) {
    Console *next = start_build();
    char why[128];
    Text why_not = TEXT_OVER(why);
    Losses losses = {0};
    ck_assert_msg(carry_over(next, running, block_arena(), &why_not, &losses), "%s", why);
    running = next;
    return heap_format("%s", losses.text);
}

// Of its last layer, with '/' between them.
static const char *rows_now(void) {
    int index = asset_find(running->cart, asset_named(running->cart, "MAP_M").id);
    Map map = tiles_map(&running->kit.tiles, running->cart, (uint32_t)index);
    Buffer rows = {0};
    for (int i = 0; i < map.is.columns * map.is.rows; i++) {
        int tile =
            tile_in(&map, map.is.layer_count - 1, i % map.is.columns, i / map.is.columns).number;
        buffer_format(&rows, "%s%c", i && i % map.is.columns == 0 ? "/" : "",
                      tile < 0 ? '.' : tile);
    }
    return buffer_string(&rows);
}

#define LEGEND "tiles = t\n# = 0\no = 0\nx = 0\n"

static const char *const MAP_EDITS[][3] = {
    {LEGEND "#oo#\n####\n####", "#.x#/####/####", ""},
    {LEGEND "....\n#oo#\n####", "..../#.x#/####", ""},
    {LEGEND "..#oo#\n..####", "..#.x#/..####", ""},
    {LEGEND "oo#", ".x#", ""},
    {"tiles = t\nz = 0\nx = 0\no = 0\n# = 0\n#oo#\n#z##", "#.x#/#z##", ""},
    {LEGEND "##o#\n####", "##x#/####", "1 changed tile of MAP_M"},
    {"tiles = t\n# = 0\no = 0\n#oo#\n####", "#.o#/####", "1 changed tile of MAP_M"},
    {LEGEND "#\n#", "#/#", "2 changed tiles of MAP_M"},
};

TEST_ROWS(changed_tiles_outlast_an_edit_of_their_map, COUNT_OF(MAP_EDITS)) {
    write_file("game/assets/t.sprite", "1");
    write_file("game/assets/m.map", LEGEND "#oo#\n####");
    play_one_tick(
        "void cart_tick(void) { ct_tile_set(MAP_M, 0, 1, 0, -1); ct_tile_set(MAP_M, 0, 2, 0, 'x'); }");
    write_file("game/assets/m.map", MAP_EDITS[row][0]);
    ck_assert_str_eq(reload(), MAP_EDITS[row][2]);
    ck_assert_str_eq(rows_now(), MAP_EDITS[row][1]);
}

static void write_tiled(const char *tiles, const char *before) {
    write_picture("game/assets/t.png", tiles);
    write_file(
        "game/assets/m.tmx",
        heap_format(
            "<map width='2' height='1' tilewidth='1' tileheight='1'><tileset firstgid='1'>"
            "<image source='t.png'/></tileset>%s<layer name='coins'><data encoding='csv'>1,1</data>"
            "</layer><objectgroup><object gid='2'/></objectgroup></map>",
            before));
}

TEST(changed_tiles_follow_their_layer_and_frames_that_move_are_named) {
    write_tiled("rg", "");
    play_one_tick(
        "void cart_tick(void) { ct_tile_set(MAP_M, 0, 0, 0, -1); ct_tile_set(MAP_M, 0, 1, 0, -1); }");
    write_tiled("rg", "<layer name='sky'><data encoding='csv'>1,1</data></layer>");
    ck_assert_str_eq(reload(), "");
    ck_assert_str_eq(rows_now(), "..");
    write_tiled(".g", "");
    ck_assert_str_eq(reload(), "the frames of the tile objects of MAP_M");
}

TEST(an_entitys_animation_is_found_again_by_name) {
    write_file("game/assets/a.sprite", "run = 1\n1 2");
    play_one_tick("void cart_tick(void) { if (ct_ticks()) return; CtEntity e = ct_spawn(0, 0);\n"
                  "  ct_add(e, CtSprite, .asset = SPR_A); ct_animate(e, \"run\"); }");
    write_file("game/assets/a.sprite", "idle = 0\nrun = 1\n1 2");
    ck_assert_str_eq(reload(), "");
    ck_assert(console_tick(running, &(InputRecord){0}));
    ck_assert_int_eq(((Look *)world_items(&running->kit.world, BUILTIN_SPRITE))->frame, 1);
    write_file("game/assets/a.sprite", "idle = 0\n1 2");
    ck_assert_str_eq(reload(), "the animation \"run\" of SPR_A");
}

static const char *const CODE_EDITS[][2] = {
    {"s/game/play/g; s/idle/spare/g", "the state game"},
    {"s/score/points/g", "game.score"},
    {"s/idle/spare/g", ""},
    {"s/(int, best, 3)/(int, best, 2)/; s/best[[]2/best[1/", "the end of game.best"},
    {"s/Health/Life/g; s/left/kept/g", "1 of the component Health"},
    {"s/left/kept/g; s/ring/bell/g", "Health.left, the function ring"},
};

TEST_ROWS(what_the_new_code_has_no_place_for_is_named, COUNT_OF(CODE_EDITS)) {
    play_one_tick(
        "CT_STATE(game, (int, score), (int, idle), (int, best, 3)); CT_COMPONENT(Health, (int, left));\n"
        "static void ring(void) { game.idle++; }\n"
        "void cart_tick(void) { game.score = game.best[2] = 5; ct_add(ct_spawn(0, 0), Health, .left = 1);"
        " ct_every(9, ring); }");
    shell_ok("sed -i '%s' game/main.c", CODE_EDITS[row][0]);
    ck_assert_str_eq(reload(), CODE_EDITS[row][1]);
}

TEST(a_struct_that_is_only_renamed_keeps_what_it_holds) {
    play_one_tick(
        "CT_STATE(game, (int, score), (CtEntity, hero)); CT_COMPONENT(Health, (int, left));\n"
        "void cart_tick(void) { if (!ct_ticks()) game.score = 5, ct_add(game.hero = ct_spawn(0, 0), Health, .left = 3);\n"
        "  ct_assert(game.score == 5 && ct_get(game.hero, Health)->left == 3); }");
    shell_ok("sed -i 's/game/play/g; s/Health/Life/g' game/main.c");
    ck_assert_str_eq(reload(), "");
    ck_assert(console_tick(running, &(InputRecord){0}));
    shell_ok(
        "sed -i 's/play/one/g; $a CT_STATE(two, (int, score), (CtEntity, hero));' game/main.c");
    ck_assert_str_eq(reload(), "the state play");
}

TEST(a_list_of_losses_that_is_cut_short_says_so) {
    Losses losses = {0};
    for (int i = 0; i < 100; i++) {
        losses_add(&losses, "field%d", i / 2);
    }
    assert_contains(losses.text, "field0, field1, field2");
    ck_assert_str_eq(strrchr(losses.text, ','), ", and more");
}

TEST(colours_that_move_in_a_cart_packed_elsewhere_are_named) {
    write_file("game/assets/a.sprite", "p = #ff00ff\np");
    play_one_tick("void cart_tick(void) {}");
    write_file("game/assets/a.sprite", "p = #ff00fe\np");
    ck_assert_str_eq(reload(), "");
    write_file("game/assets/a.sprite", "p = #ff00fe\nq = #102030\npq");
    ck_assert_str_eq(reload(), "the indices of colours");
}

TEST(colours_keep_their_indices_while_a_folder_is_watched) {
    write_file("game/assets/a.sprite", "p = #ff00ff\np");
    write_game(
        "CT_STATE(game, (int, ink)); void cart_init(void) { game.ink = ct_sprite_pixel(SPR_A, 0, 0, 0); }\n"
        "void cart_tick(void) { ct_text(0, 0, CT_WHITE, \"%06x %06x.\", ct_palette_get(game.ink),\n"
        "  ct_palette_get(ct_sprite_pixel(SPR_A, 0, 0, 0))); }");
    seat_start("exec cartty run game --watch --backend term --mute 2>err");
    seat_await("ff00ff ff00ff.");
    write_file("game/assets/a.sprite", "p = #ff00ff\nq = #102030\nqp");
    seat_await("ff00ff 102030.");
    write_file("game/assets/a.sprite", "r = #001122\nr");
    seat_await("ff00ff 001122.");
    shell_ok("sed -i s/ink/pen/g game/main.c");
    seat_await("Not carried over: game.ink");
    seat_end();
    assert_lacks((const char *)read_file("err").data, "colours");
}

TEST(a_full_palette_gives_new_colours_the_places_of_those_that_are_gone) {
    uint8_t old[3 * PALETTE_MAX_COLOURS] = {0};
    for (int i = 0; i < PALETTE_MAX_COLOURS; i++) {
        old[3 * i + 2] = (uint8_t)i;
    }
    const Pixel art[] = {16, 0x010000, 18, 0x020000, 254};
    const uint8_t indices[] = {16, 17, 18, 19, 254};
    Palette palette;
    palette_begin(&palette);
    palette_want(&palette, art, COUNT_OF(art), CLAIM_FIRST);
    palette_finish(&palette, (Where){&(Report){0}, "game", 0}, (Bytes){old, sizeof old});
    for (size_t i = 0; i < COUNT_OF(art); i++) {
        ck_assert_int_eq(palette_index(&palette, art[i]), indices[i]);
    }
}
