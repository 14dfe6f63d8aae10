// What Tiled's formats allow, in maps that are written here.
#include "gfx/paint.h"
#include "tests/support/studio.h"

// Tile 1 shows which way up it is, tile 2 is yellow, and tile 3 is cyan.
#define SET_WITH(inside) \
    "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='t.png'/>" inside "</tileset>"
#define SET SET_WITH("")
#define LAYER(attributes, cells) \
    "<layer " attributes "><data encoding='csv'>" cells "</data></layer>"

static void write_map(const char *attributes, const char *inside) {
    write_picture("game/assets/t.png", "rgyycc/bwyycc");
    write_file("game/assets/m.tmx",
               heap_format("<map tilewidth='2' tileheight='2' %s>\n%s</map>", attributes, inside));
}

static Map pack_map(const char *attributes, const char *inside) {
    write_map(attributes, inside);
    Cart cart = packed("");
    return map_named(&cart, "MAP_M");
}

// As a game's screen would show it, backdrops and all.
static const char *painted(Point size, Point at, uint32_t time_ms) {
    static uint8_t pixels[8 * 32];
    Cart cart = packed("");
    Canvas canvas = {memset(pixels, COLOUR_NONE, sizeof pixels), size.x, size.y, 32};
    Painter painter = painter_plain(canvas, blit_best_path());
    Map map = map_named(&cart, "MAP_M");
    MapView view = {.cart = &cart, .map = map, .cells = map.cell_table, .time_ms = time_ms};
    paint_map(&painter, &view, (MapSpan){0, map.is.layer_count}, at);
    Raster colours = extracted("PALETTE");
    Raster shown = raster_new(size);
    for (int i = 0; i < size.x * size.y; i++) {
        shown.pixels[i] = raster_get(colours, *canvas_at(&canvas, i % size.x, i / size.x), 0);
    }
    return letters_of(shown);
}

TEST(flipped_and_turned_tiles_keep_their_number_and_flags) {
    Map map = pack_map("width='5' height='1'",
                       SET_WITH("<tile id='0' type='solid'/>")
                           LAYER("", "2147483649,268435457,536870913,2684354561,1073741825"));
    assert_looks("MAP_M", "grrgrbbrbw/wbbwgwwgrg");
    for (int column = 0; column < 5; column++) {
        ck_assert(tile_in(&map, 0, column, 0).number == 0 &&
                  tile_in(&map, 0, column, 0).flags == 1);
    }
}

TEST(every_tile_lies_at_its_number_and_properties_set_flags) {
    Map map = pack_map(
        "width='1' height='1'",
        SET_WITH("<tile id='2' class='water'><properties><property name='one_way' value='true'/>"
                 "<property name='solid' value='false'/></properties></tile>")
            LAYER("", "1") "<layer><properties><property name='Solid' value='1'/></properties>"
                           "<data><tile gid='2'/></data></layer>");
    MapTile unplaced = map_tile(&map, map_layer(&map, 0).tiles.first + 2);
    ck_assert(unplaced.number == 2 && unplaced.flags == (2 | 32) && unplaced.sprite != TILE_BLANK);
    ck_assert_str_eq(properties_of(&map, unplaced.properties),
                     "one_way=true solid=false class=water");
    ck_assert(tile_in(&map, 0, 0, 0).flags == 0 && tile_in(&map, 1, 0, 0).flags == 1);
    ck_assert_uint_eq(map_tile(&map, map_layer(&map, 1).tiles.first).flags, 1);
}

TEST(a_tile_set_finds_its_picture_from_its_own_folder) {
    write_picture("game/assets/sets/t.png", "mm/mm");
    write_file("game/assets/sets/t.tsx",
               "<tileset tilewidth='2' tileheight='2'><image source='t.png'/></tileset>");
    write_file("game/assets/sets/u.json",
               "{\"tilewidth\":2, \"tileheight\":2, \"image\":\"..\\\\t.png\"}");
    Map map = pack_map("width='2' height='1'",
                       "<tileset firstgid='1' source='sets/t.tsx'/>"
                       "<tileset firstgid='100' source='sets/u.json'/>" LAYER("", "1,101"));
    assert_looks("MAP_M", "mmyy/mmyy");
    ck_assert_int_eq(tile_in(&map, 0, 1, 0).number, 100);
}

TEST(of_two_tile_sets_with_one_firstgid_the_later_counts) {
    write_picture("game/assets/u.png", "mm/mm");
    Map map = pack_map("width='2' height='1'", SET
                       "<tileset firstgid='1'><image source='u.png'/></tileset>" LAYER("", "1,2"));
    assert_looks("MAP_M", "mmyy/mmyy");
    ck_assert_uint_eq(map_layer(&map, 0).tiles.count, 3);
}

TEST(an_infinite_map_is_moved_to_the_origin_with_its_objects) {
    Map map = pack_map("width='9' height='9' infinite='1'",
                       SET LAYER("", "<chunk x='-16' y='2' width='2' height='1'>0,2</chunk>"
                                     "<chunk x='0' y='3' width='1' height='1'>3</chunk>")
                           LAYER("", "\n ") "<objectgroup><object x='1' y='7'/></objectgroup>");
    ck_assert(map.is.columns == 16 && map.is.rows == 2 && map.is.layer_count == 2);
    ck_assert(tile_in(&map, 0, 0, 0).number == 1 && tile_in(&map, 0, 15, 1).number == 2);
    ck_assert(map_object(&map, 0).x == 31 && map_object(&map, 0).y == 3);

    write_file("game/assets/n.json",
               "{\"tilewidth\":2, \"tileheight\":2, \"infinite\":true, \"tilesets\":[],"
               "\"layers\":[{\"type\":\"tilelayer\", \"chunks\":[]}]}");
    Cart cart = packed("");
    ck_assert_uint_eq(map_named(&cart, "MAP_N").is.layer_count, 1);
}

TEST(groups_pass_on_offset_parallax_tint_opacity_and_visibility) {
    Map map = pack_map(
        "width='1' height='1'",
        SET "<group offsetx='1' parallaxx='0.5' tintcolor='#ffff00'>" LAYER(
            "offsetx='1' parallaxx='0.5' tintcolor='#00ffff'",
            "1") "</group>"
                 "<group visible='0' opacity='0.5'>" LAYER("opacity='0.5'", "2") "</group>");
    assert_looks("MAP_M", "..kg/..kg");
    ck_assert_int_eq(map_layer(&map, 0).parallax.x, PARALLAX_ONE / 4);
    ck_assert(map_layer(&map, 1).flags == LAYER_HIDDEN &&
              __builtin_popcount(map_layer(&map, 1).pattern) == 4);
}

TEST(a_translucent_layer_is_dithered_in_a_pattern_that_moves_with_it) {
    write_map("width='2' height='2'", SET LAYER("opacity='0.19'", "2,2,2,2"));
    ck_assert_str_eq(painted((Point){4, 4}, (Point){0, 0}, 0), "y.y./..../..y./....");
    ck_assert_str_eq(painted((Point){6, 4}, (Point){3, 1}, 0), "....../...y.y/....../.....y");
}

TEST_ROWS(large_tiles_stand_on_their_cell_and_overlap_in_the_render_order, 2) {
    write_picture("game/assets/big.png", "rrrggg/rrrggg/rrrggg");
    pack_map(
        row ? "width='2' height='2' renderorder='left-up'" : "width='2' height='2'",
        "<tileset firstgid='1' tilewidth='3' tileheight='3'><image source='big.png'/></tileset>" LAYER(
            "", "0,2,1,2"));
    assert_looks("MAP_M", row ? "..gg/rrgg/rrrg/rrrg" : "..gg/rrgg/rrgg/rrgg");
}

TEST(a_collection_may_have_gaps_parts_of_pictures_and_tiles_fitted_to_the_grid) {
    write_picture("dot.png", "m");
    pack_map(
        "width='3' height='1'",
        heap_format(
            "<tileset firstgid='1'><tile id='4' x='1' y='0' width='2' height='1'><image source='t.png'/></tile></tileset>"
            "<tileset firstgid='9' tilerendersize='grid'><tile id='0'><image format='png'>"
            "<data encoding='base64'>%s</data></image></tile></tileset>"
            "<tileset firstgid='10' tilewidth='2' tileheight='2'><image source='t.png' trans='00ff00'/></tileset>" LAYER(
                "", "5,9,10"),
            base64_of(read_file("dot.png"))));
    assert_looks("MAP_M", "..mmr./gymmbw");
}

TEST(animated_tiles_turn_with_their_cell) {
    write_map(
        "width='2' height='1'",
        SET_WITH(
            "<tile id='2'><animation><frame tileid='1' duration='30'/><frame tileid='0' duration='10'/></animation></tile>")
            LAYER("", "3,536870915"));
    ck_assert_str_eq(painted((Point){4, 2}, (Point){0, 0}, 29), "yyyy/yyyy");
    ck_assert_str_eq(painted((Point){4, 2}, (Point){0, 0}, 70), "rgrb/bwgw");
}

TEST(an_image_layer_repeats_and_scrolls_at_its_own_pace_but_is_no_tile) {
    write_picture("game/assets/sky.png", "mw");
    Map map = pack_map(
        "width='1' height='1' parallaxoriginx='2'",
        "<imagelayer repeatx='1' offsety='1' parallaxx='0.5'><image source='sky.png'/></imagelayer>");
    ck_assert_str_eq(painted((Point){4, 3}, (Point){0, 0}, 0), "..../mwmw/....");
    ck_assert_str_eq(painted((Point){4, 3}, (Point){-2, 0}, 0), "..../wmwm/....");
    assert_looks("MAP_M", "../..");
    MapLayer layer = map_layer(&map, 0);
    ck_assert(!layer_is_on_grid(&map, &layer));
}

static const char *describe(const Map *map, uint32_t index) {
    MapObject o = map_object(map, index);
    MapTile tile = {.number = -1};
    map_cell_tile(map, o.cell, &tile);
    Buffer text = {0};
    buffer_format(&text, "%u %s:%s %.1f,%.1f %gx%g tile %d %s", o.id, text_of(map, o.name),
                  text_of(map, o.type), o.x, o.y, o.w, o.h, tile.number,
                  properties_of(map, o.properties));
    for (uint32_t i = o.points.first; i < o.points.first + o.points.count; i++) {
        buffer_format(&text, " %.1f,%.1f", map_point(map, i).x, map_point(map, i).y);
    }
    return buffer_string(&text);
}

TEST(objects_take_from_their_template_and_their_tile) {
    write_file(
        "game/assets/t.tsx",
        "<tileset tilewidth='2' tileheight='2'><image source='t.png'/><tile id='1' type='coin'>"
        "<properties><property name='worth' value='1'/></properties></tile></tileset>");
    write_file(
        "game/assets/kinds/a.tx",
        "<template><tileset firstgid='1' source='../t.tsx'/><object name='a' gid='2' width='4' height='6'>"
        "<properties><property name='n' value='1'/><property name='m' value='2'/></properties></object></template>");
    write_file(
        "game/assets/kinds/b.tj",
        "{\"object\": {\"class\":\"path\", \"polyline\":[{\"x\":0,\"y\":0},{\"x\":3,\"y\":1}]}}");
    Map map = pack_map(
        "width='1' height='1'", SET
        "<tileset firstgid='11' source='t.tsx'/><objectgroup name='L' offsetx='100'>"
        "<object id='1' template='kinds/a.tx' x='10' y='20'><properties><property name='n'>two\nlines</property></properties></object>"
        "<object id='2' template='kinds/b.tj' name='b' x='1' y='1' rotation='90'/>"
        "<object id='3' gid='1' x='5' y='5' rotation='90'/>"
        "<object id='4' x='1'><polygon points='0,0 -1.5,2'/><properties><property name='p' type='class'>"
        "<properties><property name='q' value='5'/></properties></property></properties></object>"
        "<object id='5'><text>Hi</text></object></objectgroup>");
    ck_assert_str_eq(describe(&map, 0),
                     "1 a:coin 110.0,14.0 4x6 tile 11 n=two\nlines m=2 worth=1 layer=L");
    ck_assert_str_eq(describe(&map, 1),
                     "2 b:path 101.0,1.0 0x0 tile -1 shape=polyline layer=L 101.0,1.0 100.0,4.0");
    ck_assert_str_eq(describe(&map, 2), "3 : 107.0,5.0 2x2 tile 0 layer=L");
    ck_assert_str_eq(describe(&map, 3),
                     "4 : 101.0,0.0 0x0 tile -1 p.q=5 shape=polygon layer=L 101.0,0.0 99.5,2.0");
    ck_assert_str_eq(describe(&map, 4), "5 : 100.0,0.0 0x0 tile -1 shape=text text=Hi layer=L");
}

TEST(a_template_may_bring_a_tile_set_with_an_alignment_of_its_own) {
    write_file(
        "game/assets/t.tsx",
        "<tileset tilewidth='2' tileheight='2' objectalignment='center'><image source='t.png'/></tileset>");
    write_file("game/assets/a.tx",
               "<template><tileset firstgid='1' source='t.tsx'/><object gid='2'/></template>");
    Map map = pack_map("width='1' height='1'",
                       SET "<objectgroup><object template='a.tx' x='5' y='5'/></objectgroup>");
    ck_assert_str_eq(describe(&map, 0), "0 : 4.0,4.0 2x2 tile 4 layer=");
}

TEST(json_of_old_and_new_versions_gives_its_properties) {
    write_map("width='1' height='1'", "");
    write_file(
        "game/assets/j.tmj",
        "{\"width\":1,\"height\":1,\"tilewidth\":2,\"tileheight\":2,"
        "\"properties\":[{\"name\":\"g\",\"value\":0.1},{\"name\":\"c\",\"value\":{\"on\":true}}],"
        "\"tilesets\":[{\"firstgid\":1,\"image\":\"t.png\",\"tileproperties\":{\"1\":{\"solid\":\"true\"}}}],"
        "\"layers\":[{\"type\":\"tilelayer\",\"properties\":{\"old\":\"yes\"},\"data\":[2]}]}");
    Cart cart = packed("");
    Map map = map_named(&cart, "MAP_J");
    ck_assert_str_eq(properties_of(&map, map.is.properties), "g=0.1 c.on=true");
    ck_assert(map_property(&map, map.is.properties.first).number == 0.1F);
    ck_assert_str_eq(properties_of(&map, map_layer(&map, 0).properties), "old=yes");
    ck_assert_uint_eq(tile_in(&map, 0, 0, 0).flags, 1);
}

TEST(a_list_gives_its_items_in_xml_and_json_alike) {
    write_map("width='1' height='1'",
              "<properties><property name='l' type='list'>\n<item type='int' value='4'/>"
              "<item type='list'><item value='x'/></item>"
              "<item type='class'><properties><property name='q' value='5'/></properties></item>"
              "</property><property name='e' type='list'/></properties>");
    write_file(
        "game/assets/j.tmj",
        "{\"width\":1,\"height\":1,\"tilewidth\":2,\"tileheight\":2,\"properties\":["
        "{\"name\":\"l\",\"type\":\"list\",\"value\":[{\"type\":\"int\",\"value\":4},"
        "{\"type\":\"list\",\"value\":[{\"type\":\"string\",\"value\":\"x\"}]},"
        "{\"type\":\"class\",\"value\":{\"q\":5}}]},{\"name\":\"e\",\"type\":\"list\",\"value\":[]}]}");
    Cart cart = packed("");
    for (int i = 0; i < 2; i++) {
        Map map = map_named(&cart, i ? "MAP_J" : "MAP_M");
        ck_assert_str_eq(properties_of(&map, map.is.properties),
                         "l=3 l.0=4 l.1=1 l.1.0=x l.2.q=5 e=0");
    }
}

TEST(the_tile_set_that_is_built_into_tiled_needs_no_file) {
    write_map("width='1' height='1'",
              SET "<tileset firstgid='4' source=':/automap-tiles.tsx'/>" LAYER("", "2"));
    ck_assert_str_eq(try_packing("").err, "");
    assert_looks("MAP_M", "yy/yy");
}

TEST(blank_lines_above_the_xml_count_in_a_message) {
    write_file("game/assets/a.tmx", "\n \r\n<?xml version='1.0'?>\n<map orientation='isometric'/>");
    write_file("game/assets/b.tmx", "\n\n<map>\n</layer>");
    assert_refused("", "a.tmx:4: error");
    assert_refused("", "b.tmx:4: error");
}

TEST(a_gid_that_no_set_has_is_left_out_with_a_warning) {
    write_map("width='2' height='1'", SET LAYER("", "4,2"));
    assert_contains(try_packing("").err, "m.tmx:2: warning: no tile set has the gid 4");
    assert_looks("MAP_M", "..yy/..yy");
}

TEST(a_tile_stands_in_for_a_frame_that_its_set_has_lost) {
    write_map("width='1' height='1'",
              SET_WITH("<tile id='1'><animation><frame tileid='7'/></animation></tile>")
                  LAYER("", "2"));
    assert_contains(try_packing("").err, "m.tmx:2: warning: the animation of tile 1 has a frame");
    assert_looks("MAP_M", "yy/yy");
}

static const char *const MISTAKES[][3] = {
    {"orientation='staggered'", "", "m.tmx:1: error: the map's orientation is staggered"},
    {"width='1' height='1'", "<layer>", "m.tmx:2: error: the XML is damaged: mismatched tag"},
    {"width='1' height='1'", "<tileset firstgid='1' source='T.tsx'/>",
     "m.tmx:2: error: this refers to 'T.tsx'"},
    {"width='2' height='1'", LAYER("name='L'", "1"),
     "m.tmx:2: error: the data of layer 'L' is damaged, or is not 2x1"},
    {"width='1' height='1'", LAYER("", "1,1"), "is not 1x1"},
    {"width='1' height='1'", "<layer><data encoding='base64' compression='lzma'>AA</data></layer>",
     "'base64 lzma' is unknown"},
    {"width='99999' height='1'", "", "8192 tiles a side"},
    {"width='4096' height='4096'", "<layer/><layer/>", "16777216 cells in all"},
    {"infinite='1'",
     LAYER(
         "",
         "<chunk x='-9999999' width='1' height='1'>1</chunk><chunk width='1' height='1'>1</chunk>"),
     "8192 tiles a side"},
};

TEST_ROWS(a_map_that_cannot_be_packed_names_the_cause, COUNT_OF(MISTAKES)) {
    write_map(MISTAKES[row][0], MISTAKES[row][1]);
    assert_refused("", MISTAKES[row][2]);
}
