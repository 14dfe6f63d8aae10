#include "tools/workbench/editors/toolkit/view.h"

#include "gfx/colour.h"
#include "gfx/typeface.h"
#include "kernel/base/utf8.h"
#include "kernel/base/width.h"

extern const Font FONT_DESK; // Made from desk.font.

enum { PICTURE_CELL = 1 << 22, UPPER_HALF = 0x2580, FONT_TOP = 3 };

void view_begin(View *view, DeskRoom room) {
    Point unit = room.has_characters ? (Point){1, 2} : (Point){DESK_CELL_WIDTH, DESK_CELL_HEIGHT};
    if (room.cells.x != view->size.x || room.cells.y != view->size.y) {
        Heap *before = heap_choose(NULL);
        heap_free(view->cells);
        heap_free(view->dots.cells);
        view->cells = heap_take((size_t)room.cells.x * room.cells.y, sizeof *view->cells);
        view->dots = area_new((Point){room.cells.x * unit.x, room.cells.y * unit.y});
        heap_choose(before);
    }
    view->size = room.cells;
    view->unit = unit;
    view->has_characters = room.has_characters;
    view_fill(view, box_at(0, 0, view->size.x, view->size.y), RGB_PAPER);
}

static DeskCell *cell_at(const View *view, int x, int y) {
    return &view->cells[y * view->size.x + x];
}

DeskPicture view_finish(View *view) {
    for (int y = 0; y < view->size.y; y++) {
        for (int x = 0; x < view->size.x; x++) {
            DeskCell *cell = cell_at(view, x, y);
            if (cell->codepoint == PICTURE_CELL) {
                *cell = view->has_characters
                            ? (DeskCell){UPPER_HALF, *area_at(view->dots, x, 2 * y),
                                         *area_at(view->dots, x, 2 * y + 1), false}
                            : (DeskCell){' ', cell->fg, cell->bg, false};
            }
        }
    }
    return (DeskPicture){view->size, view->cells, view->dots.cells, view->palette};
}

static void fill_dots(View *view, Box box, Rgb colour) {
    CellArea part = area_part(view->dots, box);
    for (int x = 0; x < part.size.x; x++) {
        part.cells[x] = colour;
    }
    for (int y = 1; y < part.size.y; y++) {
        memcpy(area_at(part, 0, y), part.cells, (size_t)part.size.x * sizeof colour);
    }
}

static void fill_cells(View *view, Box box, DeskCell cell) {
    box = box_overlap(box, box_at(0, 0, view->size.x, view->size.y));
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            *cell_at(view, x, y) = cell;
        }
    }
    fill_dots(view, view_dots_of(view, box), cell.bg);
}

void view_fill(View *view, Box box, Rgb bg) {
    fill_cells(view, box, (DeskCell){' ', bg, bg, false});
}

Box view_picture(View *view, Box box, Rgb bg) {
    fill_cells(view, box, (DeskCell){PICTURE_CELL, bg, bg, false});
    view->clip = box_overlap(view_dots_of(view, box), area_box(view->dots));
    return view_dots_of(view, box);
}

// What the workbench's own font lacks comes from the console's.
static void find_shape(GlyphShape *shape, uint32_t codepoint) {
    *shape = (GlyphShape){.codepoint = codepoint};
    const FontRecipe *recipes = FONT_DESK.recipes;
    for (const FontRun *run = FONT_DESK.runs; run->count; recipes += run++->count) {
        if (codepoint - run->first < run->count) {
            memcpy(shape->rows + FONT_TOP,
                   FONT_DESK.rows +
                       (size_t)recipes[codepoint - run->first].shape * FONT_DESK.height,
                   (size_t)FONT_DESK.height);
            return;
        }
    }
    uint8_t pixels[CELL_HEIGHT][CELL_WIDTH];
    Page page = {.colours = {.width = 1, .height = 1}, .cells = &(ArtCell){codepoint, 1, 0, false}};
    typeface_draw_page(&page, (Canvas){pixels[0], CELL_WIDTH, CELL_HEIGHT, CELL_WIDTH, 0});
    for (int i = 0; i < CELL_HEIGHT * CELL_WIDTH; i++) {
        shape->rows[i / CELL_WIDTH] |=
            (uint8_t)(pixels[i / CELL_WIDTH][i % CELL_WIDTH] << (7 - i % CELL_WIDTH));
    }
}

static void paint_glyph_at(View *view, Point at, uint32_t codepoint, Style style) {
    GlyphShape *shape = &view->shapes[codepoint < 128 ? codepoint : 128 + codepoint % 127];
    if (shape->codepoint != codepoint) {
        find_shape(shape, codepoint);
    }
    for (int y = 0; y < DESK_CELL_HEIGHT; y++) {
        uint32_t *row = area_at(view->dots, at.x * DESK_CELL_WIDTH, at.y * DESK_CELL_HEIGHT + y);
        unsigned bits = shape->rows[y];
        // Bold closes no gap.
        for (bits |= style.bold ? bits >> 1 & ~(bits << 1) : 0; bits; bits &= bits - 1) {
            row[7 - __builtin_ctz(bits)] = style.fg;
        }
    }
}

int view_put(View *view, Point at, uint32_t codepoint, Style style) {
    codepoint = codepoint > ' ' && codepoint < 0x7F ? codepoint : printable_codepoint(codepoint);
    int width = codepoint < 0x7F ? 1 : unicode_width(codepoint);
    if (!width || at.x < 0 || at.y < 0 || at.x + width > view->size.x || at.y >= view->size.y) {
        return width;
    }
    DeskCell *cell = cell_at(view, at.x, at.y);
    Rgb bg = style.bg != RGB_BENEATH
                 ? style.bg
                 : *area_at(view->dots, at.x * view->unit.x, at.y * view->unit.y);
    if (style.bg != RGB_BENEATH) {
        fill_dots(view, view_dots_of(view, box_at(at.x, at.y, width, 1)), bg);
    }
    cell[width - 1] = (DeskCell){0, style.fg, bg, false};
    *cell = (DeskCell){codepoint, style.fg, bg, style.bold};
    if (!view->has_characters && codepoint != ' ') {
        paint_glyph_at(view, at, codepoint, style);
    }
    return width;
}

int text_width(const char *text) {
    int width = 0;
    for (Bytes rest = bytes_of_string(text); rest.size;) {
        width += unicode_width(printable_codepoint(utf8_take(&rest)));
    }
    return width;
}

int view_text(View *view, Point at, int right, Style style, const char *text) {
    bool is_cut = at.x + text_width(text) > right;
    for (Bytes rest = bytes_of_string(text); rest.size && at.x < right;) {
        uint32_t codepoint = printable_codepoint(utf8_take(&rest));
        if (is_cut && at.x + unicode_width(codepoint) >= right) {
            return at.x + view_put(view, at, U'…', style);
        }
        at.x += view_put(view, at, codepoint, style);
    }
    return at.x;
}

int view_paragraph(View *view, Box box, Style style, const char *text) {
    int count = 0;
    for (Bytes rest = bytes_of_string(text); rest.size; count++) {
        Bytes line =
            font_take_line(font_find(FONT_OF_CELLS), &rest, max_int(box_size(box).x, 1)).text;
        if (box.top + count < box.bottom) {
            view_text(view, (Point){box.left, box.top + count}, box.right, style,
                      heap_format("%.*s", WORD_ARGS(line)));
        }
    }
    return count;
}

void view_border(View *view, Box box, Style style) {
    for (int x = box.left + 1; x < box.right - 1; x++) {
        view_put(view, (Point){x, box.top}, U'─', style);
        view_put(view, (Point){x, box.bottom - 1}, U'─', style);
    }
    for (int y = box.top; y < box.bottom; y++) {
        view_put(view, (Point){box.left, y},
                 y == box.top          ? U'┌'
                 : y == box.bottom - 1 ? U'└'
                                       : U'│',
                 style);
        view_put(view, (Point){box.right - 1, y},
                 y == box.top          ? U'┐'
                 : y == box.bottom - 1 ? U'┘'
                                       : U'│',
                 style);
    }
}

void view_dots(View *view, Box box, Rgb colour) {
    fill_dots(view, box_overlap(box, view->clip), colour);
}

void view_tint(View *view, Box box, Argb colour) {
    CellArea part = area_part(view->dots, box_overlap(box, view->clip));
    for (int y = 0; y < part.size.y; y++) {
        for (uint32_t *dot = area_at(part, 0, y), *end = dot + part.size.x; dot < end; dot++) {
            *dot = rgb_over(*dot, colour);
        }
    }
}

void view_outline(View *view, Box box, Rgb colour) {
    int width = view->has_characters ? 1 : 2;
    Box outer = box_inset(box, -width, -width);
    view_dots(view, (Box){outer.left, outer.top, outer.right, box.top}, colour);
    view_dots(view, (Box){outer.left, box.bottom, outer.right, outer.bottom}, colour);
    view_dots(view, (Box){outer.left, box.top, box.left, box.bottom}, colour);
    view_dots(view, (Box){box.right, box.top, outer.right, box.bottom}, colour);
}

// Of up to 4x4 pixels that are spread over the box.
static Argb mean_of(CellArea image, Box box) {
    Point size = box_size(box);
    Point count = {min_int(size.x, 4), min_int(size.y, 4)};
    uint32_t sums[4] = {0};
    for (int y = 0; y < count.y; y++) {
        for (int x = 0; x < count.x; x++) {
            Argb pixel = *area_at(image, box.left + (2 * x + 1) * size.x / (2 * count.x),
                                  box.top + (2 * y + 1) * size.y / (2 * count.y));
            for (int i = 0; i < 3; i++) {
                sums[i] += (pixel >> 8 * i & 255) * (pixel >> 24);
            }
            sums[3] += pixel >> 24;
        }
    }
    return !sums[3] ? 0
                    : sums[3] / (uint32_t)(count.x * count.y) << 24 | sums[2] / sums[3] << 16 |
                          sums[1] / sums[3] << 8 | sums[0] / sums[3];
}

static inline Argb sample(CellArea image, Point size, int x, int y) {
    Box box = {x * image.size.x / size.x, y * image.size.y / size.y, 0, 0};
    if (size.x >= image.size.x && size.y >= image.size.y) {
        return *area_at(image, box.left, box.top);
    }
    box.right = max_int((x + 1) * image.size.x / size.x, box.left + 1);
    box.bottom = max_int((y + 1) * image.size.y / size.y, box.top + 1);
    return mean_of(image, box);
}

CellArea image_scaled(CellArea image, Point size) {
    CellArea scaled = area_new(size);
    for (int y = 0; y < size.y; y++) {
        for (int x = 0; x < size.x; x++) {
            *area_at(scaled, x, y) = sample(image, size, x, y);
        }
    }
    return scaled;
}

void view_image(View *view, Box box, CellArea image) {
    Box seen = box_overlap(box, view->clip);
    Point size = box_size(box);
    bool is_exact = size.x == image.size.x && size.y == image.size.y;
    for (int y = seen.top; y < seen.bottom && image.size.x; y++) {
        uint32_t *row = area_at(view->dots, 0, y);
        for (int x = seen.left; x < seen.right; x++) {
            row[x] = rgb_over(row[x], is_exact ? *area_at(image, x - box.left, y - box.top)
                                               : sample(image, size, x - box.left, y - box.top));
        }
    }
}

Box box_fitted(Box room, Point size) {
    Point most = {max_int(box_size(room).x, 1), max_int(box_size(room).y, 1)};
    int scale = min_int(most.x / size.x, most.y / size.y);
    Point fitted = scale ? (Point){size.x * scale, size.y * scale}
                   : most.x * size.y < most.y * size.x
                       ? (Point){most.x, max_int(size.y * most.x / size.x, 1)}
                       : (Point){max_int(size.x * most.y / size.y, 1), most.y};
    return box_at(room.left + (most.x - fitted.x) / 2, room.top + (most.y - fitted.y) / 4 * 2,
                  fitted.x, fitted.y);
}

Rgb rgb_legible_on(Rgb bg) {
    return rgb_brightness(bg) < 140 ? RGB_BRIGHT : 0;
}

Box box_cut_top(Box *box, int rows) {
    Box strip = *box;
    strip.bottom = box->top = min_int(box->top + rows, box->bottom);
    return strip;
}

Box box_cut_bottom(Box *box, int rows) {
    Box strip = *box;
    strip.top = box->bottom = max_int(box->bottom - rows, box->top);
    return strip;
}

Box box_cut_left(Box *box, int columns) {
    Box strip = *box;
    strip.right = box->left = min_int(box->left + columns, box->right);
    return strip;
}

Box box_cut_right(Box *box, int columns) {
    Box strip = *box;
    strip.left = box->right = max_int(box->right - columns, box->left);
    return strip;
}

int scroll_to_show(int first, int chosen, int room, int count) {
    return clamp_int(clamp_int(first, chosen - room + 1, chosen), 0, max_int(count - room, 0));
}
