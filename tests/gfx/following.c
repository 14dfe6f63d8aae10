// Real sprites and tiles, in the frames that fall between ticks.
#include "tests/support/fixture.h"
#include "tests/support/test.h"

enum { HERO_COLOUR = 1, TILE_COLOUR = 2, KEY = 1 };

static Fixture *f;
static uint32_t hero;
static uint32_t map; // One tile, at x = 8.

static void begin(void) {
    f = fixture_new();
    hero = fixture_sprite(f, 1, 1, 1, (uint8_t[]){HERO_COLOUR});
    uint32_t tile = fixture_sprite(f, 1, 1, 1, (uint8_t[]){TILE_COLOUR});
    map = fixture_map(f, tile, 9, 1, (uint32_t[9]){[8] = 1});
    fixture_load(f, EMPTY_MODULE);
    fixture_begin(f);
    fixture_end(f, ALPHA_ONE);
}

// Of the tick that ended last.
static int x_of(int colour, int32_t alpha) {
    render(&f->renderer, &f->console.list, alpha);
    const uint8_t *row = canvas_at(&f->renderer.canvas, 0, 0);
    const uint8_t *found = memchr(row, colour, (size_t)f->renderer.canvas.width);
    ck_assert_ptr_nonnull(found);
    return (int)(found - row);
}

static void draw_tick(double camera_x, double hero_x, bool is_tracked) {
    fixture_begin(f);
    CT(f, camera, camera_x, 0);
    CT(f, map, map, 0, 0);
    CT(f, smooth, is_tracked ? KEY : 0, hero_x, 0);
    CT(f, sprite, hero, 0, hero_x, 0, 0);
    fixture_end(f, ALPHA_ONE);
}

TEST(a_sprite_that_wraps_is_at_an_edge_half_way_through_the_tick) {
    begin();
    draw_tick(0, 155, true);
    draw_tick(0, 159, true);
    ck_assert_int_eq(x_of(HERO_COLOUR, ALPHA_ONE / 2), 157);
    draw_tick(0, 0, true);
    ck_assert_int_eq(x_of(HERO_COLOUR, ALPHA_ONE / 2), 0);
}

TEST_ROWS(a_sprite_keeps_its_distance_from_a_maps_tile_under_a_creeping_camera, 2) {
    begin();
    for (int tick = 0; tick < 32; tick++) {
        draw_tick(0.25 * tick, 10.5, row);
        for (int32_t alpha = 0; alpha <= ALPHA_ONE; alpha += ALPHA_ONE / 4) {
            ck_assert_int_eq(x_of(HERO_COLOUR, alpha) - x_of(TILE_COLOUR, alpha), 2);
        }
    }
    ck_assert_int_eq(x_of(TILE_COLOUR, ALPHA_ONE), 1);
}

TEST_ROWS(a_followed_sprite_stands_still_in_all_three_frames_of_each_tick, 2) {
    begin();
    for (int tick = 0; tick < 20; tick++) {
        double x = 100 + tick * 2.75;
        draw_tick(x - 80, x, row);
        for (int frame = 0; frame < 3; frame++) {
            ck_assert_int_eq(x_of(HERO_COLOUR, frame * ALPHA_ONE / 3), 80);
        }
    }
}
