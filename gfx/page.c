#include "gfx/page.h"

#include "kernel/base/utf8.h"
#include "kernel/base/width.h"

Page page_take(Arena *arena, Point size) {
    Canvas colours = canvas_take(arena, size.x, size.y);
    return (Page){colours, ARENA_ARRAY(arena, "canvas", ArtCell, size.x * size.y)};
}

uint32_t printable_codepoint(uint32_t codepoint) {
    if (codepoint == 0 || codepoint == '\t' || codepoint == '\r') {
        return ' ';
    }
    bool is_character = codepoint <= UNICODE_LAST && (codepoint < 0xD800 || codepoint > 0xDFFF);
    return is_character && !unicode_is_control(codepoint) ? codepoint : UNICODE_REPLACEMENT;
}

static void mark(const Page *page, const Painter *painter, int x, int y, ArtCell cell) {
    if (box_is_empty(box_overlap(painter->clip, box_at(x, y, 1, 1))) ||
        !paint_allows(painter, x, y)) {
        return;
    }
    uint8_t *colour = canvas_at(&page->colours, x, y);
    if (cell.bg == COLOUR_NONE) {
        cell.bg = *colour == COLOUR_NONE ? page_cell(page, x, y)->bg : *colour;
    }
    *page_cell(page, x, y) = cell;
    *colour = COLOUR_NONE;
}

// Returns how many cells the character takes.
static int put(const Page *page, const Painter *painter, int x, int y, ArtCell cell) {
    cell.codepoint = printable_codepoint(cell.codepoint);
    int width = unicode_width(cell.codepoint);
    if (cell.fg == COLOUR_NONE && cell.bg == COLOUR_NONE) {
        return width;
    }
    for (int i = 0; i < width; i++) {
        cell.codepoint = cell.fg == COLOUR_NONE ? ' ' : i == 0 ? cell.codepoint : PAGE_TAIL;
        mark(page, painter, x + i, y, cell);
    }
    return width;
}

// `pairs` lists characters that are each other's mirror image.
static uint32_t mirrored(uint32_t codepoint, const uint16_t *pairs) {
    for (size_t i = 0; pairs[i]; i++) {
        if (pairs[i] == codepoint) {
            return pairs[i ^ 1];
        }
    }
    return codepoint;
}

static void put_art(const Page *page, const Painter *painter, const uint8_t *base, const Draw *draw,
                    Point at) {
    static const uint16_t LEFT_RIGHT[] = u"()[]{}<>/\\┌┐└┘├┤╭╮╰╯┏┓┗┛╔╗╚╝╠╣╱╲▌▐▘▝▖▗▛▜▙▟▚▞←→◀▶";
    static const uint16_t TOP_BOTTOM[] = u"^v/\\┌└┐┘┬┴╭╰╮╯┏┗┓┛╔╚╗╝╦╩╱╲▀▄▘▖▝▗▛▙▜▟▚▞↑↓▲▼";
    const DrawSource *source = &draw->source;
    Box whole = box_at(at.x, at.y, source->width, source->height);
    Box box = box_overlap(whole, painter->clip);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            int column = draw->flags & CT_FLIP_X ? whole.right - 1 - x : x - at.x;
            int row = draw->flags & CT_FLIP_Y ? whole.bottom - 1 - y : y - at.y;
            ArtCell cell = art_cell_at(base + source->offset +
                                       ((size_t)row * source->stride + column) * ART_CELL_BYTES);
            if (painter->remapped) {
                cell.fg = painter->remap[cell.fg];
                cell.bg = painter->remap[cell.bg];
            }
            int start = x;
            if (draw->flags & CT_FLIP_X) {
                cell.codepoint = mirrored(cell.codepoint, LEFT_RIGHT);
                start -= unicode_width(cell.codepoint) == 2;
            }
            if (draw->flags & CT_FLIP_Y) {
                cell.codepoint = mirrored(cell.codepoint, TOP_BOTTOM);
            }
            put(page, painter, start, y, cell);
        }
    }
}

void page_type(void *page, const Painter *painter, const DrawList *list, const Draw *draw,
               Point at) {
    ArtCell cell = {.fg = draw->colour, .bg = COLOUR_NONE, .bold = draw->flags & DRAW_BOLD};
    if (draw->kind == DRAW_ART) {
        put_art(page, painter, list->cart->image.data, draw, at);
    } else if (draw->kind == DRAW_CELL) {
        cell.codepoint = draw->cell.codepoint;
        cell.bg = (uint8_t)draw->cell.bg;
        put(page, painter, at.x, at.y, cell);
    } else {
        for (Bytes line = {list->data + draw->text.offset, draw->text.size_bytes};
             line.size && at.x < painter->clip.right;) {
            if (!paint_take_ink(painter, &line, draw->colour, &cell.fg)) {
                cell.codepoint = utf8_take(&line);
                at.x += put(page, painter, at.x, at.y, cell);
            }
        }
    }
}

void page_darken(void *page, const DarkRow *row) {
    for (int x = row->left; x < row->right; x++) {
        ArtCell *cell = page_cell(page, x, row->y);
        cell->fg = dark_row_colour(row, x, cell->fg);
        cell->bg = dark_row_colour(row, x, cell->bg);
    }
}

static void finish_row(ArtCell *cells, const uint8_t *colours, int width) {
    for (int x = 0; x < width; x++) {
        if (colours[x] != COLOUR_NONE) {
            cells[x] = (ArtCell){' ', colours[x], colours[x], false};
        }
    }
    // A wide character that lost either half loses both.
    for (int x = 0; x < width; x++) {
        bool is_wide = cells[x].codepoint != PAGE_TAIL && unicode_width(cells[x].codepoint) == 2;
        if (is_wide && x + 1 < width && cells[x + 1].codepoint == PAGE_TAIL) {
            cells[x + 1] = (ArtCell){PAGE_TAIL, cells[x].fg, cells[x].bg, cells[x].bold};
            x++;
        } else if (is_wide || cells[x].codepoint == PAGE_TAIL || cells[x].codepoint == ' ') {
            cells[x] = (ArtCell){' ', cells[x].bg, cells[x].bg, false};
        }
    }
}

void page_finish(Page *page) {
    for (int y = 0; y < page->colours.height; y++) {
        finish_row(page_cell(page, 0, y), canvas_at(&page->colours, 0, y), page->colours.width);
    }
}
