#include "gfx/typeface.h"

#include "gfx/blocks.h"
#include "kernel/base/utf8.h"

// A bit a pixel; the high bit is the leftmost.
typedef struct {
    uint8_t rows[CELL_HEIGHT];
} Shape;

static void set_box(Shape *shape, Box box, bool ink) {
    uint8_t bits = (uint8_t)(0xFF >> box.left & ~(0xFF >> box.right));
    for (int y = box.top; y < box.bottom; y++) {
        shape->rows[y] = ink ? shape->rows[y] | bits : shape->rows[y] & ~bits;
    }
}

// Strokes those arms that are `which`, `half` pixels either side of the middle line.
static void stroke(Shape *shape, Arms arms, Arm which, int half, bool ink) {
    Box middle = {3 - half, 7 - half, 4 + half, 8 + half};
    const Arm each[] = {arms.left, arms.right, arms.up, arms.down};
    const Box boxes[] = {{0, middle.top, middle.right, middle.bottom},
                         {middle.left, middle.top, CELL_WIDTH, middle.bottom},
                         {middle.left, 0, middle.right, middle.bottom},
                         {middle.left, middle.top, middle.right, CELL_HEIGHT}};
    for (int i = 0; i < 4; i++) {
        if (each[i] == which) {
            set_box(shape, boxes[i], ink);
        }
    }
}

static bool draw_lines(Shape *shape, uint32_t codepoint) {
    Arms arms = arms_of(codepoint);
    if (!(arms.left || arms.right || arms.up || arms.down)) {
        return false;
    }
    stroke(shape, arms, ARM_DOUBLE, 1, true);
    stroke(shape, arms, ARM_DOUBLE, 0, false);
    stroke(shape, arms, ARM_HEAVY, 1, true);
    stroke(shape, arms, ARM_LIGHT, 0, true);
    return true;
}

// U+2580 to U+259F.
static bool draw_block(Shape *shape, uint32_t codepoint) {
    static const uint8_t SHADES[3][2] = {{0x88, 0x22}, {0xAA, 0x55}, {0x77, 0xDD}};
    int quadrants = quadrants_of_codepoint(codepoint);
    int number = (int)codepoint - 0x2580;
    if (quadrants >= 0) {
        for (int i = 0; i < 4; i++) {
            set_box(shape, box_at(i % 2 * 4, i / 2 * 8, 4, 8), quadrants >> i & 1);
        }
    } else if (number >= 1 && number <= 7) { // Eighths from the bottom,
        set_box(shape, (Box){0, CELL_HEIGHT - 2 * number, CELL_WIDTH, CELL_HEIGHT}, true);
    } else if (number >= 9 && number <= 15) { // from the left,
        set_box(shape, (Box){0, 0, 16 - number, CELL_HEIGHT}, true);
    } else if (number == 20 || number == 21) { // and along the top and the right.
        set_box(shape,
                number == 20 ? (Box){0, 0, CELL_WIDTH, 2} : (Box){7, 0, CELL_WIDTH, CELL_HEIGHT},
                true);
    } else if (number >= 17 && number <= 19) {
        for (int y = 0; y < CELL_HEIGHT; y++) {
            shape->rows[y] = SHADES[number - 17][y % 2];
        }
    }
    return number >= 0 && number < 32;
}

static Shape shape_of(const ArtCell *cell) {
    Shape shape = {{0}};
    uint32_t codepoint = cell->codepoint;
    if (codepoint >= 0x2500 && (draw_lines(&shape, codepoint) || draw_block(&shape, codepoint))) {
        return shape;
    }
    bool is_known = font_has(&FONT_LARGE, codepoint) || ascii_for(codepoint) == '?';
    FontShape letter =
        font_shape(&FONT_LARGE, is_known ? codepoint : (uint32_t)ascii_for(codepoint));
    for (int y = 0; y < CELL_HEIGHT; y++) {
        // An accent that rises above the line fits here at half its height.
        uint8_t row = letter.rows[y == 0 && letter.rows[0] ? 0 : 1 + y / 2];
        // Bold closes no gap, or letters such as W would be blots.
        shape.rows[y] = (uint8_t)(row | (cell->bold ? row >> 1 & ~(row << 1) : 0));
    }
    return shape;
}

// One half of a shape, stretched over a whole cell.
static Shape half_of(Shape whole, int half) {
    Shape shape = {{0}};
    for (int y = 0; y < CELL_HEIGHT; y++) {
        for (int x = 0; x < CELL_WIDTH / 2; x++) {
            shape.rows[y] |= (whole.rows[y] << (4 * half + x) & 0x80) ? 0xC0 >> 2 * x : 0;
        }
    }
    return shape;
}

// A row's eight pixels at a time.
static void draw_shape(const Canvas *canvas, const Shape *shape, const ArtCell *cell, Point at) {
    const uint64_t each = UINT64_C(0x0101010101010101);
    const uint64_t paper = each * cell->bg;
    const uint64_t to_ink = cell->fg ^ cell->bg;
    uint8_t *to = canvas_at(canvas, at.x * CELL_WIDTH, at.y * CELL_HEIGHT);
    for (int y = 0, stride = canvas->stride; y < CELL_HEIGHT; y++, to += stride) {
        uint64_t ones = shape->rows[y] * UINT64_C(0x8040201008040201) >> 7 & each;
        put_u64(to, paper ^ ones * to_ink);
    }
}

void typeface_draw_page(const Page *page, Canvas canvas) {
    for (int y = 0; y < page->colours.height; y++) {
        for (int x = 0; x < page->colours.width; x++) {
            const ArtCell *cell = page_cell(page, x, y);
            if (cell->codepoint == PAGE_TAIL) {
                continue;
            }
            Shape shape = cell->codepoint == ' ' ? (Shape){{0}} : shape_of(cell);
            if (x + 1 < page->colours.width && cell[1].codepoint == PAGE_TAIL) {
                Shape right = half_of(shape, 1);
                draw_shape(&canvas, &right, cell, (Point){x + 1, y});
                shape = half_of(shape, 0);
            }
            draw_shape(&canvas, &shape, cell, (Point){x, y});
        }
    }
}
