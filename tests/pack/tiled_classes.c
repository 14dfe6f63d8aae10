// What Tiled's objects get from their layers, and what anything gets from its class in a project.
#include "tests/support/studio.h"

static void write_map(const char *path, const char *attributes, const char *body) {
    write_picture("game/assets/t.png", "wwww/wwww");
    write_file(path, heap_format("<map width='1' height='1' tilewidth='4' tileheight='2' %s>"
                                 "<tileset firstgid='1'><image source='%s/game/assets/t.png'/>"
                                 "<tile id='0' type='Wall'/></tileset>%s</map>",
                                 attributes, getenv("HOME"), body));
}

static const char *object_properties(const char *ini, uint32_t index) {
    Cart cart = packed(ini);
    Map map = map_named(&cart, "MAP_M");
    return properties_of(&map, map_object(&map, index).properties);
}

static const char *picture_of(const Cart *cart, const Map *map, uint32_t cell) {
    MapTile tile;
    ck_assert(map_cell_tile(map, cell, &tile));
    return letters_of(
        raster_sample(extracted("TILES_4X2"), box_at(4 * (int)tile.frame, 0, 4, 2), (Point){4, 2}));
}

TEST(an_object_has_its_layers_parallax_tint_and_opacity) {
    write_map("game/assets/m.tmx", "parallaxoriginx='8'",
              "<group parallaxx='0.5' tintcolor='#ffff00'>"
              "<objectgroup name='far' parallaxx='0.5' tintcolor='#00ffff' opacity='0.5'>"
              "<object gid='1'/></objectgroup>"
              "<objectgroup><object gid='1' visible='0'/></objectgroup>"
              "<layer><data encoding='csv'>1</data></layer></group>"
              "<objectgroup name='near'><object gid='1'/></objectgroup>");
    ck_assert_str_eq(object_properties("", 0),
                     "layer=far parallax_x=0.25 parallax_origin_x=8 opacity=0.5 tint=#00ff00");
    assert_contains(object_properties("", 1), "tint=#ffff00 visible=false");
    ck_assert_str_eq(object_properties("", 2), "layer=near");
    Cart cart = packed("");
    Map map = map_named(&cart, "MAP_M");
    ck_assert_str_eq(picture_of(&cart, &map, map_object(&map, 0).cell), "g.g./.g.g");
    ck_assert_str_eq(picture_of(&cart, &map, map_object(&map, 1).cell), "yyyy/yyyy");
    ck_assert_str_eq(picture_of(&cart, &map, map_object(&map, 2).cell), "wwww/wwww");
    ck_assert_uint_eq(map_layer(&map, 0).tiles.count, 1);
}

static void write_project(const char *path, int health) {
    write_file(
        path,
        heap_format(
            "{\"propertyTypes\": ["
            "{\"name\": \"Wall\", \"members\": [{\"name\": \"solid\", \"type\": \"bool\", \"value\": true}]},"
            "{\"name\": \"Pair\", \"members\": [{\"name\": \"x\", \"value\": 1}, {\"name\": \"y\", \"value\": 2}]},"
            "{\"name\": \"Foe\", \"members\": [{\"name\": \"health\", \"value\": %d},"
            " {\"name\": \"home\", \"type\": \"class\", \"propertyType\": \"Pair\", \"value\": {\"y\": 5}}]},"
            "{\"name\": \"Ring\", \"members\": [{\"name\": \"r\", \"propertyType\": \"Ring\", \"value\": {}}]}]}",
            health));
}

TEST(a_class_gives_its_defaults_to_objects_tiles_layers_maps_and_properties) {
    write_project("game/g.tiled-project", 3);
    write_map(
        "game/assets/levels/m.tmx", "class='Pair'",
        "<layer class='Foe'><data encoding='csv'>1</data></layer><objectgroup>"
        "<object type='Foe'/><object type='Foe'><properties><property name='health' value='9'/>"
        "<property name='to' type='class' propertytype='Pair'><properties>"
        "<property name='x' value='7'/></properties></property></properties></object>"
        "<object gid='1'/><object type='Ring'/></objectgroup>");
    ck_assert_str_eq(object_properties("", 0), "health=3 home.y=5 home.x=1 layer=");
    ck_assert_str_eq(object_properties("", 1), "health=9 to.x=7 to.y=2 home.y=5 home.x=1 layer=");
    ck_assert_str_eq(object_properties("", 2), "solid=true layer=");
    Cart cart = packed("");
    Map map = map_named(&cart, "MAP_M");
    ck_assert_str_eq(properties_of(&map, map.is.properties), "x=1 y=2 class=Pair");
    assert_contains(properties_of(&map, map_layer(&map, 0).properties), "health=3");
    ck_assert_uint_eq(tile_in(&map, 0, 0, 0).flags, 1);
}

TEST(the_project_is_the_nearest_within_the_game_or_the_one_that_is_named) {
    write_map("game/assets/levels/m.tmx", "", "<objectgroup><object type='Foe'/></objectgroup>");
    write_project("above.tiled-project", 1);
    assert_lacks(object_properties("", 0), "health");
    assert_contains(object_properties("[cart]\ntiled_project = ../above.tiled-project", 0),
                    "health=1");
    write_project("game/a.tiled-project", 2);
    assert_contains(object_properties("", 0), "health=2");
    write_project("game/assets/b.tiled-project", 3);
    assert_contains(object_properties("", 0), "health=3");
    write_project("game/assets/b.tiled-project", 4);
    assert_contains(object_properties("", 0), "health=4");
    shell_ok("cd game; cartty pack . -o ../here.cart; cmp ../here.cart ../game.cart");
    write_project("game/assets/c.tiled-project", 5);
    assert_contains(try_packing("").err, "and not from c.tiled-project beside it");
}
