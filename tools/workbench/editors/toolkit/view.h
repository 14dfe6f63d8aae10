// tools/workbench/editors/toolkit/view.h: what the workbench draws on. Text lies in cells, and
// pictures in dots. In a terminal a cell is a character, or else two dots as a half block. On a
// screen it is 8x16 dots, and its character is painted into those. So a pane is written once, and
// its pictures are as fine as the backend allows. Each frame is drawn whole, from the back.
#ifndef TOOLS_WORKBENCH_EDITORS_TOOLKIT_VIEW_H
#define TOOLS_WORKBENCH_EDITORS_TOOLKIT_VIEW_H

#include "kernel/console/desk.h"
#include "tools/pack/data/sheet.h"

typedef uint32_t Rgb;

// All are among xterm's 256, so that every terminal shows them as they are.
enum {
    RGB_DEEP = 0x121212,
    RGB_PAPER = 0x1C1C1C,
    RGB_PANEL = 0x262626,
    RGB_RAISED = 0x3A3A3A,
    RGB_FAINT = 0x585858,
    RGB_DIM = 0x949494,
    RGB_INK = 0xD0D0D0,
    RGB_BRIGHT = 0xFFFFFF,
    RGB_ACCENT = 0xFFAF5F,
    RGB_CHOSEN = 0x005F87,
    RGB_RED = 0xFF8787,
    RGB_YELLOW = 0xFFD787,
    RGB_GREEN = 0xAFD787,
    RGB_CYAN = 0x5FD7D7,
    RGB_BLUE = 0x87AFFF,
    RGB_PINK = 0xD787D7,
    RGB_BENEATH = 1 << 24, // As a background: whatever is there.
};

typedef struct {
    Rgb fg, bg;
    bool bold;
} Style;

static inline Style ink(Rgb fg) {
    return (Style){fg, RGB_BENEATH, false};
}

static inline Style bold(Rgb fg) {
    return (Style){fg, RGB_BENEATH, true};
}

typedef struct {
    uint32_t codepoint;
    uint8_t rows[DESK_CELL_HEIGHT];
} GlyphShape;

// Zeroed, it has no size.
typedef struct {
    Point size; // In cells.
    Point unit; // The dots of a cell.
    bool has_characters;
    DeskCell *cells;
    CellArea dots;
    Box clip; // Of pictures, in dots.
    uint32_t palette[256];
    GlyphShape shapes[256]; // Those of late.
} View;

void view_begin(View *view, DeskRoom room); // Its memory comes from the first heap.
DeskPicture view_finish(View *view);

// These count in cells.
void view_fill(View *view, Box box, Rgb bg);
int view_put(View *view, Point at, uint32_t codepoint, Style style); // Returns its width.

// The text is untrusted. It is cut off before column `right`. Returns the column after it.
int view_text(View *view, Point at, int right, Style style, const char *text);

// Breaks it into lines. Returns how many it takes, whether they fit or not.
int view_paragraph(View *view, Box box, Style style, const char *text);
int text_width(const char *text);

void view_border(View *view, Box box, Style style);

// Makes those cells a picture, of one colour so far, and clips to it. Returns its dots.
Box view_picture(View *view, Box box, Rgb bg);

// These count in dots.
void view_dots(View *view, Box box, Rgb colour);
void view_tint(View *view, Box box, Argb colour);
void view_outline(View *view, Box box, Rgb colour); // Just outside it.

// Stretches Argb pixels over the box. Where it shrinks them, it blends them.
void view_image(View *view, Box box, CellArea image);
CellArea image_scaled(CellArea image, Point size);

// The largest place for a picture of that size in the middle of `room`: a whole number of times its
// size, or else smaller.
Box box_fitted(Box room, Point size);

static inline Box view_dots_of(const View *view, Box cells) {
    return (Box){cells.left * view->unit.x, cells.top * view->unit.y, cells.right * view->unit.x,
                 cells.bottom * view->unit.y};
}

static inline Rgb rgb_over(Rgb beneath, Argb colour) {
    uint32_t alpha = colour >> 24;
    if (alpha == 255 || !alpha) {
        return alpha ? colour & PIXEL_RGB : beneath;
    }
    return (((colour & 0xFF00FF) * alpha + (beneath & 0xFF00FF) * (256 - alpha)) >> 8 & 0xFF00FF) |
           (((colour & 0xFF00) * alpha + (beneath & 0xFF00) * (256 - alpha)) >> 8 & 0xFF00);
}

Rgb rgb_legible_on(Rgb bg);

// Each cuts a strip off one side of the box, and returns it.
Box box_cut_top(Box *box, int rows);
Box box_cut_bottom(Box *box, int rows);
Box box_cut_left(Box *box, int columns);
Box box_cut_right(Box *box, int columns);

static inline Box box_inset(Box box, int x, int y) {
    return (Box){box.left + x, box.top + y, box.right - x, box.bottom - y};
}

static inline Point box_corner(Box box) {
    return (Point){box.left, box.top};
}

// Where a list of `count` should start, so that `chosen` is among the `room` that show.
int scroll_to_show(int first, int chosen, int room, int count);

#endif
