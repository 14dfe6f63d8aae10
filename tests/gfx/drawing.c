// What the drawing calls put on the screen.
#include "tests/support/fixture.h"
#include "tests/support/test.h"

static Fixture *f;
static uint32_t arrow; // 3x2, in two frames.
static uint32_t map;

static void begin(void) {
    f = fixture_new();
    f->config.settings.draws = 100;
    arrow = fixture_sprite(f, 3, 2, 2, (uint8_t[]){1, 2, 3, 4, COLOUR_NONE, 6, 7, 7, 7, 7, 7, 7});
    map = fixture_map(f, arrow, 3, 1, (uint32_t[]){1, 0, 1 | CT_FLIP_X << CELL_FLIP_SHIFT});
    fixture_load(f, EMPTY_MODULE);
    fixture_begin(f);
}

// Rows of hex digits with spaces between, and '.' for colour 0.
static const char *picture(int width, int height) {
    Buffer text = {0};
    for (int y = 0; y < height; y++) {
        buffer_add(&text, " ", y > 0);
        for (int x = 0; x < width; x++) {
            buffer_format(&text, "%c", ".123456789abcdef"[fixture_pixel(f, x, y) % 16]);
        }
    }
    return buffer_string(&text);
}

// Renders, compares the top left of the screen, and starts the next tick.
#define assert_shows_at(alpha, expected)                                         \
    ({                                                                           \
        int width = (int)strcspn(expected, " ");                                 \
        fixture_end(f, alpha);                                                   \
        const char *shown = picture(width, (int)sizeof(expected) / (width + 1)); \
        ck_assert_str_eq(shown, expected);                                       \
        fixture_begin(f);                                                        \
    })
#define assert_shows(expected) assert_shows_at(ALPHA_ONE, expected)

static uint32_t poke_text(const char *text) {
    return fixture_poke(f, text, strlen(text));
}

TEST(shapes_have_their_pixels) {
    begin();
    CT(f, rect, 0.9, -1, 2.9, 3, 1);
    CT(f, rect_outline, 3, 0, 3, 3, 2);
    CT(f, point, 0, 2, 3);
    CT(f, rect, 0, 0, -5, 5, 4);
    assert_shows("11.222 11.2.2 3..222");
    CT(f, line, 0, 0, 5, 2, 1);
    CT(f, line, 0, 3, 0, 1, 2);
    assert_shows("11.... 2.11.. 2...11 2.....");
    CT(f, circle, 1, 1, 1, 1);
    CT(f, circle_outline, 5, 2, 2, 2);
    assert_shows(".1..222. 1112...2 .1.2...2 ...2...2 ....222.");
    CT(f, ellipse, 0, 0, 8, 3, 1);
    assert_shows("..1111.. 11111111 ..1111..");
    CT(f, triangle, 0, 0, 4, 0, 0, 4, 1);
    CT(f, triangle_outline, 6, 0, 6, 4, 2, 4, 2);
    assert_shows("11111.2 1111.22 111.2.2 11.2..2 1.22222");
}

static void count_up_in_shade(void) {
    CT(f, remap_table, fixture_poke(f, (uint8_t[]){1, 2, 3, COLOUR_NONE}, 4), 4);
}

TEST(a_shade_remaps_what_is_beneath) {
    begin();
    CT(f, sprite, arrow, 0, 0, 0, 0);
    CT(f, layer, 1);
    count_up_in_shade();
    CT(f, rect, 0, 0, 4, 2, CT_SHADE);
    assert_shows("2331. 4161. .....");
    count_up_in_shade();
    CT(f, pattern, 0x5A5A);
    CT(f, clip, 1, 0, 9, 9);
    CT(f, rect, -9, -9, 13, 11, CT_SHADE);
    assert_shows(".1.1. ..1.. .....");
}

TEST(a_shade_covers_each_pixel_of_its_shape_once) {
    static uint8_t solid[48][48];
    begin();
    for (int trial = 0; trial < 600; trial++) {
        double a[6];
        for (int i = 0; i < 6; i++) {
            a[i] = random_int(0, trial % 5 ? 40 : 3);
        }
        for (int colour = 0; colour <= CT_SHADE; colour += CT_SHADE) {
            count_up_in_shade();
            switch (trial % 6) {
            case 0: CT(f, triangle, a[0], a[1], a[2], a[3], a[4], a[5], colour); break;
            case 1: CT(f, triangle_outline, a[0], a[1], a[2], a[3], a[4], a[5], colour); break;
            case 2: CT(f, ellipse, a[0], a[1], a[2], a[3], colour); break;
            case 3: CT(f, ellipse_outline, a[0], a[1], a[2], a[3], colour); break;
            case 4: CT(f, rect_outline, a[0], a[1], a[2], a[3], colour); break;
            default: CT(f, line, a[0], a[1], a[2], a[3], colour);
            }
            fixture_end(f, ALPHA_ONE);
            for (int i = 0; i < 48 * 48; i++) {
                uint8_t shown = (uint8_t)fixture_pixel(f, i % 48, i / 48);
                assert_quietly(!colour || shown == solid[i / 48][i % 48], "trial %d", trial);
                solid[i / 48][i % 48] = shown;
            }
            fixture_begin(f);
        }
    }
}

TEST(an_outline_is_the_edge_of_its_filled_shape) {
    begin();
    for (int trial = 0; trial < 400; trial++) {
        double a[6];
        for (int i = 0; i < 6; i++) {
            a[i] = random_int(1, 45);
        }
        if (trial % 2) {
            CT(f, triangle, a[0], a[1], a[2], a[3], a[4], a[5], 1);
            CT(f, remap, 3, 2);
            CT(f, triangle_outline, a[0], a[1], a[2], a[3], a[4], a[5], 3);
        } else {
            CT(f, ellipse, a[0], a[1], a[2], a[3], 1);
            CT(f, ellipse_outline, a[0], a[1], a[2], a[3], 2);
        }
        fixture_end(f, ALPHA_ONE);
        int drawn = 0;
        for (int i = 0; i < 93 * 93; i++) {
            int x = 1 + i % 93;
            int y = 1 + i / 93;
            drawn += fixture_pixel(f, x, y) != 0;
            assert_quietly(fixture_pixel(f, x, y) != 1 ||
                               (fixture_pixel(f, x - 1, y) && fixture_pixel(f, x + 1, y) &&
                                fixture_pixel(f, x, y - 1) && fixture_pixel(f, x, y + 1)),
                           "trial %d leaks at %d, %d", trial, x, y);
        }
        ck_assert_int_gt(drawn, 0);
        fixture_begin(f);
    }
}

TEST(a_line_from_far_away_keeps_its_slope) {
    begin();
    CT(f, line, -2000000, -1000000, 2000000, 1000000, 1);
    assert_shows("1.... .11.. ...11");
}

TEST(sprites_flip_wrap_and_come_in_parts) {
    begin();
    CT(f, sprite, arrow, 0, 0, 0, 0);
    CT(f, sprite, arrow, -2, 3, 0, CT_FLIP_X);
    CT(f, sprite, arrow, 4, 6, 0, CT_FLIP_Y);
    assert_shows("1233214.6 4.66.4123");
    CT(f, sprite_part, arrow, 0, 1, 0, 2, 1, 0, 0, CT_FLIP_X);
    CT(f, sprite_part, arrow, 0, -1, 1, 3, 9, 2, 0, 0);
    CT(f, pixels, fixture_poke(f, (uint8_t[]){8, COLOUR_NONE, 9}, 3), 3, 1, 0, 1);
    fixture_poke(f, "too late", 8);
    assert_shows("32.4. 8.9..");
}

static void warp(double x, double y, const float numbers[6]) {
    uint8_t bytes[40];
    memcpy(bytes, (int32_t[]){0, 0, 3, 2}, 16);
    memcpy(bytes + 16, numbers, 24);
    CT(f, sprite_warp, arrow, 0, x, y, fixture_poke(f, bytes, sizeof bytes));
}

TEST(sprites_scale_and_turn) {
    begin();
    warp(0, 0, (float[]){0, 0, 2, 0, 0, 1});
    warp(9, 0, (float[]){0, 0, 0, 1, -1, 0});
    assert_shows("112233.41. 44..66..2. .......63.");
    warp(2, 1, (float[]){1.5F, 1, 1, 0, 0, 1});
    warp(5, 0, (float[]){0, 0, 1, 1, 1, 1}); // Flat.
    assert_shows(".123... .4.6...");
}

TEST(a_map_has_no_tile_left_of_its_first) {
    begin();
    CT(f, camera, -1, 0);
    CT(f, map, map, 0, 0);
    assert_shows(".123...321. .4.6...6.4.");
    CT(f, camera, 0.5, 0);
    CT(f, map, map, -1, -1);
    assert_shows(".6...6.4.");
}

TEST(the_pen_clips_dithers_and_remaps_until_the_tick_ends) {
    begin();
    CT(f, clip, 1, 0, 4, 9);
    CT(f, pattern, 0xA5A5);
    CT(f, rect, 0, 0, 9, 9, 1);
    assert_shows("..1.1. .1.1..");
    CT(f, remap, 1, 9);
    CT(f, remap, 2, COLOUR_NONE);
    CT(f, sprite, arrow, 0, 0, 0, 0);
    CT(f, remap_all, 5);
    CT(f, sprite, arrow, 0, 3, 0, 0);
    CT(f, remap_reset);
    CT(f, point, 6, 0, 1);
    assert_shows("9.35551 4.65.5.");
}

TEST(a_fade_lasts_a_tick_and_a_new_colour_stays) {
    begin();
    uint32_t rgb[256];
    CT(f, palette_set, 1, 0xFF8000);
    CT(f, palette_set, 2, 0x000040);
    CT(f, fade, 2, 0.5);
    draw_list_colours(&f->console.list, rgb);
    ck_assert_uint_eq(rgb[1], 0x804020);
    fixture_begin(f);
    draw_list_colours(&f->console.list, rgb);
    ck_assert_uint_eq(rgb[1], 0xFF8000);
}

TEST(layers_are_ordered_and_a_clear_hides_those_beneath) {
    begin();
    for (int i = 0; i < 4; i++) {
        CT(f, layer, i % 2 ? 1 : 2);
        CT(f, rect, i, 0, 2, 1, i + 1);
    }
    assert_shows("11334.");
    CT(f, point, 0, 0, 1);
    CT(f, layer, 5);
    CT(f, point, 1, 0, 2);
    CT(f, layer, 3);
    CT(f, point, 2, 0, 3);
    CT(f, clear, 9);
    CT(f, point, 3, 0, 4);
    CT(f, layer, 1);
    CT(f, clear, 8);
    assert_shows("92949");
    assert_shows(".....");
}

TEST(draws_past_the_limit_are_dropped_with_one_warning) {
    begin();
    for (int tick = 0; tick < 2; tick++) {
        for (int i = 0; i < 100; i++) {
            CT(f, point, i == 99, 0, 1);
        }
        CT(f, point, 2, 0, 1);
        ck_assert_int_eq(f->console.list.dropped, DROPPED_DRAWS);
        assert_shows("11.");
    }
}

TEST(text_aligns_wraps_and_measures) {
    begin();
    CT(f, print, poke_text("T"), 1, 0, 0, 1, CT_ALIGN_LEFT, 0);
    CT(f, print, poke_text("L"), 1, 8, 0, 2, CT_ALIGN_RIGHT, 0);
    CT(f, print, poke_text("ï"), 2, 10, 0, 3, CT_ALIGN_CENTRE, 0);
    assert_shows("111.2...3.3. .1..2....... .1..2...33.. .1..2....3.. .1..222.333.");
    static const struct {
        const char *text;
        int wrap, width, height;
    } CASES[] = {{"", 0, 0, 0},        {"ab\ncde", 0, 12, 12},  {"aa bb cc", 20, 20, 12},
                 {"aa bb", 19, 8, 12}, {"abcdefg", 12, 12, 18}, {"ab  \ncd", 8, 8, 12},
                 {"ab", 1, 4, 12},     {"é\n\nx", 0, 4, 18}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        CT(f, measure, poke_text(CASES[i].text), (double)strlen(CASES[i].text), CASES[i].wrap, 100);
        const uint8_t *size = f->console.vm.memory + 100;
        ck_assert_msg(get_i32(size) == CASES[i].width && get_i32(size + 4) == CASES[i].height,
                      "'%s' is %dx%d", CASES[i].text, get_i32(size), get_i32(size + 4));
    }
}

// ---- Motion

static void dot(double key, double x) {
    CT(f, smooth, key, x, 0);
    CT(f, point, x, 0, key);
}

TEST(a_tracked_object_slides_and_nothing_else_does) {
    begin();
    dot(1, 0);
    assert_shows_at(0, "1........"); // It was absent before.
    dot(1, 4);
    CT(f, smooth, 0, 0, 0);
    CT(f, point, 8, 0, 2);
    assert_shows_at(ALPHA_ONE / 2, "..1.....2");
    dot(1, 8);
    CT(f, snap, 1);
    assert_shows_at(0, "........1");
    CT(f, cut);
    dot(1, 2);
    assert_shows_at(0, "..1......");
    assert_shows_at(0, ".........");
    dot(1, 6);
    assert_shows_at(0, "......1..");
}

static void dots_with_one_key(double first_x, double second_x) {
    CT(f, smooth, 7, first_x, 0);
    CT(f, point, first_x, 0, 1);
    CT(f, smooth, 7, second_x, 0);
    CT(f, point, second_x, 0, 2);
}

TEST(objects_that_share_a_key_each_slide_from_their_own_place) {
    begin();
    dots_with_one_key(0, 8);
    assert_shows("1.......2..");
    dots_with_one_key(0, 8);
    assert_shows_at(ALPHA_ONE / 2, "1.......2..");
    ck_assert(!f->console.list.motion.slides);
    dots_with_one_key(10, 2); // In the other order.
    assert_shows_at(ALPHA_ONE / 2, ".2.......1.");
    dots_with_one_key(8, 0);
    CT(f, snap, 7);
    assert_shows_at(0, "2.......1..");
}

TEST(one_key_in_many_places_does_not_crowd_out_the_others) {
    begin();
    for (int tick = 0; tick < 2; tick++) {
        for (int i = 0; i < 80; i++) {
            CT(f, smooth, 99, 50 + i, 50);
        }
        for (int key = 1; key <= 15; key++) {
            dot(key, key + 2 * tick);
        }
        assert_shows_at(0, ".123456789abcdef..");
    }
}

TEST(an_object_that_wraps_round_is_never_drawn_mid_screen) {
    begin();
    dot(1, 159);
    assert_shows(".");
    dot(1, 0);
    assert_shows_at(ALPHA_ONE / 2, "1");
}

TEST(a_sprite_does_not_shake_against_the_tile_that_it_stands_on) {
    begin();
    for (int step = 0; step < 96; step++) {
        int tick = step / 4;
        CT(f, camera, 0.25 * tick, 0);
        CT(f, point, 8, 0, 2);
        dot(1, 10.5);
        fixture_end(f, step % 4 * ALPHA_ONE / 4);
        assert_contains(picture(12, 1), "2.1");
        fixture_begin(f);
    }
}

TEST_ROWS(a_hero_that_the_camera_follows_stands_still, 2) {
    begin();
    for (int tick = 0; tick < 60; tick++) {
        double x = 100 + tick * 2.75;
        CT(f, camera, x - 3, 0);
        CT(f, smooth, row, x, 0); // With no key it is not tracked, and then no camera slides.
        CT(f, point, x, 0, 1);
        assert_shows_at(tick % 3 * ALPHA_ONE / 3, "...1...");
    }
}
