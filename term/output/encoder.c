#include "term/output/encoder.h"

#include "gfx/blocks.h"
#include "term/output/shift.h"

enum { SEXTANTS_AT = 256 };

static const Cell UNKNOWN = {{0, INK_DEFAULT, INK_DEFAULT}};

void encoder_init(Encoder *e, Arena *arena) {
    *e = (Encoder){.shown = ARENA_ARRAY(arena, "terminal", Cell, GRID_MAX_CELLS),
                   .stale.ages = ARENA_ARRAY(arena, "terminal", uint8_t, GRID_MAX_CELLS)};
    for (uint32_t i = 0; i < COUNT_OF(e->blocks); i++) {
        uint32_t codepoint =
            i < SEXTANTS_AT ? octant_codepoint((uint8_t)i) : sextant_codepoint((uint8_t)i);
        e->blocks[i].size = utf8_encode(codepoint, e->blocks[i].bytes);
    }
}

void encoder_clear(Encoder *e, const Grid *grid, Out *out) {
    OUT(out, "\033[m\033[H\033[2J");
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        e->shown[i] = cell_blank(INK_DEFAULT);
        e->stale.ages[i] = 0;
    }
    e->cursor = (Point){-1, -1}; // Graphics may move it before we next draw.
    e->fg = e->bg = INK_DEFAULT;
    e->bold = false;
}

// ---- The pen

// `base` is 30 for the foreground and 40 for the background.
static void put_ink(const Encoder *e, uint32_t base, uint32_t ink) {
    Out *out = e->out;
    Colours mode = e->inks->mode;
    // Some terminals brighten the first eight colours when bold, but only by their short codes.
    bool needs_long = base == 30 && e->bold && mode == COLOURS_PALETTE;
    if (ink == INK_DEFAULT) {
        out_number(out, base + 9);
    } else if (ink >= INK_FIRST_TRUE) {
        out_number(out, base + 8);
        OUT(out, ";2");
        for (int shift = 16; shift >= 0; shift -= 8) {
            out_byte(out, ';');
            out_number(out, e->inks->rgb[ink] >> shift & 255);
        }
    } else if (ink < 8 && !needs_long) {
        out_bytes(out, (char[]){(char)('0' + base / 10), (char)('0' + ink)}, 2);
    } else if (ink < 16 && !needs_long) {
        out_bytes(out, base == 30 ? "9" : "10", base == 30 ? 1 : 2);
        out_byte(out, (uint8_t)('0' + ink - 8));
    } else {
        out_number(out, base + 8);
        OUT(out, ";5;");
        out_number(out, ink);
    }
}

static void set_pen(Encoder *e, uint16_t fg, uint16_t bg, bool bold) {
    if (fg == e->fg && bg == e->bg && bold == e->bold) {
        return;
    }
    Out *out = e->out;
    OUT(out, "\033[");
    if (bold != e->bold) {
        // A reset, since the oldest terminals have no code that ends bold alone.
        out_bytes(out, bold ? "0;1;" : "0;", bold ? 4 : 2);
        e->fg = e->bg = INK_DEFAULT;
        e->bold = bold;
    }
    if (fg != e->fg) {
        put_ink(e, 30, e->fg = fg);
        out_byte(out, ';');
    }
    if (bg != e->bg) {
        put_ink(e, 40, e->bg = bg);
        out_byte(out, ';');
    }
    out->data[out->size - 1] = 'm';
}

// ---- The cursor

static int digits(int number) {
    return 1 + (number >= 10) + (number >= 100) + (number >= 1000);
}

static int step_bytes(int count) {
    return count == 0 ? 0 : abs_int(count) == 1 ? 3 : 3 + digits(abs_int(count));
}

static void put_step(Out *out, int count, char forward, char back) {
    if (count) {
        OUT(out, "\033[");
        if (abs_int(count) > 1) {
            out_number(out, (uint32_t)abs_int(count));
        }
        out_byte(out, (uint8_t)(count > 0 ? forward : back));
    }
}

static void move_to(Encoder *e, int x, int y) {
    Out *out = e->out;
    int down = y - e->cursor.y;
    int across = x - e->cursor.x;
    // Line feeds are the shortest way down, but only after a return are they the same everywhere.
    int by_return = e->cursor.y < 0 || down < 0 ? INT32_MAX : 1 + down + step_bytes(x);
    int by_steps = e->cursor.x < 0 ? INT32_MAX : step_bytes(down) + step_bytes(across);
    int directly = 3 + digits(y + 1) + (x ? 1 + digits(x + 1) : 0);
    if (by_steps <= min_int(by_return, directly)) {
        put_step(out, down, 'B', 'A');
        put_step(out, across, 'C', 'D');
    } else if (by_return <= directly) {
        out_bytes(out, "\r\n\n\n\n\n\n\n\n\n\n\n\n", 1 + (uint32_t)down);
        put_step(out, x, 'C', 'D');
    } else {
        OUT(out, "\033[");
        out_number(out, (uint32_t)y + 1);
        if (x) {
            out_byte(out, ';');
            out_number(out, (uint32_t)x + 1);
        }
        out_byte(out, 'H');
    }
    e->cursor = (Point){x, y};
}

// Writing a few spaces again is shorter than stepping over them.
static void advance_to(Encoder *e, const Cell *row, int x, int y) {
    int gap = x - e->cursor.x;
    bool is_blank = e->cursor.y == y && e->cursor.x >= 0 && gap >= 0 && gap < 4;
    for (int i = e->cursor.x; is_blank && i < x; i++) {
        is_blank = row[i].bits == cell_blank(e->bg).bits;
    }
    if (is_blank) {
        out_bytes(e->out, "   ", (uint32_t)gap);
        e->cursor.x = x;
    } else {
        move_to(e, x, y);
    }
}

// ---- Cells

static void put_spelling(Out *out, const Spelling *spelling) {
    out_bytes(out, spelling->bytes, UTF8_MAX);
    out->size -= UTF8_MAX - spelling->size;
}

// `count` cells of the row are left, starting with this one.
static void put_blank(Encoder *e, const Cell *cell, const Cell *shown, int count) {
    uint16_t ink = cell->bg;
    if (ink == e->bg) {
        out_byte(e->out, ' ');
        return;
    }
    int run = 1;
    while (run < count && cell[run].bits == cell->bits && shown[run].bits != cell->bits) {
        run++;
    }
    const Cell *next = run < count && cell[run].bits != shown[run].bits ? &cell[run] : NULL;
    // A full block takes two bytes more than a space, but may save changing the pen, or changing it
    // back.
    bool wants_pen_after = next && (next->fg == e->bg || next->bg == e->bg);
    int pen_bytes = ink_bytes(ink);
    if (ink == e->fg && ink != INK_DEFAULT && !e->bold && e->grid->glyphs != GLYPHS_ASCII &&
        2 * run < (wants_pen_after ? 2 * pen_bytes : pen_bytes)) {
        put_spelling(e->out, &e->blocks[0xFF]);
        return;
    }
    // A space needs no foreground, so set the one that the next block will want, in the same
    // breath.
    bool prepares = next && (next->glyph & GLYPH_BLOCK) && (next->fg == ink || next->bg == ink);
    set_pen(e, prepares ? next->fg ^ next->bg ^ ink : e->fg, ink, e->bold);
    out_byte(e->out, ' ');
}

// A block and its complement look the same with their colours swapped. Take the one nearer the pen,
// or failing that the one that suits the next cell.
static void put_block(Encoder *e, const Cell *cell, int count) {
    int straight = (cell->fg == e->fg) + (cell->bg == e->bg);
    int swapped = (cell->bg == e->fg) + (cell->fg == e->bg);
    bool swaps = swapped > straight;
    if (swapped == straight) {
        // Spaces are cheaper than full blocks, so the colour that next fills a cell should be the
        // bg.
        const Cell *ahead = cell + 1;
        while (ahead < cell + count && ahead->glyph != ' ' &&
               (ahead->fg ^ ahead->bg) == (cell->fg ^ cell->bg)) {
            ahead++;
        }
        swaps = ahead < cell + count && ahead->bits == cell_blank(cell->fg).bits;
    }
    set_pen(e, swaps ? cell->bg : cell->fg, swaps ? cell->fg : cell->bg, false);
    uint32_t mask = swaps ? ~cell->glyph : cell->glyph;
    put_spelling(
        e->out,
        &e->blocks[cell->glyph & GLYPH_SEXTANT ? SEXTANTS_AT + (mask & 0x3F) : mask & 0xFF]);
}

// Returns how many cells it takes.
static int put_character(Encoder *e, const Cell *cell) {
    uint32_t codepoint = cell->glyph & GLYPH_VALUE;
    set_pen(e, cell->fg, cell->bg, cell->glyph & GLYPH_BOLD);
    out_character(e->out, codepoint);
    // Terminals disagree on the width of rarer characters. Then only that cell should suffer.
    if (codepoint >= 0x300 && (codepoint < 0x2500 || codepoint > 0x259F)) {
        e->cursor = (Point){-1, -1};
    }
    return cell->glyph & GLYPH_WIDE ? 2 : 1;
}

static void draw_row(Encoder *e, Cell *shown, const Cell *row, int y) {
    int columns = e->grid->columns;
    for (int x = 0; x < columns; x++) {
        if (row[x].bits == shown[x].bits) {
            continue;
        }
        x -= (row[x].glyph & GLYPH_TAIL) != 0;
        if (e->cursor.x != x || e->cursor.y != y) {
            advance_to(e, row, x, y);
        }
        int width = 1;
        if (row[x].glyph == ' ') {
            put_blank(e, row + x, shown + x, columns - x);
        } else if (row[x].glyph & GLYPH_BLOCK) {
            put_block(e, row + x, columns - x);
        } else {
            width = put_character(e, row + x);
        }
        x += width - 1;
        if (UNLIKELY(shown[x].glyph & GLYPH_WIDE)) {
            shown[x + 1] = UNKNOWN; // Half a wide character does not survive.
        }
        e->cursor.x = e->cursor.x >= 0 && x + 1 < columns ? x + 1 : -1;
    }
    memcpy(shown, row, (size_t)columns * sizeof *row);
}

// ---- Scrolling

static bool has_wide(const Cell *cells, int count) {
    uint32_t flags = 0;
    for (int i = 0; i < count; i++) {
        flags |= cells[i].glyph;
    }
    return flags & GLYPH_WIDE;
}

// Does to our record of `count` cells what the terminal does to them.
static void shift_shown(Encoder *e, Point first, int count, int by, Cell filler) {
    ptrdiff_t at = (ptrdiff_t)first.y * e->grid->columns + first.x;
    shift_cells(e->shown + at, count, by, filler);
    memmove(e->stale.ages + at + max_int(-by, 0), e->stale.ages + at + max_int(by, 0),
            (size_t)(count - abs_int(by)));
}

static void shift_row(Encoder *e, Cell *shown, const Cell *row, int y) {
    Box picture = e->grid->picture;
    int rest = e->grid->columns - picture.left;
    int by =
        shift_of_row(shown + picture.left, row + picture.left, box_size(picture).x, e->last_shift);
    if (by == 0 || has_wide(shown, e->grid->columns)) {
        return;
    }
    // New cells take the pen's colour on some terminals, and not on others. In a margin they would
    // have to be mended, so there it is cheaper to put the pen down first.
    if (by > 0 && picture.right < e->grid->columns) {
        set_pen(e, e->fg, INK_DEFAULT, e->bold);
    }
    move_to(e, picture.left, y);
    put_step(e->out, by, 'P', '@');
    shift_shown(e, (Point){picture.left, y}, rest, by,
                e->bg == INK_DEFAULT ? cell_blank(INK_DEFAULT) : UNKNOWN);
    e->last_shift = by;
}

static void scroll(Encoder *e) {
    const Grid *grid = e->grid;
    int by = shift_of_rows(e->shown, grid);
    if (by) {
        set_pen(e, e->fg, INK_DEFAULT, e->bold);
        out_format(e->out, "\033[%d;%dr", grid->picture.top + 1, grid->picture.bottom);
        put_step(e->out, by, 'S', 'T');
        OUT(e->out, "\033[r");
        e->cursor = (Point){-1, -1};
        shift_shown(e, (Point){0, grid->picture.top}, box_size(grid->picture).y * grid->columns,
                    by * grid->columns, cell_blank(INK_DEFAULT));
    }
}

static void forget_changed_inks(Encoder *e) {
    const bool *changed = e->inks->changed;
    for (Cell *cell = e->shown; cell < e->shown + (ptrdiff_t)e->grid->columns * e->grid->rows;
         cell++) {
        if (changed[cell->fg] || changed[cell->bg]) {
            *cell = (Cell){{cell->glyph & GLYPH_WIDE, INK_DEFAULT, INK_DEFAULT}};
        }
    }
    if (changed[e->fg] || changed[e->bg]) {
        OUT(e->out, "\033[m");
        e->fg = e->bg = INK_DEFAULT;
        e->bold = false;
    }
}

void encoder_draw(Encoder *e, const Grid *grid, const Inks *inks, const Traits *traits, Out *out) {
    e->grid = grid;
    e->inks = inks;
    e->out = out;
    e->stale.has_any = false;
    if (inks->has_changed) {
        forget_changed_inks(e);
    }
    if (traits->scrolls_rows && !box_is_empty(grid->picture)) {
        scroll(e);
    }
    for (int y = 0; y < grid->rows; y++) {
        Cell *shown = e->shown + (ptrdiff_t)y * grid->columns;
        const Cell *row = grid_at(grid, 0, y);
        if (memcmp(shown, row, (size_t)grid->columns * sizeof *row) == 0) {
            memset(e->stale.ages + (ptrdiff_t)y * grid->columns, 0, (size_t)grid->columns);
            continue;
        }
        if (traits->shifts_columns && y >= grid->picture.top && y < grid->picture.bottom) {
            shift_row(e, shown, row, y);
        }
        if (e->stale.tolerance) {
            stale_keep(&e->stale, grid, inks, shown, y);
        }
        draw_row(e, shown, row, y);
    }
}
