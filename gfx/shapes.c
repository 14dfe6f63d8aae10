// Rectangles, ellipses and triangles. Each is worked out a row at a time, for the visible rows
// alone, so a vast shape costs no more than one that fills the screen. No pixel is painted twice,
// which would show in a shade.
#include "gfx/paint.h"

// The pixels of one row, both ends included.
typedef struct {
    int first;
    int last;
} Run;

void paint_box(const Painter *painter, Box box, uint8_t colour) {
    box = box_overlap(box, painter->clip);
    if (box_is_empty(box)) {
        return;
    }
    if (UNLIKELY(painter->zoom)) {
        Painter plain = painter_unzoomed(painter, &box);
        paint_box(&plain, box, colour);
        return;
    }
    Target to = {canvas_at(&painter->canvas, box.left, box.top), painter->canvas.stride};
    if (painter->shades) {
        DrawSource itself = {0, painter->canvas.stride, box_size(box).x, box_size(box).y};
        paint_pixels(painter, to.first, &itself, (Point){box.left, box.top}, 0);
    } else if (painter->pattern == PATTERN_SOLID) {
        painter->path->fill(to, box_size(box), colour, NULL);
    } else {
        Stencil stencil = paint_stencil(painter->pattern, box.left, box.top);
        painter->path->fill(to, box_size(box), colour, &stencil);
    }
}

void paint_box_outline(const Painter *painter, Box box, uint8_t colour) {
    Box hole = {box.left + 1, box.top + 1, box.right - 1, box.bottom - 1};
    if (box_is_empty(hole)) {
        paint_box(painter, box, colour);
        return;
    }
    paint_box(painter, (Box){box.left, box.top, box.right, hole.top}, colour);
    paint_box(painter, (Box){box.left, hole.bottom, box.right, box.bottom}, colour);
    paint_box(painter, (Box){box.left, hole.top, hole.left, hole.bottom}, colour);
    paint_box(painter, (Box){hole.right, hole.top, box.right, hole.bottom}, colour);
}

static void paint_run(const Painter *painter, Run run, int y, uint8_t colour) {
    paint_box(painter, (Box){run.first, y, run.last + 1, y + 1}, colour);
}

// How many pixels at each end of a row lie outside the ellipse. Its axes are half a pixel shorter
// than the box, which rounds off the corners of small circles. The middle rows and columns are
// always whole, so that even the thinnest ellipse reaches all four sides.
static int ellipse_inset(int width, int height, int row) {
    if (row < 0 || row >= height) {
        return width;
    }
    if (abs_int(2 * row + 1 - height) <= 1) {
        return 0;
    }
    double y = (2 * row + 1 - height) / (height - 0.5);
    int across = (int)(__builtin_sqrt(1 - y * y) * (width - 0.5));
    return (width - max_int(across, 0)) / 2 - (across == 0 && width % 2 == 0);
}

void paint_ellipse(const Painter *painter, Box box, bool outline, uint8_t colour) {
    int width = box.right - box.left;
    int height = box.bottom - box.top;
    Box seen = box_overlap(box, painter->clip);
    if (box_is_empty(seen)) {
        return;
    }
    int above = ellipse_inset(width, height, seen.top - box.top - 1);
    int inset = ellipse_inset(width, height, seen.top - box.top);
    for (int y = seen.top; y < seen.bottom; y++) {
        int below = ellipse_inset(width, height, y - box.top + 1);
        int hollow = outline ? max_int(inset + 1, max_int(above, below)) : width;
        if (2 * hollow >= width) {
            paint_run(painter, (Run){box.left + inset, box.right - 1 - inset}, y, colour);
        } else {
            paint_run(painter, (Run){box.left + inset, box.left + hollow - 1}, y, colour);
            paint_run(painter, (Run){box.right - hollow, box.right - 1 - inset}, y, colour);
        }
        above = inset;
        inset = below;
    }
}

// The pixels of a line in row `y`: for each step along its longer axis, the nearest one. Of two
// that are as near it takes that toward `b`, a rule that favours no direction on the screen.
static bool line_run(Point a, Point b, int y, Run *run) {
    const int rises = a.y > b.y;
    if (rises) {
        Point was_a = a;
        a = b;
        b = was_a;
    }
    if (y < a.y || y > b.y) {
        return false;
    }
    int64_t dx = abs_int(b.x - a.x);
    int64_t dy = b.y - a.y;
    int64_t row = y - a.y;
    int first = 0;
    int last = (int)dx;
    if (dy >= dx && dy > 0) {
        first = last = (int)((2 * row * dx + dy - rises) / (2 * dy));
    } else if (dy > 0) {
        first = row == 0 ? 0 : (int)(((2 * row - 1) * dx + 2 * dy - 1 + rises) / (2 * dy));
        last = row == dy ? last : (int)(((2 * row + 1) * dx - 1 + rises) / (2 * dy));
    }
    *run = b.x >= a.x ? (Run){a.x + first, a.x + last} : (Run){a.x - last, a.x - first};
    return true;
}

// From left to right, with or without what lies between them.
static void paint_edges(const Painter *painter, Run *runs, int count, bool outline, int y,
                        uint8_t colour) {
    for (int done = INT32_MIN; count > 0;) {
        Run *leftmost = runs;
        for (Run *run = runs + 1; run < runs + count; run++) {
            leftmost = run->first < leftmost->first ? run : leftmost;
        }
        int first = outline || done == INT32_MIN ? max_int(leftmost->first, done) : done;
        paint_run(painter, (Run){first, leftmost->last}, y, colour);
        done = max_int(done, leftmost->last + 1);
        *leftmost = runs[--count];
    }
}

// Whether a side that runs from `a` to `b` settles its ties toward the triangle's inside.
static bool leans_inward(Point a, Point b, Point opposite) {
    int64_t dx = b.x - a.x;
    int64_t dy = b.y - a.y;
    int64_t turn = dx * (opposite.y - a.y) - dy * (opposite.x - a.x);
    bool is_steep = dy * dy > dx * dx;
    bool leans_clockwise = (dx * dy > 0) != is_steep;
    return leans_clockwise ? turn > 0 : turn < 0;
}

void paint_triangle(const Painter *painter, const Point corners[3], bool outline, uint8_t colour) {
    int top =
        max_int(min_int(corners[0].y, min_int(corners[1].y, corners[2].y)), painter->clip.top);
    int bottom = min_int(max_int(corners[0].y, max_int(corners[1].y, corners[2].y)) + 1,
                         painter->clip.bottom);
    bool is_line = corners[1].x == corners[2].x && corners[1].y == corners[2].y;
    // Every side leans outward, so the order of the corners does not show.
    Point ends[3][2];
    for (int edge = 0; edge < 3; edge++) {
        bool turns = leans_inward(corners[edge], corners[(edge + 1) % 3], corners[(edge + 2) % 3]);
        ends[edge][turns] = corners[edge];
        ends[edge][!turns] = corners[(edge + 1) % 3];
    }
    for (int y = top; y < bottom; y++) {
        Run runs[3];
        int count = 0;
        for (int edge = 0; edge < (is_line ? 1 : 3); edge++) {
            count += line_run(ends[edge][0], ends[edge][1], y, &runs[count]);
        }
        paint_edges(painter, runs, count, outline, y, colour);
    }
}
