// Runs of sprites through the display list, where they may spill into the canvas's margin.
#include "tests/support/fixture.h"
#include "tests/support/test.h"

enum { WIDTH = 48, HEIGHT = 40, MOST_SIDE = 24 };

static const Point SIZES[] = {{8, 8}, {16, 16}, {3, 20}, {MOST_SIDE, 5}};

typedef struct {
    Point size;
    uint8_t pixels[MOST_SIDE * MOST_SIDE];
} Art;

static void model_sprite(uint8_t screen[HEIGHT][WIDTH], Box clip, const Art *art, Point at,
                         int flips, int three_as) {
    Box whole = box_at(at.x, at.y, art->size.x, art->size.y);
    Box seen = box_overlap(box_overlap(whole, clip), box_at(0, 0, WIDTH, HEIGHT));
    for (int y = seen.top; y < seen.bottom; y++) {
        for (int x = seen.left; x < seen.right; x++) {
            int u = flips & CT_FLIP_X ? whole.right - 1 - x : x - at.x;
            int v = flips & CT_FLIP_Y ? whole.bottom - 1 - y : y - at.y;
            int colour = art->pixels[v * art->size.x + u];
            colour = colour == 3 ? three_as : colour;
            screen[y][x] = colour == COLOUR_NONE ? screen[y][x] : (uint8_t)colour;
        }
    }
}

static void check_frame(Fixture *f, uint32_t sprite, const Art *art) {
    uint8_t expected[HEIGHT][WIDTH] = {0};
    Box clip = box_at(random_int(-9, 5), random_int(-9, 5), random_int(40, 70), random_int(30, 60));
    int three_as = random_int(0, 1) ? 3 : random_int(254, 255);
    fixture_begin(f);
    CT(f, clip, clip.left, clip.top, box_size(clip).x, box_size(clip).y);
    CT(f, remap, 3, three_as);
    // Some frames have runs of like sprites that outgrow a batch.
    bool is_long = random_int(0, 19) == 0;
    for (int i = 0, flips = 0; i < (is_long ? 3 * PAINT_BATCH : 12); i++) {
        int reach = is_long ? 3 : 30;
        Point at = {random_int(-reach, WIDTH + reach - 10),
                    random_int(-reach, HEIGHT + reach - 10)};
        flips = random_int(0, is_long ? 99 : 1) ? flips : random_int(0, 3);
        CT(f, sprite, sprite, 0, at.x, at.y, flips);
        model_sprite(expected, clip, art, at, flips, three_as);
    }
    fixture_end(f, ALPHA_ONE);
    for (int y = 0; y < HEIGHT; y++) {
        assert_quietly(!memcmp(canvas_at(&f->renderer.canvas, 0, y), expected[y], WIDTH),
                       "row %d differs on %s", y, f->renderer.path->name);
    }
}

TEST_ROWS(sprites_across_every_edge_are_exact_on_every_path, COUNT_OF(SIZES)) {
    Art art = {SIZES[row]};
    for (size_t i = 0; i < sizeof art.pixels; i++) {
        art.pixels[i] = (uint8_t)(random_int(0, 3) ? random_int(1, 20) : COLOUR_NONE);
    }
    Fixture *f = fixture_new();
    f->config.settings.width = WIDTH;
    f->config.settings.height = HEIGHT;
    uint32_t sprite = fixture_sprite(f, art.size.x, art.size.y, 1, art.pixels);
    fixture_load(f, EMPTY_MODULE);
    const BlitPath *paths[BLIT_MAX_PATHS];
    for (int trial = 0, count = blit_paths(paths); trial < 4000; trial++) {
        f->renderer.path = paths[trial % count];
        check_frame(f, sprite, &art);
    }
}
