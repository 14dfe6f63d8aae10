// Collision shapes from Tiled, as a cart meets them.
#include "kernel/cart/shapes.h"
#include "tests/support/studio.h"

#define ON_TILE(attributes, inside) \
    "<tile id='0' " attributes "><objectgroup>" inside "</objectgroup></tile>"
#define CELL(gid) "<layer><data encoding='csv'>0,0,0,0," #gid ",0,0,0,0</data></layer>"
#define SET(inside) \
    "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='t.png'/>" inside "</tileset>"
#define CORNER SET(ON_TILE("", "<object x='1' y='2' width='2' height='4'/>"))
#define OBJECTS(attributes, inside) "<objectgroup " attributes ">" inside "</objectgroup>"
#define PROPERTY(name, value) \
    "<properties><property name='" name "' type='bool' value='" value "'/></properties>"
#define BOX "x='9' y='10' width='4' height='5'"

// Each map gives the flags of its middle cell; where wide boxes stop that come at it from the left,
// the right, above and below; and the flags that it has anywhere.
static const struct {
    const char *inside;
    const char *expected;
} MAPS[] = {
    {SET(ON_TILE("", "<object width='8' height='8'/>")) CELL(1), "1: 8 16 8 16: 1"},
    {CORNER CELL(1), "1: 9 11 10 14: 1"},
    {CORNER CELL(2147483649), "1: 13 15 10 14: 1"},
    {CORNER CELL(536870913), "1: 10 14 9 11: 1"},
    {CORNER CELL(1610612737), "1: 10 14 13 15: 1"},
    {CORNER "<layer offsetx='3'><data encoding='csv'>0,0,0,0,1,0,0,0,0</data></layer>",
     "1: 12 14 10 14: 1"},
    {SET(ON_TILE("", "<object x='-7' y='-6' width='2' height='2'/>")) CELL(1), "1: 1 3 2 4: 1"},
    {SET(ON_TILE("", "<object x='4'><polygon points='0,0 -3,7 2,5'/></object>")) CELL(1),
     "1: 9 14 8 15: 1"},
    {SET(ON_TILE("type='one_way'", "<object y='3' width='8' height='2'/>")) CELL(1),
     "2: - - 11 -: 2"},
    {SET(ON_TILE("type='hazard'", "<object y='3' width='8' height='2'/>")) CELL(1),
     "16: - - - -: 16"},
    {SET(ON_TILE("", "<object x='4' y='4'><point/></object>")) CELL(1), "0: - - - -: 0"},
    {SET(ON_TILE("", PROPERTY("x", "true") "<object width='8' height='8'>" PROPERTY(
                         "solid", "false") "</object>")) CELL(1),
     "0: - - - -: 0"},
    {OBJECTS("name='Things'", "<object " BOX "/>"), "0: - - - -: 0"},
    {OBJECTS("name='Collision'", "<object " BOX "/>"), "0: 9 13 10 15: 1"},
    {OBJECTS("", "<object type='Solid' rotation='90' " BOX "/>"), "0: 4 9 10 14: 1"},
    {OBJECTS("", PROPERTY("solid", "true") "<object " BOX "><ellipse/></object>"),
     "0: 9 13 10 15: 1"},
    {OBJECTS("class='solid'", "<object " BOX ">" PROPERTY("solid", "false") "</object>"),
     "0: - - - -: 0"},
    {OBJECTS("name='solid'", "<object x='5' y='6'><polyline points='0,0 9,0 9,7'/></object>"),
     "0: 5 14 6 13: 1"},
    {CORNER OBJECTS("", "<object gid='2147483649' x='4' y='20' width='16' height='16'/>"),
     "0: 14 18 8 16: 1"},
    {CORNER OBJECTS("", "<object gid='1' type='crate' x='4' y='20'/>"), "0: - - - -: 0"},
};

#define PROBES                                                                                     \
    "#include <cartty/grid.h>\n#include <stdio.h>\n"                                               \
    "static void stop(CtAsset map, CtRect box, float dx, float dy) {"                              \
    "  if (!ct_move_and_slide(map, &box, dx, dy, 0)) { printf(\" -\"); return; }"                  \
    "  printf(\" %.0f\", dx > 0 ? box.x + box.w : dx ? box.x : dy > 0 ? box.y + box.h : box.y); }" \
    "static void probe(CtAsset map) { printf(\"%u:\", ct_tile_flags(map, 1, 1));"                  \
    "  stop(map, (CtRect){-9, -9, 2, 50}, 99, 0); stop(map, (CtRect){40, -9, 2, 50}, -99, 0);"     \
    "  stop(map, (CtRect){-9, -9, 50, 2}, 0, 99); stop(map, (CtRect){-9, 40, 50, 2}, 0, -99);"     \
    "  printf(\": %u\\n\", ct_flags_in(map, (CtRect){0, 0, 24, 24})); }\n"

static void write_tile(void) {
    write_picture("game/assets/t.png",
                  "rrrrrrrr/rrrrrrrr/rrrrrrrr/rrrrrrrr/rrrrrrrr/rrrrrrrr/rrrrrrrr/rrrrrrrr");
}

static void write_map(const char *name, const char *inside) {
    write_file(
        heap_format("game/assets/%s.tmx", name),
        heap_format("<map width='3' height='3' tilewidth='8' tileheight='8'>%s</map>", inside));
}

TEST(shapes_on_tiles_and_objects_stop_a_box_where_they_are_drawn) {
    Buffer calls = {0};
    Buffer expected = {0};
    write_tile();
    for (size_t i = 0; i < COUNT_OF(MAPS); i++) {
        write_map(heap_format("m%zu", i), MAPS[i].inside);
        buffer_format(&calls, "probe(MAP_M%zu);", i);
        buffer_format(&expected, "%s\n", MAPS[i].expected);
    }
    write_file(
        "game/assets/j.tmj",
        "{\"width\":3,\"height\":3,\"tilewidth\":8,\"tileheight\":8,\"tilesets\":[{\"firstgid\":1,"
        "\"image\":\"t.png\",\"tiles\":[{\"id\":0,\"objectgroup\":{\"objects\":[{\"x\":4,\"polygon\":"
        "[{\"x\":0,\"y\":0},{\"x\":2,\"y\":5},{\"x\":-3,\"y\":7}]}]}}]}],"
        "\"layers\":[{\"type\":\"tilelayer\",\"data\":[0,0,0,0,1,0,0,0,0]}]}");
    write_game(heap_format("%svoid cart_tick(void) { %s probe(MAP_J);"
                           "ct_tile_set(MAP_J, 0, 1, 1, -1); probe(MAP_J); }",
                           PROBES, buffer_string(&calls)));
    Outcome run = run_game("--ticks 1");
    ck_assert_str_eq(run.err, "");
    ck_assert_str_eq(run.out,
                     heap_format("%s1: 9 14 8 15: 1\n0: - - - -: 0\n", buffer_string(&expected)));
}

// A ragged ring of many small triangles and one concave wall, around boxes that are thrown about.
TEST(no_box_passes_through_a_shape_or_sticks_in_one) {
    Buffer objects = {0};
    buffer_format(&objects,
                  "<object><polygon points='-20,-20 220,-20 220,220 -20,220 -20,101 3,101 "
                  "40,190 130,199 197,150 180,70 199,9 100,31 8,2 3,101 -20,101'/></object>");
    for (int i = 0; i < 60; i++) {
        buffer_format(
            &objects,
            "<object x='%d' y='%d' rotation='%d'><polygon points='0,0 %d,1 2,%d'/></object>",
            random_int(20, 180), random_int(0, 1) ? random_int(20, 80) : random_int(125, 190),
            random_int(0, 359), random_int(3, 12), random_int(3, 12));
    }
    write_map("m", heap_format(OBJECTS("name='solid'", "%s"), buffer_string(&objects)));
    write_game(
        "#include <cartty/grid.h>\nstatic CtRect boxes[4]; static float far[4];"
        "void cart_tick(void) { for (int i = 0; i < 4; i++) { CtRect *b = &boxes[i];"
        "  if (!b->w) { *b = (CtRect){100, 100, 1 + 1.7f * i, 6 - i}; }"
        "  float most = (float)(1 << ct_random_int(0, 9)) / 8; CtRect was = *b;"
        "  ct_move_and_slide(MAP_M, b, ct_random_float(-most, most) * ct_chance(0.8f),"
        "                    ct_random_float(-most, most) * ct_chance(0.8f), 4 * i);"
        "  ct_assert(!ct_flags_in(MAP_M, *b) && b->x > 0 && b->x < 200 && b->y > 0 && b->y < 200);"
        "  far[i] += ct_ticks() > 900 ? fabsf(b->x - was.x) : 0;"
        "  ct_assert(ct_ticks() < 999 || far[i] > 40); } }");
    Outcome run = run_game("--ticks 1000");
    ck_assert_msg(run.status == 0, "%s", run.err);
}

static void count_corners(void *count, const PlacedShape *placed) {
    for (uint32_t i = 0; i <= placed->shape.points.count; i++) {
        *(int *)count += placed_point(placed, i).x > 0;
    }
}

static int corners_in(Bytes bytes) {
    Map map = map_of(bytes);
    int count = 0;
    shapes_search(&map, &(ShapeSearch){{-99, -99, 99, 99}, UINT8_MAX, count_corners, &count, 9999});
    return count;
}

TEST(forged_shapes_are_refused_or_harmless) {
    static const uint32_t VALUES[] = {0, 7, 0x7FC00000, 0x7FFFFFFF, 0xFFFFFFFF};
    write_tile();
#define TWO "<object " BOX "/><object " BOX "/>"
    write_map("m", CORNER CELL(1) OBJECTS("name='solid'", TWO TWO TWO));
    Cart cart = packed("");
    Bytes good = asset_named(&cart, "MAP_M").bytes;
    ck_assert_int_eq(corners_in(good), 7 * 5);
    int refused = 0;
    for (uint32_t at = good.size - map_of(good).shapes.size; at < good.size; at += 4) {
        for (size_t i = 0; i < COUNT_OF(VALUES); i++) {
            uint8_t *copy = memcpy(heap_take(good.size, 1), good.data, good.size);
            put_u32(copy + at, VALUES[i]);
            Bytes forged = {copy, good.size};
            bool is_valid = map_is_valid(&cart, forged);
            refused += !is_valid;
            ck_assert_int_le(is_valid ? corners_in(forged) : 0, 1000);
        }
    }
    ck_assert(refused > 0 && !map_is_valid(&cart, bytes_slice(good, 0, good.size - 1)));
}

TEST(a_mistyped_slope_gives_a_warning) {
    write_game("void cart_tick(void) {}");
    write_file("game/assets/tiles.sprite", "11\n11\n");
    write_file("game/assets/m.map",
               "tiles = tiles\na = 0 slope=0-2\nb = 0 slope=0.5..2\nc = 0 slope=-1.5\n\nabc\n");
    const char *warnings = shell("cartty pack game").err;
    assert_contains(warnings, "m.map: warning: a tile's `slope` is '0-2', so it is no slope.");
    assert_contains(warnings, "'0.5..2'");
    assert_lacks(warnings, "-1.5");
}
