// From a frame to bytes, replayed in libvterm.
#include <unistd.h>

#include "gfx/blocks.h"
#include "term/output/graphics.h"
#include "term/terminfo.h"
#include "tests/support/block.h"
#include "tests/support/emulator.h"
#include "tests/support/fixture.h"
#include "tests/support/shell.h"

static Fixture *f;
static Screen *screen;
static Emulator *terminal;
static Out out;

static const Traits GOOD = {.glyphs = GLYPHS_QUADRANTS,
                            .has_wide = true,
                            .colours = COLOURS_PALETTE,
                            .encoder = ENCODER_ANSI,
                            .shifts_columns = true,
                            .scrolls_rows = true};

static void load(Point game, uint32_t mode) {
    f = fixture_new();
    f->config.settings.mode = mode;
    f->config.settings.width = (uint32_t)game.x;
    f->config.settings.height = (uint32_t)game.y;
    fixture_load(f, EMPTY_MODULE);
    screen = heap_take(1, sizeof *screen);
    screen_init(screen, &f->cart, block_arena());
    out = out_take(block_arena());
    fixture_begin(f);
}

static void attach(Traits traits, Point size) {
    if (terminal) {
        emulator_free(terminal);
    }
    terminal = emulator_new(size);
    emulator_feed(terminal, "\033[?7l", 5);
    screen_configure(screen, &traits, size, (Point){8, 16});
}

// Returns the bytes sent, and starts the next tick.
static uint32_t show(const char *notice) {
    Error err;
    out.size = 0;
    fixture_end(f, ALPHA_ONE);
    ENSURE(screen_draw(screen, &(Frame){&f->console.list, ALPHA_ONE, notice}, &out, &err));
    out.data[out.size] = '\0';
    emulator_feed(terminal, out.data, screen->shows_graphics ? 0 : out.size);
    fixture_begin(f);
    return out.size;
}

static void text(double x, double y, int colour, CtAlign align, const char *string) {
    uint32_t address = fixture_poke(f, string, strlen(string));
    CT(f, print, address, (double)strlen(string), x, y, colour, align, 0);
}

static void draw_world(Point game, Point camera, int colours) {
    static uint8_t pixels[200 * 120];
    for (int i = 0; i < game.x * game.y; i++) {
        uint32_t cell =
            (uint32_t)((i % game.x + camera.x) / 2 * 7919 + (i / game.x + camera.y) / 3 * 104729);
        pixels[i] = (uint8_t)((cell * 0x9E3779B1U >> 16) % (uint32_t)colours);
    }
    CT(f, pixels, fixture_poke(f, pixels, (size_t)game.x * game.y), game.x, game.y, 0, 0);
}

// A world that scrolls, with things in front that do not.
static void draw_random_frame(Point game, Point camera, int colours) {
    draw_world(game, camera, colours);
    for (int i = random_int(0, 5); i > 0; i--) {
        Point at = {random_int(-5, game.x), random_int(-5, game.y)};
        int colour = random_int(0, colours - 1);
        CT(f, bold, i % 2);
        CT(f, rect, at.x + 3, at.y, 2 * i, i, i);
        text(at.x, at.y, colour, CT_ALIGN_LEFT,
             (const char *[]){"plain text", "日本語 é─┐", "\033[31m\x9B"}[i % 3]);
    }
    if (random_int(0, 9) == 0) {
        CT(f, fade, 0, 0.25);
    }
}

static void assert_exact_pixels(const uint32_t *rgb) {
    const Fit *fit = &screen->fit;
    const Canvas *canvas = &f->renderer.canvas;
    for (int y = 0; y < min_int(canvas->height * fit->per_cells, 2 * screen->grid.rows); y++) {
        for (int x = 0; x < canvas->width * fit->per_cells; x++) {
            assert_quietly(emulator_pixel(terminal, fit->cells.left + x, 2 * fit->cells.top + y) ==
                               rgb[*canvas_at(canvas, x / fit->per_cells, y / fit->per_cells)],
                           "pixel %d, %d", x, y);
        }
    }
}

static void set_random_palette(int colours) {
    for (int i = 16; i < colours; i++) {
        uint32_t rgb = random_u32();
        CT(f, palette_set, i, rgb);
    }
}

static void play_random_frames(Point game, int trial) {
    int colours = (int[]){3, 16, 40, 255}[random_int(0, 3)];
    set_random_palette(colours);
    Point camera = {1000, 1000};
    for (int frame = 0; frame < 10; frame++) {
        camera.x += random_int(0, 1) * random_int(-4, 4);
        camera.y += random_int(0, 2) ? 0 : 2 * random_int(-2, 2);
        draw_random_frame(game, camera, colours);
        uint32_t rgb[256];
        draw_list_colours(&f->console.list, rgb);
        bool is_in_reach = screen->traits.encoder == ENCODER_ANSI || !f->console.list.fade;
        bool has_notice = random_int(0, 9) == 0;
        show(has_notice ? "Paused\n日本" : NULL);
        Point wrong = emulator_compare(terminal, screen);
        assert_quietly(
            wrong.x < 0,
            "trial %d, frame %d: cell %d, %d of %d is U+%X, not %X (encoder %d, colours %d)", trial,
            frame, wrong.x, wrong.y, screen->grid.columns,
            emulator_cell(terminal, wrong.x, wrong.y).codepoint,
            grid_at(&screen->grid, wrong.x, wrong.y)->glyph, screen->traits.encoder,
            screen->traits.colours);
        if (is_in_reach && !has_notice && !cart_has_cells(&f->cart) &&
            !screen_is_too_small(screen) && !fit_is_reduced(&screen->fit) &&
            screen->traits.colours >= COLOURS_TRUE && screen->traits.glyphs != GLYPHS_ASCII) {
            assert_exact_pixels(rgb);
        }
    }
}

TEST_ROWS(random_frames_are_exact_at_any_size_with_any_traits, 12) {
    for (int i = 0; i < row * 1000; i++) {
        random_u32();
    }
    bool uses_curses = row >= 8;
    bool has_cells = row % 4 == 3;
    Point game = has_cells ? (Point){random_int(1, 60), random_int(1, 20)}
                           : (Point){random_int(16, 110), random_int(16, 70)};
    load(game, has_cells);
    setenv("TERM", row % 2 ? "tmux-256color" : "xterm-256color", 1);
    Profile profile = terminfo_open(STDOUT_FILENO);
    Error err;
    ck_assert(!uses_curses ||
              curses_open(&screen->curses, (Point){80, 24}, profile.colours, block_arena(), &err));
    for (int trial = 0; trial < 25; trial++) {
        Traits traits = {.glyphs = (GlyphSet)random_int(GLYPHS_ASCII, uses_curses ? GLYPHS_SEXTANTS
                                                                                  : GLYPHS_OCTANTS),
                         .colours = (Colours)min_int(random_int(COLOURS_NONE, COLOURS_PALETTE + 3),
                                                     COLOURS_PALETTE),
                         .encoder = uses_curses ? ENCODER_NCURSES : ENCODER_ANSI,
                         .shifts_columns = random_int(0, 3),
                         .scrolls_rows = random_int(0, 3),
                         .synchronises = random_int(0, 1)};
        traits.has_wide = traits.glyphs != GLYPHS_ASCII || random_int(0, 1);
        traits.colours =
            uses_curses && traits.colours == COLOURS_TRUE ? COLOURS_256 : traits.colours;
        attach(traits, trial % 5 ? (Point){random_int(2, 150), random_int(2, 50)}
                                 : (Point){game.x + 1 - trial % 2, game.y + 1});
        play_random_frames(game, trial);
    }
}

TEST(a_frame_that_changes_nothing_sends_nothing) {
    load((Point){160, 96}, SCREEN_PIXELS);
    for (int graphics = GRAPHICS_NONE; graphics <= GRAPHICS_SIXEL; graphics++) {
        Traits traits = GOOD;
        traits.synchronises = true;
        traits.graphics = (Graphics)graphics;
        traits.graphics_colours = 256;
        attach(traits, (Point){80, 24});
        for (int frame = 0; frame < 3; frame++) {
            CT(f, circle, 50, 50, 20, 3);
            ck_assert_int_eq(show(NULL) == 0, frame > 0);
        }
    }
}

static bool sets_palette(void) {
    return strstr((const char *)out.data, "\033]4;") != NULL;
}

TEST_ROWS(the_terminals_palette_changes_with_the_carts_and_never_for_motion_or_fades, 2) {
    Point game = {160, 96};
    Traits traits = GOOD;
    traits.lacks_true_colour = row;
    load(game, SCREEN_PIXELS);
    attach(traits, (Point){80, 24});
    for (int frame = 0; frame < 60; frame++) {
        set_random_palette(frame == 0 || frame == 40 ? 200 : 0);
        draw_random_frame(game, (Point){frame, frame}, 2 + 3 * frame);
        CT(f, fade, 0, frame % 20 / 20.0);
        show(frame == 30 ? "Paused" : NULL);
        ck_assert_int_eq(sets_palette(), frame == 0 || frame == 40);
        ck_assert_int_eq(emulator_compare(terminal, screen).x, -1);
    }
}

TEST(a_colour_that_changes_in_every_frame_is_exact_and_leaves_the_palette_alone) {
    load((Point){80, 48}, SCREEN_PIXELS);
    attach(GOOD, (Point){80, 24});
    int changes = 0;
    for (int frame = 0; frame < 300; frame++) {
        uint32_t rgb = 0x102000 + (uint32_t)min_int(frame, 100);
        CT(f, palette_set, 0, rgb);
        show(NULL);
        changes += sets_palette();
        ck_assert_uint_eq(emulator_pixel(terminal, 40, 20), rgb);
    }
    ck_assert_int_eq(changes, 3); // At the start, at the first change, and once it has settled.
}

TEST_ROWS(the_room_round_the_picture_is_black, 2) {
    load((Point){40, 20}, row ? SCREEN_CELLS : SCREEN_PIXELS);
    attach(GOOD, (Point){70, 24});
    show(NULL);
    ck_assert(emulator_pixel(terminal, 0, 0) == 0 && emulator_pixel(terminal, 69, 47) == 0 &&
              emulator_pixel(terminal, 0, 24) == 0);
}

// A world of specks behind a hero of colour 5, whom the camera follows.
static void draw_walk(Point camera, bool is_tracked) {
    CT(f, camera, camera.x, camera.y);
    for (int i = 0; i < 600; i++) {
        CT(f, rect, i * 37 % 251, i * i % 149, 3, 3, 8 + i % 4);
    }
    CT(f, smooth, is_tracked, camera.x + 80, camera.y + 48);
    CT(f, rect, camera.x + 80, camera.y + 48, 6, 8, 5);
}

static bool shows_true_pixels(void) {
    const Canvas *truth = &f->renderer.canvas;
    return !memcmp(screen->renderer.canvas.pixels, truth->pixels,
                   (size_t)truth->stride * (size_t)(truth->height - 1));
}

static uint32_t bytes_of_walk(Point way, bool is_tracked) {
    uint32_t bytes = 0;
    attach(GOOD, (Point){80, 24});
    for (int tick = 0; tick < 42; tick++) {
        draw_walk((Point){tick * way.x, tick * way.y}, is_tracked);
        bytes += show(NULL) * (tick > 0);
        const Canvas *canvas = &screen->renderer.canvas;
        ck_assert(*canvas_at(canvas, 80, 48) == 5 && *canvas_at(canvas, 85, 55) == 5);
        ck_assert(is_tracked || shows_true_pixels());
    }
    return bytes;
}

TEST_ROWS(a_reduced_view_scrolls_by_cells_round_a_steady_hero_and_comes_to_rest_true, 2) {
    load((Point){160, 96}, SCREEN_PIXELS);
    Point way = {!row, row};
    uint32_t untracked = bytes_of_walk(way, false);
    ck_assert_uint_lt(bytes_of_walk(way, true), untracked / 4);
    ck_assert(!shows_true_pixels());
    for (int frame = 0; screen->is_settling; frame++) {
        ck_assert_int_lt(frame, 40);
        draw_walk((Point){41 * way.x, 41 * way.y}, true);
        show(NULL);
    }
    ck_assert(shows_true_pixels());
}

TEST(a_faint_change_waits_a_little_and_a_strong_one_does_not) {
    load((Point){160, 96}, SCREEN_PIXELS);
    attach(GOOD, (Point){80, 24});
    CT(f, palette_set, 0, 0x404040);
    CT(f, palette_set, 1, 0x444444);
    show(NULL);
    int frames = 0;
    do {
        CT(f, rect, 0, 0, 2, 4, 1);
        CT(f, rect, 2, 0, 2, 4, 5);
        show(NULL);
        ck_assert_uint_eq(emulator_pixel(terminal, 1, 0), 0xF6F2E6);
        ck_assert_uint_eq(emulator_pixel(terminal, 0, 0),
                          screen->is_settling ? 0x404040 : 0x444444);
    } while (++frames < 100 && screen->is_settling);
    ck_assert(frames > 1 && frames <= STALE_MAX_FRAMES + 1);
}

TEST(frames_shrink_to_a_slow_links_budget_and_a_still_picture_ends_exact) {
    load((Point){80, 48}, SCREEN_PIXELS);
    attach(GOOD, (Point){80, 24});
    for (int i = 0; i < 16; i++) {
        CT(f, palette_set, i, 0x060606 * i);
    }
    uint32_t bytes[2] = {0};
    for (int frame = 0; frame < 150 || screen->is_settling; frame++) {
        ck_assert_int_lt(frame, 180);
        screen->budget_bytes = frame < 50 ? 0 : bytes[0] / 50 / 3;
        draw_world((Point){80, 48}, (Point){min_int(frame, 149) * 101, 0}, 16);
        bytes[frame >= 50] += show(NULL) * (frame < 50 || frame >= 100);
    }
    ck_assert_uint_lt(bytes[1], bytes[0] / 2);
    assert_exact_pixels(f->console.list.palette);
}

static const struct {
    Point terminal;
    GlyphSet glyphs;
    bool is_large;
    bool stays_pixels;
} LETTERS[] = {{{80, 24}, GLYPHS_QUADRANTS, true, false}, {{120, 36}, GLYPHS_QUADRANTS, true, true},
               {{80, 24}, GLYPHS_SEXTANTS, false, false}, {{80, 24}, GLYPHS_SEXTANTS, true, true},
               {{80, 24}, GLYPHS_OCTANTS, false, true},   {{160, 48}, GLYPHS_ASCII, true, false}};

TEST_ROWS(text_stays_in_its_own_font_where_that_can_be_read, COUNT_OF(LETTERS)) {
    load((Point){160, 96}, SCREEN_PIXELS);
    Traits traits = GOOD;
    traits.glyphs = LETTERS[row].glyphs;
    attach(traits, LETTERS[row].terminal);
    CT(f, font, LETTERS[row].is_large ? CT_FONT_LARGE : CT_FONT_SMALL);
    text(8, 8, 5, CT_ALIGN_LEFT, "Hello");
    show(NULL);
    ck_assert_int_eq(!strstr(emulator_text(terminal), "Hello"), LETTERS[row].stays_pixels);
    ck_assert_int_eq(shows_true_pixels(), LETTERS[row].stays_pixels);
}

static const struct {
    Point terminal;
    GlyphSet glyphs;
    Box cells;
} FITS[] = {
    {{160, 48}, GLYPHS_QUADRANTS, {0, 0, 160, 48}}, {{160, 47}, GLYPHS_QUADRANTS, {0, 0, 160, 48}},
    {{200, 55}, GLYPHS_OCTANTS, {20, 3, 180, 51}},  {{330, 100}, GLYPHS_HALF, {5, 2, 325, 98}},
    {{80, 24}, GLYPHS_OCTANTS, {0, 0, 80, 24}},     {{80, 23}, GLYPHS_QUADRANTS, {0, 0, 80, 24}},
    {{120, 36}, GLYPHS_SEXTANTS, {6, 2, 113, 34}},  {{40, 40}, GLYPHS_QUADRANTS, {0, 14, 40, 26}},
};

TEST_ROWS(a_picture_is_centred_and_as_large_as_whole_steps_allow, COUNT_OF(FITS)) {
    Fit fit = fit_choose((Point){160, 96}, FITS[row].terminal, FITS[row].glyphs);
    ck_assert_mem_eq(&fit.cells, &FITS[row].cells, sizeof(Box));
}

// Unicode's names say which parts each has, numbered from 1 in reading order.
TEST(blocks_have_their_code_points) {
    ck_assert(octant_codepoint(0x04) == 0x1CD00 && octant_codepoint(0x06) == 0x1CD01 &&
              octant_codepoint(0xFE) == 0x1CDE5);
    ck_assert(sextant_codepoint(0x01) == 0x1FB00 && sextant_codepoint(0x16) == 0x1FB14 &&
              sextant_codepoint(0x3E) == 0x1FB3B);
    ck_assert(octant_codepoint(0xA5) == u'▚' && sextant_codepoint(0x2A) == u'▐');
    for (int a = 0; a < 256; a++) {
        for (int b = 0; b < a; b++) {
            assert_quietly(octant_codepoint((uint8_t)a) != octant_codepoint((uint8_t)b),
                           "%d and %d", a, b);
        }
    }
}

TEST(octants_keep_every_pixel_of_a_two_colour_cell_and_quadrants_blend) {
    load((Point){160, 96}, SCREEN_PIXELS);
    Traits traits = GOOD;
    for (traits.glyphs = GLYPHS_QUADRANTS; traits.glyphs <= GLYPHS_OCTANTS; traits.glyphs += 2) {
        attach(traits, (Point){80, 24});
        CT(f, palette_set, 0, 0x000000);
        CT(f, palette_set, 1, 0xFE8040);
        CT(f, point, 0, 1, 1);
        show(NULL);
        Seen cell = emulator_cell(terminal, 0, 0);
        bool is_exact = traits.glyphs == GLYPHS_OCTANTS;
        bool is_inverse = cell.fg == 0;
        uint8_t mask = is_exact ? 0x04 : 0x05;
        ck_assert_uint_eq(cell.codepoint, octant_codepoint(is_inverse ? ~mask : mask));
        ck_assert_uint_eq(is_inverse ? cell.bg : cell.fg, is_exact ? 0xFE8040 : 0x7F4020);
    }
}

TEST(reduced_text_is_real_keeps_its_alignment_and_can_be_covered) {
    load((Point){160, 96}, SCREEN_PIXELS);
    attach(GOOD, (Point){80, 24});
    text(1, 1, 2, CT_ALIGN_LEFT, "Left");
    text(0, 0, 5, CT_ALIGN_LEFT, "Left"); // Over its shadow.
    text(160, 0, 5, CT_ALIGN_RIGHT, "Right");
    text(80, 0, 5, CT_ALIGN_CENTRE, "Middle");
    text(0, 20, 5, CT_ALIGN_LEFT, "half hidden");
    CT(f, rect, 10, 16, 80, 16, 3);
    CT(f, layer, 1);
    text(40, 20, 5, CT_ALIGN_LEFT, "on top");
    CT(f, layer, 0);
    text(0, 60, 5, CT_ALIGN_LEFT, "gone");
    CT(f, rect, 0, 60, 16, 6, 0);
    show(NULL);
    const char *shown = emulator_text(terminal);
    assert_contains(shown, heap_format("Left%33sMiddle%32sRight\n", "", ""));
    assert_contains(shown, heap_format("\nhalf%16son top ", ""));
    assert_lacks(shown, "gone");
    assert_lacks(shown + 1, "Left");
    ck_assert(emulator_cell(terminal, 20, 5).fg == 0xF6F2E6 &&
              emulator_cell(terminal, 20, 5).bg == 0x4B5468);
}

TEST_ROWS(pieces_of_one_line_stay_together_and_apart, 2) {
    load(row ? (Point){640, 360} : (Point){160, 96}, SCREEN_PIXELS);
    attach(GOOD, (Point){80, 24});
    text(0, 8, 5, CT_ALIGN_LEFT, "Score:");
    text(28, 8, 5, CT_ALIGN_LEFT, "12345");
    text(60, 8, 5, CT_ALIGN_LEFT, "Lives:");
    text(84, 8, 5, CT_ALIGN_LEFT, "3");
    show(NULL);
    assert_contains(emulator_text(terminal), "Score: 12345 ");
    assert_contains(emulator_text(terminal), " Lives:3 ");
}

TEST(cells_overlap_in_order_and_wide_ones_stay_whole) {
    load((Point){12, 2}, SCREEN_CELLS);
    attach(GOOD, (Point){12, 2});
    CT(f, layer, 1);
    CT(f, bold, 1);
    CT(f, cell, 0, 0, '@', 8, COLOUR_NONE);
    CT(f, bold, 0);
    CT(f, rect, 4, 0, 1, 1, 2);
    CT(f, layer, 0);
    CT(f, rect, 0, 0, 12, 1, 1);
    text(0, 0, 5, CT_ALIGN_LEFT, "a日本語e\u0301\033xy界");
    text(12, 1, 5, CT_ALIGN_RIGHT, "┌日┐");
    show(NULL);
    ck_assert_str_eq(emulator_text(terminal), "@日  語e�xy \n        ┌日┐\n");
    Seen hero = emulator_cell(terminal, 0, 0);
    ck_assert(hero.bold && hero.fg == 0xFAD94F && hero.bg == 0x1F2A52);
}

static Image decode_kitty(void) {
    Buffer base64 = {0};
    for (const char *at = (const char *)out.data; (at = strstr(at, "\033_G"));) {
        at = strchr(at, ';') + 1;
        ck_assert_int_le((int)strcspn(at, "\033"), 4096);
        buffer_add(&base64, at, strcspn(at, "\033"));
    }
    write_bytes("frame.b64", buffer_bytes(&base64));
    shell_ok("base64 -d frame.b64 > frame.png");
    return read_png("frame.png");
}

static Image decode_sixel(void) {
    write_bytes("frame.six", bytes_of_string(strstr((const char *)out.data, "\033P")));
    shell_ok("sixel2png -i frame.six -o frame.png");
    return read_png("frame.png");
}

TEST_ROWS(graphics_show_every_pixel_where_cells_would_not, 2) {
    Point game = {160, 96};
    load(game, SCREEN_PIXELS);
    Traits traits = GOOD;
    traits.graphics = row ? GRAPHICS_SIXEL : GRAPHICS_KITTY;
    traits.graphics_colours = 16;
    attach(traits, (Point){80, 25});
    draw_random_frame(game, (Point){0, 0}, 16);
    uint32_t rgb[256];
    draw_list_colours(&f->console.list, rgb);
    show(NULL);
    Image image = row ? decode_sixel() : decode_kitty();
    ck_assert(image.width == 640 && image.height == 384);
    for (int i = 0; i < 640 * 384; i++) {
        int error = rgb_distance(image.rgb[i], rgb[fixture_pixel(f, i % 640 / 4, i / 640 / 4)]);
        assert_quietly(error <= (row ? 9 * 2 * 2 : 0), "pixel %d",
                       i); // Sixel's colours are percentages.
    }
    show("Paused");
    assert_contains(emulator_text(terminal), "Paused");
    ck_assert_int_eq(strstr((const char *)out.data, KITTY_DELETE) != NULL, !row);
    attach(traits, (Point){160, 48});
    show(NULL);
    ck_assert(!screen->shows_graphics);
}
