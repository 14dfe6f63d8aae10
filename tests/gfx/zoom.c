// Zoomed layers, entities' styles and scaled canvases, each against a plainer way to the same
// picture.
#include "gfx/cells/camera.h"
#include "tests/support/block.h"
#include "tests/support/fixture.h"
#include "tests/support/studio.h"

enum { SIDE = 41, WIDE = 4 * SIDE + 9, SHIFT = WIDE / 2 - SIDE / 2 };

static Fixture *draw_scene(int side, double zoom) {
    Fixture *f = fixture_new();
    f->config.settings.width = f->config.settings.height = (uint32_t)side;
    uint8_t pixels[2 * 5 * 5];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = i % 7 ? (uint8_t)(i % 16) : COLOUR_NONE;
    }
    uint32_t cells[30 * 30];
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        cells[i] = (uint32_t)(i % 3 | i % 4 << CELL_FLIP_SHIFT);
    }
    uint32_t sprite = fixture_sprite(f, 5, 5, 2, pixels);
    uint32_t map = fixture_map(f, sprite, 30, 30, cells);
    fixture_load(f, EMPTY_MODULE);
    fixture_begin(f);
    CT(f, camera, side == SIDE ? 3 : 3 - SHIFT, side == SIDE ? 0 : -SHIFT);
    CT(f, map, map, -50, -50);
    CT(f, sprite, sprite, 1, 22, 17, CT_FLIP_X);
    CT(f, circle_outline, 20, 20, 6, 3);
    CT(f, triangle, -30, 5, 24, 19, 9, 14, 4);
    CT(f, print, fixture_poke(f, "Hi", 2), 2, 18, 21, 5, 0, 0);
    CT(f, remap, 4, 11);
    CT(f, rect, 10, 10, 15, 12, CT_SHADE);
    CT(f, zoom, zoom);
    fixture_end(f, ALPHA_ONE);
    return f;
}

static const double ZOOMS[] = {0.25, 0.5, 0.73, 1.01, 1.5, 2, 3, 16};

TEST_ROWS(a_zoomed_layer_is_the_plain_one_magnified_around_the_middle, COUNT_OF(ZOOMS)) {
    Fixture *plain = draw_scene(WIDE, 1);
    Fixture *zoomed = draw_scene(SIDE, ZOOMS[row]);
    const int middle = SIDE / 2;
    for (int i = 0; i < SIDE * SIDE; i++) {
        Point at = {i % SIDE, i / SIDE};
        double x = SHIFT + middle + (at.x - middle + 0.5) / ZOOMS[row];
        double y = SHIFT + middle + (at.y - middle + 0.5) / ZOOMS[row];
        int colour = fixture_pixel(zoomed, at.x, at.y);
        bool is_right = false;
        for (int tie = 0; tie < 4; tie++) { // A centre on the line between two may take either.
            is_right |= colour == fixture_pixel(plain, (int)(x + (tie & 1 ? 0.002 : -0.002)),
                                                (int)(y + (tie & 2 ? 0.002 : -0.002)));
        }
        assert_quietly(is_right, "at %d, %d", at.x, at.y);
    }
}

TEST(a_zoom_slides_and_its_clip_stays_on_the_screen) {
    Fixture *f = fixture_new();
    fixture_load(f, EMPTY_MODULE);
    for (int tick = 0; tick < 2; tick++) {
        fixture_begin(f);
        CT(f, zoom, 1.75 + 0.5 * tick);
        CT(f, smooth, 1, 0, 0);
        CT(f, clip, 0, 0, 160, 51);
        CT(f, rect, 80, 48, 10, 10, 7);
        fixture_end(f, ALPHA_ONE / 2);
    }
    ck_assert(fixture_pixel(f, 99, 50) == 7 && fixture_pixel(f, 100, 50) == 0);
    ck_assert_int_eq(fixture_pixel(f, 99, 51), 0);
}

// A cell is 2x4 pixels of the screen, so 1x2 of this layer.
TEST(a_terminals_camera_moves_a_zoomed_layer_by_cells_and_a_followed_light_stands_still) {
    Fixture *f = fixture_new();
    fixture_load(f, EMPTY_MODULE);
    uint32_t dark = fixture_poke(f, (uint8_t[256]){0}, 256);
    CellCameras cameras;
    cell_cameras_init(&cameras, block_arena());
    int frames_off = 0;
    for (int tick = 0; tick < 20; tick++) {
        double y = 1.25 * tick;
        fixture_begin(f);
        CT(f, clear, 5);
        CT(f, camera, 0, y);
        CT(f, zoom, 2);
        CT(f, darkness_tables, dark, 1);
        CT(f, smooth, 1, 80, y + 48);
        CT(f, light, 80, y + 48, 3, 1);
        fixture_end(f, ALPHA_ONE);
        int32_t alpha = ALPHA_ONE / 2;
        const DrawList *list =
            cell_cameras_place(&cameras, &f->console.list, &alpha, (Point){2, 4});
        render(&f->renderer, list, alpha);
        frames_off += cameras.is_off;
        ck_assert_int_eq(cameras.placed[0].y % 2, 0);
        ck_assert(fixture_pixel(f, 81, 44) == 5 && fixture_pixel(f, 81, 43) == 0);
    }
    ck_assert_int_gt(frames_off, 0);
}

#define ART(rows) write_picture("game/assets/a.png", rows)

static const char *shot(const char *options, Box part) {
    Outcome run = run_game(heap_format("%s --shot a.png", options));
    ck_assert_msg(run.status == 0 && !*run.err, "%s", run.err);
    return letters_of(raster_sample(read_raster("a.png"), part, box_size(part)));
}

#define CUBE "[screen]\nsize = 40x16\npalette = cube.hex"

static void write_cube_game(const char *code) {
    write_file("game/cube.hex", "000000\nff0000\n00ff00\n0000ff\nffffff\nffff00\n");
    write_file("game/cart.ini", CUBE);
    write_game(code);
}

TEST(a_style_turns_scales_and_recolours_a_sprite_in_its_place_among_the_others) {
    ART("rgb");
    write_cube_game(
        "static CtEntity add(float x, CtSpriteStyle style) { CtEntity e = ct_spawn(x, 1);"
        "  ct_add(e, CtSprite, .asset = SPR_A); *ct_add(e, CtSpriteStyle) = style; return e; }"
        "void cart_init(void) { add(1, (CtSpriteStyle){0}); add(4, (CtSpriteStyle){.angle = CT_PI / 2});"
        "  ct_get(add(7, (CtSpriteStyle){.angle = -7 * CT_PI}), CtSprite)->flip_x = true;"
        "  add(14, (CtSpriteStyle){.scale = 3, .from = {1, 2}, .to = {5, CT_TRANSPARENT}});"
        "  ct_add(ct_spawn(17, 0), CtSprite, .asset = SPR_A); ct_add(ct_spawn(17, 2), CtSprite, .asset = SPR_A, .depth = -1);"
        "  ct_flash(add(21, (CtSpriteStyle){.scale_y = 3, .from = {1}, .to = {5}}), 4, 1);"
        "  add(24, (CtSpriteStyle){.angle = CT_PI / 2, .pivot_x = -1});"
        "  add(126, (CtSpriteStyle){.scale_x = 67, .from = {1}, .to = {2}}); }"
        "void cart_tick(void) {}");
    ck_assert_str_eq(shot("--ticks 1", box_at(0, 0, 28, 3)), "kkkkrkkkkkyyykkkrgbkwwwkkkkk/"
                                                             "rgbkgkrgbkyyykkkbbbkwwwkrkgg/"
                                                             "kkkkbkkkkkyyykkkbbbkwwwkgkkk");
}

TEST(a_styled_sprite_slides_between_ticks) {
    ART("r");
    write_cube_game(
        "void cart_init(void) { CtEntity e = ct_spawn(4.5f, 4, .vx = 480);"
        "  ct_add(e, CtSprite, .asset = SPR_A); ct_add(e, CtSpriteStyle, .scale = 3, .from = {1}, .to = {5}); }"
        "void cart_tick(void) {}");
    shell_ok("cartty pack game");
    Fixture *f = fixture_new();
    Error err;
    ck_assert(cart_open(&f->cart, read_file("game.cart"), &err) &&
              console_load(&f->console, &f->cart, (ConsoleHost){0}, block_arena(), &err));
    f->renderer = renderer_take(block_arena(), &f->cart);
    ck_assert(console_start(&f->console, 0) && console_tick(&f->console, &(InputRecord){0}) &&
              console_tick(&f->console, &(InputRecord){0}));
    render(&f->renderer, &f->console.list, ALPHA_ONE / 2);
    ck_assert(!memcmp(canvas_at(&f->renderer.canvas, 14, 5), "\0\5\5\5\0", 5));
}

TEST(a_canvas_and_a_nine_slice_stretch_to_a_rectangle) {
    ART("rgr/bwb/rgr");
    write_cube_game(
        "#include <cartty/canvas.h>\nstatic CT_CANVAS(c, 2, 1);"
        "void cart_tick(void) { ct_canvas_point(&c, 0, 0, 1); ct_canvas_point(&c, 1, 0, 2);"
        "  ct_canvas_draw_scaled(&c, 0, 1, 4, 3); ct_canvas_clear(&c, 3);"
        "  ct_nine_slice(SPR_A, 0, NULL, 5.5f, 0, 5, 4); ct_nine_slice(SPR_A, 0, NULL, 11, 0, 2, 3); }");
    ck_assert_str_eq(shot("--ticks 1", box_at(0, 0, 14, 4)),
                     "kkkkkrgggrkrrk/rrggkbwwwbkbbk/rrggkbwwwbkrrk/rrggkrgggrkkkk");
}

TEST(a_zoomed_camera_keeps_its_limits_shows_far_entities_and_outlasts_a_state) {
    ART("yyyy/yyyy/yyyy/yyyy");
    write_cube_game(
        "void cart_init(void) { ct_add(ct_spawn(96, -20), CtSprite, .asset = SPR_A, .layer = 1);"
        "  ct_layer(1); ct_zoom(0.25f); ct_camera_zoom(3); ct_camera_limits(100, 100, 50, 50); ct_camera_look_at(999, 0, 0); }"
        "void cart_tick(void) {} void cart_draw(void) { ct_rect(100, 100, 50, 50, 2); ct_point(140, 101, 1);"
        "  CtVec at = ct_screen_to_world(12.5f, 4.5f); ct_assert((int)at.x == 140 && (int)at.y == 101); }");
    const char *first =
        shot("--ticks 2 --save-state a.state --check-rollback", box_at(0, 0, 40, 16));
    assert_lacks(first, "k");
    assert_contains(first, "y");
    ck_assert_int_eq(first[4 * 41 + 12], 'r');
    ck_assert_str_eq(shot("--ticks 1 --load-state a.state", box_at(0, 0, 40, 16)), first);
}
