// Canvases on a screen's memory, against a model that goes pixel by pixel.
#include "gfx/scanout.h"
#include "tests/support/block.h"
#include "tests/support/test.h"

enum { UNTOUCHED = 0x5A, COLOURS = 4 };
static const uint32_t RGB[COLOURS] = {0x000000, 0xFF0000, 0x00FF00, 0x0000FF};

static const struct {
    Surface format;
    uint32_t pixels[COLOURS];
} FORMATS[] = {
    {{.pixel_bytes = 2, {11, 5}, {5, 6}, {0, 5}}, {0, 0xF800, 0x07E0, 0x001F}},
    {{.pixel_bytes = 2, {0, 5}, {5, 5}, {10, 5}, {15, 1}}, {0x8000, 0x801F, 0x83E0, 0xFC00}},
    {{.pixel_bytes = 3, {0, 8}, {8, 8}, {16, 8}}, {0, 0xFF, 0xFF00, 0xFF0000}},
    {{.pixel_bytes = 4, {16, 8}, {8, 8}, {0, 8}, {24, 8}},
     {0xFF000000, 0xFFFF0000, 0xFF00FF00, 0xFF0000FF}},
    {{.pixel_bytes = 4, {20, 10}, {10, 10}, {0, 10}}, {0, 0x3FF00000, 0xFFC00, 0x3FF}},
};

static Scanout make_screen(Surface surface, Point size, int turns) {
    surface.size = size;
    surface.stride = (size_t)size.x * (size_t)surface.pixel_bytes + (size_t)random_int(1, 9);
    surface.pixels = memset(heap_take(surface.stride, (size_t)size.y), UNTOUCHED,
                            surface.stride * (size_t)size.y);
    return scanout_take(block_arena(), surface, turns);
}

static Plane make_plane(Canvas *canvas, Point room, Point size) {
    *canvas = canvas_take(block_arena(), size.x, size.y);
    for (int i = 0; i < size.x * size.y; i++) {
        *canvas_at(canvas, i % size.x, i / size.x) = (uint8_t)random_int(0, COLOURS - 1);
    }
    Zoom zoom = zoom_to_fit(room, size);
    Point shown = zoomed(size, zoom);
    return (Plane){canvas, size,
                   RGB,    COLOURS,
                   zoom,   {random_int(0, room.x - shown.x), random_int(0, room.y - shown.y)}};
}

static int colour_at(const Plane planes[2], int x, int y) {
    for (int i = 1; i >= 0; i--) {
        const Plane *p = &planes[i];
        Point size = zoomed(p->size, p->zoom);
        if (x >= p->at.x && x < p->at.x + size.x && y >= p->at.y && y < p->at.y + size.y) {
            return *canvas_at(p->canvas, (x - p->at.x) / p->zoom.scale * p->zoom.skip,
                              (y - p->at.y) / p->zoom.scale * p->zoom.skip);
        }
    }
    return 0;
}

TEST_ROWS(every_format_turn_and_scale_is_exact, COUNT_OF(FORMATS)) {
    for (int trial = 0; trial < 200; trial++) {
        Point size = {random_int(1, 70), random_int(1, 70)};
        Scanout screen = make_screen(FORMATS[row].format, size, trial % 4);
        Canvas canvases[2];
        Plane planes[2];
        for (int i = 0; i < 2; i++) {
            planes[i] = make_plane(&canvases[i], scanout_room(&screen),
                                   (Point){random_int(1, 40), random_int(1, 40)});
        }
        scanout_show(&screen, planes, 2);
        const Surface *s = &screen.surface;
        for (int i = 0; i < size.x * size.y; i++) {
            int x = i % size.x, y = i / size.x, right = size.x - 1 - x, below = size.y - 1 - y;
            Point seen = ((Point[]){{x, y}, {y, right}, {right, below}, {below, x}})[trial % 4];
            const uint8_t *line = s->pixels + (size_t)y * s->stride;
            uint32_t pixel = 0;
            memcpy(&pixel, line + x * s->pixel_bytes, (size_t)s->pixel_bytes);
            assert_quietly(pixel == FORMATS[row].pixels[colour_at(planes, seen.x, seen.y)] &&
                               line[size.x * s->pixel_bytes] == UNTOUCHED,
                           "trial %d differs at %d, %d", trial, x, y);
        }
    }
}

TEST(only_rows_that_changed_are_written) {
    Scanout screen = make_screen(FORMATS[0].format, (Point){32, 32}, 0);
    const Surface *s = &screen.surface;
    Canvas canvas;
    Plane plane = make_plane(&canvas, s->size, (Point){16, 16});
    scanout_show(&screen, &plane, 1);
    memset(s->pixels, UNTOUCHED, s->stride * 32);
    *canvas_at(&canvas, 9, 5) ^= 1;
    scanout_show(&screen, &plane, 1);
    for (size_t y = 0; y < 32; y++) {
        ck_assert_int_eq(s->pixels[y * s->stride] != UNTOUCHED, y / 2 == 5);
    }
}
