// How maps are drawn.
#include "tests/support/test.h"
#include "tests/support/world.h"
#include "tools/pack/data/map_writer.h"

static uint32_t map;

// Tiles 0 to 2 are one pixel of colours 1 to 3, and tile 3 shows 0 and then 1, for a tick each.
static Fixture *load(void (*change)(MapLayer *back, MapLayer *front)) {
    Fixture *f = fixture_new();
    f->config.settings.width = f->config.settings.height = 16;
    f->config.settings.tick_rate = 10;
    fixture_sprite(f, 1, 1, 3, (uint8_t[]){1, 2, 3});
    MapWriter writer = {.is = {3, 1, {1, 1}}};
    for (uint32_t i = 0; i < 4; i++) {
        *LIST_ADD(&writer.tiles) =
            (MapTile){.frame = i % 3, .number = (int32_t)i, .steps = {0, i / 3 * 2}};
        *LIST_ADD(&writer.steps) = (MapStep){i, 100 * (i + 1)};
    }
    memcpy(map_layer_cells(&writer,
                           map_add_layer(&writer, BYTES_OF("back"), (Point){3, 1}, (Point){1, 1})),
           (uint32_t[]){1, 2, 4}, 12);
    map_layer_cells(&writer,
                    map_add_layer(&writer, BYTES_OF("front"), (Point){3, 1}, (Point){1, 1}))[1] = 3;
    if (change) {
        change(&writer.layers.items[0], &writer.layers.items[1]);
    }
    PackedAsset asset = {0};
    map_finish(&writer, &f->assets, &asset);
    map = fixture_asset(f, ASSET_MAP, "MAP_TEST", buffer_bytes(&asset.bytes));
    fixture_load_world(f);
    return f;
}

static const char *top_row(Fixture *f, int layer) {
    fixture_begin(f);
    layer < 0 ? CT(f, map, map, 0, 0) : CT(f, map_layer, map, layer, 0, 0);
    fixture_end(f, ALPHA_ONE);
    char *row = heap_take(9, 1);
    for (int x = 0; x < 8; x++) {
        row[x] = (char)('0' + fixture_pixel(f, x, 0));
    }
    return row;
}

TEST(tiles_animate_and_show_their_changes) {
    Fixture *f = load(NULL);
    ck_assert_str_eq(top_row(f, -1), "13200000");
    ck_assert_str_eq(top_row(f, 0), "12100000");
    uint64_t digest = draw_list_digest(&f->console.list);
    CT(f, tile_set, map, 0, 0, 0, 2);
    ck_assert(digest != draw_list_digest(&f->console.list));
    uint32_t front = CT(f, map_find_layer, map, fixture_poke(f, "front", 5), 5);
    CT(f, tile_set, map, front, 1, 0, -1);
    ck_assert_str_eq(top_row(f, -1), "32200000");
    CT(f, map_reset, map);
    ck_assert_str_eq(top_row(f, -1), "13100000");
}

static void repeat_and_hide(MapLayer *back, MapLayer *front) {
    back->flags = LAYER_REPEATS_X;
    front->flags = LAYER_HIDDEN;
}

TEST(a_layer_repeats_and_a_hidden_one_shows_only_by_name) {
    Fixture *f = load(repeat_and_hide);
    ck_assert_str_eq(top_row(f, 1), "03000000");
    CT(f, camera, -1, 0);
    ck_assert_str_eq(top_row(f, -1), "11211211");
    ck_assert_uint_eq(CT(f, tile, map, 1, 0), 2);
}

static void set_back(MapLayer *back, MapLayer *front) {
    front->parallax.x = PARALLAX_ONE / 2;
}

TEST(a_far_layer_moves_less_and_is_not_collided_with) {
    Fixture *f = load(set_back);
    ck_assert_str_eq(top_row(f, 1), "00000300");
    CT(f, camera, 4, 0);
    ck_assert_str_eq(top_row(f, 1), "00030000");
    ck_assert_uint_eq(CT(f, tile, map, 1, 0), 1);
}

enum { WIDE = 150, CELLS = WIDE * WIDE };

static Bytes stored_tiles(Fixture *f) {
    uint8_t *bytes = heap_take(CELLS, 3 * sizeof(uint32_t));
    uint8_t *end = bytes;
    StreamOut out = stream_into(&end);
    tiles_write(&f->console.kit.tiles, &out);
    return (Bytes){bytes, out.size_bytes};
}

// Hashes depend on this form: each cell that differs from the cart's, in the order of their places.
TEST(the_stored_tiles_are_exactly_those_that_differ) {
    static uint32_t packed[CELLS], now[CELLS];
    for (int i = 0; i < CELLS; i++) {
        packed[i] = now[i] = (uint32_t)random_int(0, 2);
    }
    Fixture *f = fixture_new();
    map = fixture_map(f, fixture_sprite(f, 1, 1, 2, (uint8_t[]){1, 2}), WIDE, WIDE, packed);
    fixture_load_world(f);
    for (int round = 0; round < 60; round++) {
        for (int left = round % 10 ? 5 : 5000; left > 0; left--) {
            int place = left % 2 ? random_int(0, CELLS - 1) : CELLS - random_int(1, 2);
            now[place] = (uint32_t)random_int(0, 2);
            CT(f, tile_set, map, 0, place % WIDE, floor_div(place, WIDE), (int)now[place] - 1);
        }
        Buffer expected = {0};
        for (uint32_t place = 0; place < CELLS; place++) {
            if (now[place] != packed[place]) {
                buffer_add(&expected, (uint32_t[]){map, place, now[place]}, 3 * sizeof(uint32_t));
            }
        }
        Bytes stored = stored_tiles(f);
        ck_assert(bytes_equal(stored, buffer_bytes(&expected)));

        CT(f, map_reset, map);
        ck_assert_uint_eq(stored_tiles(f).size, 0);
        if (round % 4) {
            tiles_read(&f->console.kit.tiles, &(StreamIn){stored});
        } else {
            memcpy(now, packed, sizeof now);
        }
        ck_assert_mem_eq(tiles_map(&f->console.kit.tiles, &f->cart, 1).cell_table, now, sizeof now);
    }
}
