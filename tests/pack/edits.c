// What must stay the same when an author, or an editor, changes a file.
#include "tests/pack/indexed_png.h"

static void write_indexed(Bytes palette, Bytes alphas, Bytes row) {
    Buffer file = indexed_png(palette, alphas, row);
    write_bytes("game/assets/a.png", buffer_bytes(&file));
}

TEST(a_png_whose_palette_was_reordered_gives_the_same_cart) {
    write_indexed(BYTES_OF("\0\0\0\xFF\0\0\0\xFF\0\0\0\xFF"), BYTES_OF("\0"),
                  BYTES_OF("\0\1\2\3\0"));
    packed("");
    assert_looks("SPR_A", "rgb.");
    shell_ok("mv game.cart first.cart");
    write_indexed(BYTES_OF("\0\0\xFF\xFF\0\0\0\0\0\0\xFF\0"), BYTES_OF("\xFF\xFF\0"),
                  BYTES_OF("\0\1\3\0\2"));
    packed("");
    shell_ok("cmp game.cart first.cart");
}

TEST(a_save_is_still_there_after_a_tile_has_changed) {
    write_game(
        "void cart_tick(void) { int runs = 0; ct_load(&runs, 4); runs++; ct_save(&runs, 4);\n"
        "  ct_log(\"run %d, tile %d\", runs, ct_tile(MAP_M, 1, 0)); }");
    write_file("game/assets/t.sprite", "1\n");
    const char *play =
        "cartty pack game >&2 && cartty-play game.cart --backend headless --ticks 1" KEEPING;
    write_file("game/assets/m.map", "tiles = t\n# = 0\n##\n");
    ck_assert_str_eq(shell_ok("%s", play), "run 1, tile 35\n");
    write_file("game/assets/m.map", "tiles = t\n# = 0\n#.\n");
    ck_assert_str_eq(shell_ok("%s", play), "run 2, tile -1\n");
}

TEST(a_layer_whose_chunks_were_all_erased_is_empty_beside_one_that_spans_the_origin) {
    write_picture("game/assets/t.png", "rg");
    write_file(
        "game/assets/m.tmj",
        "{\"tilewidth\":1, \"tileheight\":1, \"infinite\":true, \"tilesets\":["
        "{\"firstgid\":1, \"tilewidth\":1, \"tileheight\":1, \"image\":\"t.png\"}], \"layers\":["
        "{\"type\":\"tilelayer\", \"chunks\":["
        "{\"x\":-16, \"y\":0, \"width\":1, \"height\":1, \"data\":[1]},"
        "{\"x\":0, \"y\":0, \"width\":1, \"height\":1, \"data\":[2]}]},"
        "{\"type\":\"tilelayer\", \"chunks\":[]}]}");
    Cart cart = packed("");
    Map map = map_named(&cart, "MAP_M");
    ck_assert(map.is.layer_count == 2 && map.is.columns == 17 && map.is.rows == 1);
    ck_assert(tile_in(&map, 0, 0, 0).number == 0 && tile_in(&map, 0, 16, 0).number == 1);
    for (int column = 0; column < 17; column++) {
        ck_assert_int_eq(tile_in(&map, 1, column, 0).number, -1);
    }
}
