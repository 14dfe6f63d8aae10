#include "gfx/cells/grid.h"

#include "gfx/blocks.h"
#include "gfx/notice.h"
#include "kernel/base/utf8.h"
#include "kernel/base/width.h"

void grid_init(Grid *grid, Arena *arena) {
    *grid = (Grid){.cells = ARENA_ARRAY(arena, "terminal", Cell, GRID_MAX_CELLS),
                   .samples = ARENA_ARRAY(arena, "terminal", Sample, GRID_MAX_CELLS)};
}

static void blank(Cell *cells, int count, uint16_t colour) {
    for (int i = 0; i < count; i++) {
        cells[i] = cell_blank(colour);
    }
}

void grid_begin(Grid *grid, const uint32_t rgb[256], Box picture) {
    memcpy(grid->rgb, rgb, 256 * sizeof *rgb);
    memset(grid->added, 0, sizeof grid->added);
    grid->colour_count = GRID_FIRST_ADDED;
    uint16_t margin = grid_colour(grid, GRID_MARGIN_RGB, GRID_DEFAULT);
    grid->picture = picture = box_overlap(picture, box_at(0, 0, grid->columns, grid->rows));
    for (int row = 0; row < grid->rows; row++) {
        if (row < picture.top || row >= picture.bottom || box_is_empty(picture)) {
            blank(grid_at(grid, 0, row), grid->columns, margin);
        } else {
            blank(grid_at(grid, 0, row), picture.left, margin);
            blank(grid_at(grid, picture.right, row), grid->columns - picture.right, margin);
        }
    }
}

static uint16_t add_colour(Grid *grid, uint32_t rgb, bool is_blend, uint16_t fallback) {
    for (uint32_t probe = rgb * 0x9E3779B1U >> 16;; probe++) {
        uint16_t *entry = &grid->added[probe % COUNT_OF(grid->added)];
        if (*entry && grid->rgb[*entry] == rgb && grid->is_blend[*entry] == is_blend) {
            return *entry;
        }
        if (!*entry && grid->colour_count == GRID_COLOURS) {
            return fallback;
        }
        if (!*entry) {
            grid->rgb[grid->colour_count] = rgb;
            grid->is_blend[grid->colour_count] = is_blend;
            return *entry = (uint16_t)grid->colour_count++;
        }
    }
}

uint16_t grid_colour(Grid *grid, uint32_t rgb, uint16_t fallback) {
    return add_colour(grid, rgb, false, fallback);
}

uint16_t grid_blend(Grid *grid, uint8_t a, uint8_t b) {
    return add_colour(grid, rgb_halfway(grid->rgb[a], grid->rgb[b]), true, a);
}

static void replace(Cell *cell, Cell with) {
    if (cell->glyph & GLYPH_TAIL) {
        cell[-1] = cell_blank(cell[-1].bg);
    } else if (cell->glyph & GLYPH_WIDE) {
        cell[1] = cell_blank(cell[1].bg);
    }
    *cell = with;
}

int grid_put(Grid *grid, Point at, uint32_t codepoint, bool bold, uint16_t fg, uint16_t bg) {
    int width = unicode_width(codepoint);
    if (width == 0 || at.x < 0 || at.y < 0 || at.x + width > grid->columns || at.y >= grid->rows) {
        return width;
    }
    Cell *cell = grid_at(grid, at.x, at.y);
    bool is_wide = width == 2 && grid->has_wide;
    if (codepoint >= 0x80 && !is_wide && (width == 2 || grid->glyphs == GLYPHS_ASCII)) {
        codepoint = (uint32_t)ascii_for(codepoint);
    }
    for (int i = 0; i < width; i++) {
        replace(cell + i, cell_blank(bg));
        if (grid->is_reduced) {
            grid_sample(grid, at.x + i, at.y)->parts = 0;
        }
    }
    if (codepoint != ' ') {
        *cell = (Cell){{codepoint | (bold ? GLYPH_BOLD : 0) | (is_wide ? GLYPH_WIDE : 0), fg, bg}};
    }
    if (is_wide) {
        cell[1] = (Cell){{GLYPH_TAIL, fg, bg}};
    }
    return width;
}

void grid_put_page(Grid *grid, const Page *page) {
    Point size = box_size(grid->picture);
    for (int y = 0; y < size.y; y++) {
        blank(grid_at(grid, grid->picture.left, grid->picture.top + y), size.x, GRID_DEFAULT);
        for (int x = 0; x < size.x; x++) {
            const ArtCell *cell = page_cell(page, x, y);
            if (cell->codepoint != PAGE_TAIL) {
                grid_put(grid, (Point){grid->picture.left + x, grid->picture.top + y},
                         cell->codepoint, cell->bold, cell->fg, cell->bg);
            }
        }
    }
}

void grid_put_notice(Grid *grid, const char *notice, bool is_caption) {
    const Font *font = font_find(FONT_OF_CELLS);
    Point margin = grid->columns >= 20 && grid->rows >= 6 ? (Point){2, !is_caption} : (Point){0, 0};
    int wrap = grid->columns - 2 * margin.x;
    Point size = {0, 0};
    for (Bytes text = bytes_of_string(notice); text.size; size.y++) {
        size.x = max_int(size.x, font_take_line(font, &text, wrap).width);
    }
    Point at = {(grid->columns - size.x) / 2,
                max_int((grid->rows - size.y) / (is_caption ? 1 : 2), margin.y)};
    uint16_t paper = grid_colour(grid, NOTICE_COLOURS[NOTICE_PAPER], GRID_DEFAULT);
    uint16_t ink = grid_colour(grid, NOTICE_COLOURS[NOTICE_ACCENT], GRID_DEFAULT);
    for (int y = at.y - margin.y; y < at.y + size.y + margin.y; y++) {
        for (int x = at.x - margin.x; x < at.x + size.x + margin.x; x++) {
            grid_put(grid, (Point){x, y}, ' ', false, paper, paper);
        }
    }
    for (Bytes text = bytes_of_string(notice); text.size; at.y++) {
        Bytes line = font_take_line(font, &text, wrap).text;
        for (int x = at.x; line.size;) {
            x += grid_put(grid, (Point){x, at.y}, printable_codepoint(utf8_take(&line)), false, ink,
                          paper);
        }
        ink = text.data[-1] == '\n' ? grid_colour(grid, NOTICE_COLOURS[NOTICE_INK], GRID_DEFAULT)
                                    : ink;
    }
}

void grid_put_panel(Grid *grid, const Panel *panel) {
    int left = panel->is_right ? max_int(grid->columns - PANEL_COLUMNS, 0) : 0;
    for (int y = 0; y < panel->rows; y++) {
        for (int x = 0; x < PANEL_COLUMNS; x++) {
            const ArtCell *cell = &panel->cells[y][x];
            grid_put(grid, (Point){left + x, y}, cell->codepoint, false,
                     grid_colour(grid, panel->rgb[cell->fg], GRID_DEFAULT),
                     grid_colour(grid, panel->rgb[cell->bg], GRID_DEFAULT));
        }
    }
}

static uint32_t without_colour(const Grid *grid, Cell cell) {
    enum { EDGE_CONTRAST = 48 };
    if (cell.glyph != ' ' && !(cell.glyph & GLYPH_BLOCK)) {
        return cell.glyph;
    }
    int fg = cell.fg == GRID_DEFAULT ? 0 : rgb_brightness(grid->rgb[cell.fg]);
    int bg = cell.bg == GRID_DEFAULT ? 0 : rgb_brightness(grid->rgb[cell.bg]);
    if (abs_int(fg - bg) < EDGE_CONTRAST) {
        int level = (fg + bg) * 5 / 512;
        return grid->glyphs == GLYPHS_ASCII ? (uint32_t) " .:+#"[level] : u" ░▒▓█"[level];
    }
    uint8_t lit = (uint8_t)(fg > bg ? cell.glyph : ~cell.glyph);
    uint32_t block =
        cell.glyph & GLYPH_SEXTANT ? sextant_codepoint(lit & 0x3F) : octant_codepoint(lit);
    return grid->glyphs == GLYPHS_ASCII ? (uint32_t)ascii_for(block) : block;
}

void grid_remove_blocks(Grid *grid) {
    for (Cell *cell = grid->cells; cell < grid_at(grid, 0, grid->rows); cell++) {
        if (cell->glyph & GLYPH_OCTANT) {
            // A character has far less ink than paper, so it stands for the lesser part.
            uint8_t mask = (uint8_t)cell->glyph;
            bool inverts = __builtin_popcount(mask) > 4 || mask == 0x0F;
            *cell = inverts
                        ? (Cell){{(uint32_t)ascii_for(octant_codepoint(~mask)), cell->bg, cell->fg}}
                        : (Cell){{(uint32_t)ascii_for(octant_codepoint(mask)), cell->fg, cell->bg}};
        }
    }
}

void grid_remove_colour(Grid *grid) {
    for (Cell *cell = grid->cells; cell < grid_at(grid, 0, grid->rows); cell++) {
        *cell = (Cell){{without_colour(grid, *cell), GRID_DEFAULT, GRID_DEFAULT}};
    }
}
