// Darkness, lights and shade tables.
#include "tests/support/fixture.h"
#include "tests/support/shell.h"

// The tables make GROUND into 1, 2, 3 and 4, from the darkest.
enum { SIDE = 64, GROUND = 9, TABLES = 4 };

static Fixture *f;
static uint32_t tables;

static void begin(bool has_cells) {
    f = fixture_new();
    f->config.settings.width = f->config.settings.height = SIDE;
    f->config.settings.mode = has_cells ? SCREEN_CELLS : SCREEN_PIXELS;
    fixture_load(f, EMPTY_MODULE);
    uint8_t bytes[TABLES][256];
    memset(bytes, COLOUR_NONE, sizeof bytes);
    for (int i = 0; i < TABLES; i++) {
        bytes[i][GROUND] = (uint8_t)(1 + i);
    }
    tables = fixture_poke(f, bytes, sizeof bytes);
}

static void begin_dark_tick(void) {
    fixture_begin(f);
    CT(f, clear, GROUND);
    CT(f, darkness_tables, tables, TABLES);
}

static const char *row_from(int x, int y, int count) {
    char *row = heap_take((size_t)count + 1, 1);
    for (int i = 0; i < count; i++) {
        row[i] = (char)('0' + fixture_pixel(f, x + i, y));
    }
    return row;
}

TEST(a_light_is_round_and_fades_in_bands) {
    begin(false);
    begin_dark_tick();
    CT(f, light, 30, 30, 12, 1);
    fixture_end(f, ALPHA_ONE);
    ck_assert_str_eq(row_from(30, 30, 14), "99999944433211");
    for (int i = 0; i < 20 * 20; i++) {
        int colour = fixture_pixel(f, 30 + i % 20, 30 + i / 20);
        assert_quietly(colour == fixture_pixel(f, 30 - i / 20, 30 - i % 20), "at %d", i);
    }
}

TEST(lights_add_up_and_darkness_keeps_to_its_clip_and_its_layers) {
    begin(false);
    fixture_begin(f);
    CT(f, clear, GROUND);
    CT(f, camera, 100, 0);
    CT(f, light, 110, 10, 5, 0.25);
    CT(f, light, 120, 10, 5, 0.25);
    CT(f, layer, 1);
    CT(f, light, 20, 10, 5, 0.25);
    CT(f, clip, 0, 0, 40, SIDE);
    CT(f, darkness_tables, tables, TABLES);
    CT(f, point, 30, 10, GROUND);
    CT(f, point, 31, 10, 7);
    CT(f, layer, 2);
    CT(f, point, 32, 10, GROUND);
    CT(f, light, 35, 10, 5, 1);
    fixture_end(f, ALPHA_ONE);
    ck_assert(fixture_pixel(f, 10, 10) == 2 && fixture_pixel(f, 20, 10) == 3);
    ck_assert_str_eq(row_from(30, 10, 12), "179111111199");
}

TEST(a_light_slides_with_its_object_and_grows_with_the_zoom) {
    begin(false);
    for (int tick = 0; tick < 2; tick++) {
        begin_dark_tick();
        CT(f, zoom, 2);
        CT(f, smooth, 1, 28 + 8 * tick, 32);
        CT(f, light, 28 + 8 * tick, 32, 2, 64);
        fixture_end(f, ALPHA_ONE / 2);
    }
    ck_assert_str_eq(row_from(28, 33, 11), "11999999911");
}

TEST(too_many_lights_in_view_give_a_warning) {
    write_game("void cart_tick(void) { ct_darkness(0, 1); for (int i = 0; i < 3000; i++)"
               "ct_light(i < 1024 + ct_ticks() / 2 ? 80 : 900, 48, 2, 1); }");
    ck_assert_str_eq(run_game("--ticks 2").err, "");
    assert_contains(run_game("--ticks 3").err, "tick 2: more than 1024 lights");
}

TEST(zoomed_lights_count_as_the_pixels_that_they_cover) {
    write_file("game/cart.ini", "[screen]\nsize = 640x360");
    write_game("void cart_tick(void) { ct_clear(CT_WHITE); ct_zoom(16); ct_darkness(CT_BLACK, 1);"
               "for (int i = 0; i < 600 * ct_ticks(); i++) ct_light(320, 180, 20, 0.001f);"
               "ct_light(320, 180, 9, 64); }");
    run_game("--ticks 1 --shot few.png");
    run_game("--ticks 2 --shot many.png");
    Image few = read_png("few.png");
    ck_assert(image_at(few, 320, 180) != image_at(few, 0, 0));
    ck_assert(image_at(read_png("many.png"), 320, 180) == image_at(few, 0, 0));
}

TEST(characters_are_darkened_too_and_a_light_is_half_as_many_rows) {
    begin(true);
    begin_dark_tick();
    CT(f, cell, 30, 33, 'a', GROUND, GROUND);
    CT(f, cell, 30, 36, 'b', GROUND, 7);
    CT(f, light, 30, 30, 10, 64);
    fixture_end(f, ALPHA_ONE);
    const Page *page = &f->renderer.page;
    ck_assert(page_cell(page, 30, 33)->fg == GROUND && page_cell(page, 39, 30)->bg == GROUND);
    const ArtCell *dark = page_cell(page, 30, 36);
    ck_assert(dark->codepoint == 'b' && dark->fg == 1 && dark->bg == 7);
}

TEST(shades_are_the_nearest_colours_of_the_palette_as_it_is_now) {
    write_file("game/greys.hex", "000000\n404040\n808080\nffffff\nff0000\n808080\n");
    write_file("game/cart.ini", "[screen]\npalette = greys.hex");
    write_game(
        "void cart_tick(void) { uint8_t t[256]; ct_shade_table(t, 0, 0);"
        "if (ct_ticks()) { ct_palette_set(200, 0x800000); ct_shade_table(t, 0, 0.5f); }"
        "ct_log(\"%d %d %d %d %d %d %d\", t[2], t[3], t[4], t[5], t[99], t[255], ct_nearest_colour(0x901010));"
        "ct_clear(4); ct_darkness(0, 0.5f); ct_light(80, 48, 20, 1); }");
    ck_assert_str_eq(run_game("--ticks 2 --shot a.png").out,
                     "2 3 4 5 99 255 1\n1 2 200 1 99 255 200\n");
    Image shot = read_png("a.png");
    ck_assert(image_at(shot, 0, 0) == 0x800000 && image_at(shot, 80, 48) == 0xFF0000);
}
