// What holds for every shape: it reaches all four sides of its box and no further, and a shape that
// is given mirrored or turned comes out mirrored or turned.
#include "tests/support/fixture.h"
#include "tests/support/test.h"

enum { SIDE = 48, MIRROR_X = 1, MIRROR_Y = 2, TRANSPOSE = 4, SYMMETRIES = 8 };

typedef enum { BY_BOX, BY_RADIUS, BY_CORNERS } Given;

static const struct {
    const char *call;
    Given given;
    int points;
} SHAPES[] = {
    {"rect", BY_BOX, 2},         {"rect_outline", BY_BOX, 2},
    {"ellipse", BY_BOX, 2},      {"ellipse_outline", BY_BOX, 2},
    {"circle", BY_RADIUS, 2},    {"circle_outline", BY_RADIUS, 2},
    {"triangle", BY_CORNERS, 3}, {"triangle_outline", BY_CORNERS, 3},
    {"line", BY_CORNERS, 2},
};

typedef struct {
    bool at[SIDE][SIDE];
} Ink;

static Fixture *f;

static void load(void) {
    f = fixture_new();
    f->config.settings.width = f->config.settings.height = SIDE;
    fixture_load(f, EMPTY_MODULE);
}

static Point moved(Point p, int symmetry) {
    p = symmetry & TRANSPOSE ? (Point){p.y, p.x} : p;
    return (Point){symmetry & MIRROR_X ? SIDE - 1 - p.x : p.x,
                   symmetry & MIRROR_Y ? SIDE - 1 - p.y : p.y};
}

static Box including(Box box, Point p) {
    return (Box){min_int(box.left, p.x), min_int(box.top, p.y), max_int(box.right, p.x + 1),
                 max_int(box.bottom, p.y + 1)};
}

static Box box_holding(const Point *points, int count) {
    Box box = {SIDE, SIDE, 0, 0};
    for (int i = 0; i < count; i++) {
        box = including(box, points[i]);
    }
    return box;
}

// A box or a circle is given by two of its box's corners.
static Ink drawn(int shape, const Point *p) {
    const char *call = SHAPES[shape].call;
    Box box = box_holding(p, SHAPES[shape].points == 3 ? 3 : 2);
    Point size = box_size(box);
    int radius = size.x / 2;
    fixture_begin(f);
    if (SHAPES[shape].given == BY_BOX) {
        fixture_call(f, call, (double[]){box.left, box.top, size.x, size.y, 1}, 5);
    } else if (SHAPES[shape].given == BY_RADIUS) {
        fixture_call(f, call, (double[]){box.left + radius, box.top + radius, radius, 1}, 4);
    } else if (SHAPES[shape].points == 2) {
        fixture_call(f, call, (double[]){p[0].x, p[0].y, p[1].x, p[1].y, 1}, 5);
    } else {
        fixture_call(f, call, (double[]){p[0].x, p[0].y, p[1].x, p[1].y, p[2].x, p[2].y, 1}, 7);
    }
    fixture_end(f, ALPHA_ONE);
    Ink picture;
    Box inked = box_holding(NULL, 0);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            picture.at[y][x] = fixture_pixel(f, x, y);
            inked = picture.at[y][x] ? including(inked, (Point){x, y}) : inked;
        }
    }
    assert_quietly(!memcmp(&inked, &box, sizeof box), "a %s of %dx%d covers %dx%d", call, size.x,
                   size.y, box_size(inked).x, box_size(inked).y);
    return picture;
}

static void assert_symmetric(int shape, const Point *p) {
    Ink plain = drawn(shape, p);
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        Point q[3] = {moved(p[0], symmetry), moved(p[1], symmetry), moved(p[2], symmetry)};
        Ink other = drawn(shape, q);
        for (int i = 0; i < SIDE * SIDE; i++) {
            Point to = moved((Point){i % SIDE, i / SIDE}, symmetry);
            assert_quietly(plain.at[i / SIDE][i % SIDE] == other.at[to.y][to.x],
                           "the %s through %d,%d %d,%d %d,%d changes at %d,%d under symmetry %d",
                           SHAPES[shape].call, p[0].x, p[0].y, p[1].x, p[1].y, p[2].x, p[2].y,
                           i % SIDE, i / SIDE, symmetry);
        }
    }
}

static Point random_point(int most) {
    int x = random_int(1, most);
    return (Point){x, random_int(1, most)};
}

// Every size of box, up to turning; for triangles, with a third corner by chance.
TEST_ROWS(a_shape_fills_its_box_and_is_the_same_mirrored_or_turned, COUNT_OF(SHAPES)) {
    load();
    for (int width = 1; width <= SIDE - 2; width++) {
        for (int height = 1; height <= width; height++) {
            if (SHAPES[row].given != BY_RADIUS || (width == height && width % 2)) {
                Point start = SHAPES[row].points == 3 ? random_point(width) : (Point){1, 1};
                assert_symmetric(row, (Point[]){start, {width, height}, random_point(width)});
            }
        }
    }
}

TEST_ROWS(the_order_of_a_triangles_corners_does_not_show, 2) {
    enum { FIRST_TRIANGLE = 6 };
    load();
    for (int trial = 0; trial < 500; trial++) {
        int most = trial % 2 ? SIDE - 2 : 8;
        Point a = random_point(most);
        Point b = random_point(most);
        Point c = random_point(most);
        // Corners in a row make lines, which have a direction.
        if ((b.x - a.x) * (c.y - a.y) != (b.y - a.y) * (c.x - a.x)) {
            Ink first = drawn(FIRST_TRIANGLE + row, (Point[]){a, b, c});
            Ink second = drawn(FIRST_TRIANGLE + row, (Point[]){b, a, c});
            assert_quietly(!memcmp(&first, &second, sizeof first), "trial %d", trial);
        }
    }
}
