// What LDtk's format allows, in projects that are written here. Their JSON has ' for ".
#include "tests/support/studio.h"

#define INSTANCE(name, type, grid, rest)                                 \
    "{'__identifier':'" name "','__type':'" type "','__gridSize':" #grid \
    ",'__cWid':2,'__cHei':1," rest "}"
#define TILES(tiles) INSTANCE("T", "Tiles", 2, "'__tilesetDefUid':1,'gridTiles':[" tiles "]")
#define LEVEL(name, rest, instances) \
    "{'identifier':'" name "','pxWid':4,'pxHei':2," rest "'layerInstances':[" instances "]}"

static void write_json(const char *path, const char *text) {
    char *copy = heap_format("%s", text);
    for (char *c = copy; (c = strchr(c, '\''));) {
        *c = '"';
    }
    write_file(path, copy);
}

// Tile 0 shows which way up it is, tile 1 is yellow, and tile 2 has one cyan pixel.
static void write_project(const char *rest) {
    write_picture("game/assets/t.png", "kkkkkkkkkk/krgkyykc.k/kbwkyyk..k/kkkkkkkkkk");
    write_json(
        "game/assets/w.ldtk",
        heap_format(
            "{'defs':{'tilesets':[{'uid':1,'relPath':'t.png','pxWid':10,'pxHei':4,'tileGridSize':2,"
            "'padding':1,'spacing':1,'enumTags':[{'enumValueId':'Solid','tileIds':[0]}],"
            "'customData':[{'tileId':1,'data':'ladder, speed=2'},"
            "{'tileId':2,'data':'{\\'water\\':true,\\'solid\\':false}'}]}],"
            "'layers':[{'uid':2,'intGridValuesGroups':[{'uid':1,'identifier':'hazard'}],'intGridValues':["
            "{'value':1,'identifier':'solid','color':'#ff00ff'},"
            "{'value':5,'identifier':'lava','color':'#ff0000','groupUid':1}]},"
            "{'uid':3,'parallaxFactorX':0.25}],"
            "'entities':[{'uid':4,'width':4,'height':6,'pivotX':0.5,'pivotY':1}]},%s}",
            rest));
}

static Map pack_level(const char *level) {
    write_project(heap_format("'levels':[%s]", level));
    Cart cart = packed("");
    return map_named(&cart, "MAP_W");
}

TEST(tiles_flip_and_take_flags_from_tags_and_custom_data) {
    Map map = pack_level(
        LEVEL("A", "", TILES("{'px':[0,0],'src':[1,1],'f':3},{'px':[2,0],'src':[4,1]}")));
    assert_looks("MAP_W", "wbyy/gryy");
    ck_assert(tile_in(&map, 0, 0, 0).flags == 1 && tile_in(&map, 0, 1, 0).flags == 8);
    ck_assert_str_eq(properties_of(&map, tile_in(&map, 0, 1, 0).properties),
                     "ladder=true speed=2 data=ladder, speed=2");
    MapTile unplaced = map_tile(&map, map_layer(&map, 0).tiles.first + 2);
    ck_assert(unplaced.number == 2 && unplaced.flags == 32);
}

TEST(stacked_tiles_and_those_off_the_grid_join_in_their_cells) {
    Map map = pack_level(LEVEL(
        "A", "",
        TILES("{'px':[0,0],'src':[1,1]},{'px':[0,0],'src':[7,1]},{'px':[1,-1],'src':[4,1]}")));
    assert_looks("MAP_W", "cyy./bw..");
    ck_assert(map.is.layer_count == 1 && tile_in(&map, 0, 0, 0).number == 2);
    ck_assert_uint_eq(tile_in(&map, 0, 0, 0).flags, 1 | 32);
}

TEST(a_translucent_tile_blends_with_its_stack_and_else_is_dithered) {
    pack_level(LEVEL(
        "A", "",
        TILES(
            "{'px':[0,0],'src':[4,1],'a':0.5},{'px':[2,0],'src':[1,1]},{'px':[2,0],'src':[4,1],'a':0.5}")));
    assert_looks("MAP_W", "y.?"
                          "?/.y??");
    ck_assert_uint_eq(extracted("MAP_W").pixels[2], 0xFFFF8000);
}

#define GRID(grid, rest) INSTANCE("G", "IntGrid", grid, "'layerDefUid':2," rest)

TEST(an_int_grid_lies_in_front_of_all_tiles_and_sets_the_grid) {
    Map map = pack_level(
        LEVEL("A", "",
              TILES("") "," GRID(1, "'intGridCsv':[5,9]") "," INSTANCE(
                  "Far", "AutoLayer", 2, "'layerDefUid':3,'visible':false,'__pxTotalOffsetX':3")));
    ck_assert(map.is.tile.x == 1 && map.is.columns == 4 && map.is.layer_count == 3);
    ck_assert(tile_in(&map, 2, 0, 0).number == 5 && tile_in(&map, 2, 0, 0).flags == 16);
    ck_assert_int_eq(tile_in(&map, 2, 1, 0).number, 9);
    MapLayer far = map_layer(&map, 0);
    ck_assert(far.parallax.x == PARALLAX_ONE * 3 / 4 && far.offset.x == 3 &&
              far.flags == LAYER_HIDDEN);
    assert_looks("MAP_W", "r.../...."); // In its colours, since the level has no tiles.

    map = pack_level(LEVEL(
        "A", "",
        GRID(
            2,
            "'__tilesetDefUid':1,'intGrid':[{'coordId':1,'v':0}],'autoLayerTiles':[{'px':[0,0],'src':[4,1]}]")));
    ck_assert_str_eq(text_of(&map, map_layer(&map, 0).name), "G_tiles");
    ck_assert_str_eq(text_of(&map, map_layer(&map, 1).name), "G");
    ck_assert(tile_in(&map, 1, 1, 0).number == 1 && tile_in(&map, 1, 1, 0).flags == 1);
    assert_looks("MAP_W", "yy../yy..");
}

TEST(entities_become_objects_with_their_fields) {
    Map map = pack_level(LEVEL(
        "A", "'worldX':64,'fieldInstances':[{'__identifier':'dark','__value':true}],",
        INSTANCE(
            "E", "Entities", 2,
            "'__pxTotalOffsetY':10,'entityInstances':[{'__identifier':'Mob','iid':'m-1','px':[8,8],'__pivot':[0.5,1],"
            "'width':4,'height':6,'__tags':['foe'],'__tile':{'tilesetUid':1,'x':4,'y':1,'w':2,'h':2},'fieldInstances':["
            "{'__identifier':'life','__value':3},{'__identifier':'none','__value':null},"
            "{'__identifier':'to','__value':{'entityIid':'d-2','levelIid':'x'}},"
            "{'__identifier':'path','__value':[{'cx':1,'cy':0}]}]}]")));
    MapObject mob = map_object(&map, 0);
    MapTile tile;
    ck_assert(mob.x == 6 && mob.y == 12 && mob.w == 4 && mob.h == 6 &&
              map_cell_tile(&map, mob.cell, &tile) && tile.number == 1);
    ck_assert_str_eq(heap_format("%s %s", text_of(&map, mob.type), text_of(&map, mob.name)),
                     "Mob m-1");
    ck_assert_str_eq(properties_of(&map, mob.properties),
                     "life=3 to=d-2 path=1 path.0.cx=1 path.0.cy=0 foe=true layer=E");
    ck_assert(mob.points.count == 1 && map_point(&map, 0).x == 3 && map_point(&map, 0).y == 11);
    ck_assert_str_eq(properties_of(&map, map.is.properties), "dark=true name=A world_x=64");
}

TEST(an_old_entity_takes_its_size_and_pivot_from_its_definition) {
    Map map = pack_level(LEVEL(
        "A", "",
        INSTANCE(
            "E", "Entities", 2,
            "'entityInstances':[{'defUid':4,'px':[8,8],'__tile':{'tilesetUid':1,'srcRect':[4,1,2,2]}}]")));
    MapObject mob = map_object(&map, 0);
    MapTile tile;
    ck_assert(mob.x == 6 && mob.y == 2 && mob.w == 4 && mob.h == 6);
    ck_assert(map_cell_tile(&map, mob.cell, &tile) && tile.number == 1);
}

TEST(each_reference_in_a_list_is_an_iid) {
    Map map = pack_level(LEVEL(
        "A",
        "'fieldInstances':[{'__identifier':'to','__value':[{'entityIid':'a','levelIid':'x'},null,{'entityIid':'b'}]}],",
        ""));
    ck_assert_str_eq(properties_of(&map, map.is.properties), "to=3 to.0=a to.2=b name=A");
}

TEST(a_background_is_cropped_and_scaled) {
    Map map = pack_level(LEVEL(
        "A",
        "'bgRelPath':'t.png','__bgPos':{'topLeftPx':[1,0],'scale':[2,1],'cropRect':[1,1,2,1]},",
        ""));
    Cart cart = packed("");
    MapLayer layer = map_layer(&map, 0);
    ck_assert(layer.flags == LAYER_IS_PICTURE && layer.offset.x == 1 &&
              has_asset(&cart, "TILES_4X1"));
    assert_looks("TILES_4X1", "rrgg");
}

TEST(each_level_of_each_world_has_a_constant_and_the_editors_files_have_none) {
    write_project(
        "'levels':[],'worlds':[{'identifier':'Up','levels':[" LEVEL("Start", "", TILES("{'px':[0,0],'src':[4,1]}")) "," LEVEL(
            "End", "",
            "") "]},"
                "{'identifier':'Down','levels':[{'identifier':'End','layerInstances':null,'externalRelPath':'w/End.ldtkl'}]}]");
    write_json("game/assets/w/End.ldtkl", LEVEL("End", "", TILES("{'px':[2,0],'src':[4,1]}")));
    shell_ok(
        "cd game/assets; mkdir -p w/backups/1 w/png; cp w.ldtk w/backups/1; cp t.png w/png; cp w.ldtk w.backup.ldtk");
    Cart cart = packed("");
    assert_looks("MAP_W", "yy../yy..");
    assert_looks("MAP_W_START", "yy../yy..");
    assert_looks("MAP_W_DOWN_END", "..yy/..yy");
    ck_assert(has_asset(&cart, "MAP_W_UP_END") && has_asset(&cart, "SPR_T") &&
              asset_count(&cart) == 6);

    write_file("game/assets/w start.map", "# = blank\n#");
    assert_refused(
        "", "level Start: error: this and game/assets/w start.map would both be MAP_W_START");
}

static const char *const MISTAKES[][2] = {
    {"\n\n'levels':[,]", "w.ldtk:3: error: this is not a whole JSON object"},
    {"'levels':[]", "there are no levels here"},
    {"'levels':[{'externalRelPath':'gone.ldtkl'}]", "this refers to 'gone.ldtkl'"},
    {"'levels':[{'pxWid':9999999,'pxHei':16}]", "8192 tiles a side"},
    {"'levels':[" LEVEL("A", "", INSTANCE("T", "Tiles", 2, "'gridTiles':[{}]")) "]",
     "'T' has tiles but no tile set"},
};

TEST_ROWS(a_project_that_cannot_be_packed_names_the_cause, COUNT_OF(MISTAKES)) {
    write_project(MISTAKES[row][0]);
    assert_refused("", MISTAKES[row][1]);
}
