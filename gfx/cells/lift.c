#include "gfx/cells/lift.h"

#include "gfx/cells/reduce.h"
#include "kernel/base/utf8.h"
#include "kernel/base/width.h"
#include "kernel/draw/ink.h"

void lift_init(Lifter *lifter, Arena *arena) {
    *lifter = (Lifter){.characters = ARENA_ARRAY(arena, "terminal", Lifted, LIFT_MAX_CHARACTERS)};
}

// The same words again, a pixel or two away, make the earlier ones a shadow or an outline.
static bool repeats_last_line(const Lifter *lifter, Bytes text, Box pixels) {
    return abs_int(pixels.left - lifter->last.pixels.left) <= 2 &&
           abs_int(pixels.top - lifter->last.pixels.top) <= 2 &&
           bytes_equal(text, lifter->last.text);
}

static int cells_wide(Bytes text) {
    int cells = 0;
    while (text.size) {
        cells +=
            ink_take(&text, &(int){0}) ? 0 : unicode_width(printable_codepoint(utf8_take(&text)));
    }
    return cells;
}

// Letters can be read from five rows of blocks, but need many more of characters that stand for
// those.
static int legible_height(const Fit *fit, const Grid *grid) {
    int rows = grid->glyphs == GLYPHS_ASCII || grid->lacks_colour ? 16 : 5;
    int per_cells = patch_for(grid->glyphs).rows * fit->per_cells;
    return (rows * 2 * fit->pixels + per_cells - 1) / per_cells;
}

// Pixels fill the room that was made for them, and a terminal has no shapes for a font's own icons.
static bool is_better_as_pixels(const Lifter *lifter, const Font *font, Bytes text) {
    enum { PRIVATE_FIRST = 0xE000, PRIVATE_LAST = 0xF8FF };
    for (Glyph glyph; font->asset.size && text.size;) {
        uint32_t codepoint = utf8_take(&text);
        if (codepoint >= PRIVATE_FIRST && codepoint <= PRIVATE_LAST &&
            glyph_find(font->asset, codepoint, &glyph)) {
            return true;
        }
    }
    return font->height >= lifter->legible_height;
}

// Characters are seldom as wide as the font's, so a line keeps the end, or middle, that it hangs
// by.
static Box place_line(const Lifter *lifter, const Font *font, Box pixels, int length,
                      unsigned align) {
    int share = align == CT_ALIGN_RIGHT ? 2 : align == CT_ALIGN_CENTRE;
    Point anchor = {pixels.left + box_size(pixels).x * share / 2,
                    pixels.top + (font->height - 1) / 2};
    Point cell = fit_cell_of(lifter->fit, anchor);
    Box cells = box_at(cell.x - length * share / 2, cell.y, length, 1);

    // A piece that carries on from the last stays with it, and one further along never overwrites
    // it.
    Box last = lifter->last.cells;
    int along = pixels.left - lifter->last.pixels.right;
    if (lifter->last.text.size && pixels.top == lifter->last.pixels.top && along >= 0) {
        bool carries_on = share == 0 && along <= font->width;
        return box_at(carries_on ? last.right + (along > 0) : max_int(cells.left, last.right + 1),
                      last.top, length, 1);
    }

    // Where rows are taller than the font, a line would land on the one above it.
    int gap = pixels.top - lifter->last.pixels.bottom;
    if (gap >= 0 && gap < font->height && cells.top < last.bottom && cells.left < last.right &&
        last.left < cells.right) {
        cells = box_at(cells.left, last.bottom, length, 1);
    }
    return cells;
}

static void lift_line(void *user, const Painter *painter, const DrawList *list, const Draw *draw,
                      Point at) {
    Lifter *lifter = user;
    Font font = font_in(list->cart, draw->text.font);
    Bytes text = {list->data + draw->text.offset, draw->text.size_bytes};
    Box pixels = box_at(at.x, at.y, draw->text.width, font.height);
    if (box_is_empty(box_overlap(pixels, painter->clip))) {
        return;
    }
    if (text.size > LIFT_MAX_CHARACTERS - lifter->count ||
        is_better_as_pixels(lifter, &font, text)) {
        paint_text_draw(painter, list, draw, at);
        return;
    }
    if (draw->flags & DRAW_BACKING) {
        return;
    }
    bool repeats = repeats_last_line(lifter, text, pixels);
    for (uint32_t i = lifter->last.first; repeats && i < lifter->count; i++) {
        lifter->characters[i].codepoint = 0;
    }
    Box cells = place_line(lifter, &font, pixels, cells_wide(text), draw->flags & DRAW_ALIGNMENT);
    lifter->last = (__typeof__(lifter->last)){text, pixels, cells, lifter->count};
    Box rows = box_overlap(pixels, painter->clip);
    uint8_t colour = draw->colour;
    for (Point cell = {cells.left, cells.top}; text.size;) {
        if (paint_take_ink(painter, &text, draw->colour, &colour)) {
            continue;
        }
        uint32_t codepoint = printable_codepoint(utf8_take(&text));
        Point probe = fit_pixel_of(lifter->fit, cell);
        probe = (Point){clamp_int(probe.x, pixels.left, pixels.right - 1),
                        clamp_int(probe.y, rows.top, rows.bottom - 1)};
        if (colour != COLOUR_NONE && probe.x >= painter->clip.left &&
            probe.x < painter->clip.right && __builtin_popcount(painter->pattern) >= 8) {
            uint8_t *mark = canvas_at(&painter->canvas, probe.x, probe.y);
            lifter->characters[lifter->count++] =
                (Lifted){mark, probe, codepoint, cell, colour, *mark};
            *mark = COLOUR_NONE;
        }
        cell.x += unicode_width(codepoint);
    }
}

static void darken_characters(void *user, const DarkRow *row) {
    Lifter *lifter = user;
    for (Lifted *c = lifter->characters; c < lifter->characters + lifter->count; c++) {
        if (c->pixel.y == row->y && c->pixel.x >= row->left && c->pixel.x < row->right) {
            c->colour = dark_row_colour(row, c->pixel.x, c->colour);
            c->beneath = dark_row_colour(row, c->pixel.x, c->beneath);
        }
    }
}

// Last first: under a mark there may be an earlier one, which then counts only if nothing came
// between.
static void take_marks_away(Lifter *lifter) {
    for (uint32_t i = lifter->count; i > 0; i--) {
        Lifted *character = &lifter->characters[i - 1];
        if (*character->mark == COLOUR_NONE) {
            *character->mark = character->beneath;
        } else {
            character->codepoint = 0;
        }
    }
}

// Of a block's two colours, the one that shows the character better.
static uint16_t background_for(const Grid *grid, Cell cell, uint8_t colour) {
    if (grid->lacks_colour) {
        return GRID_DEFAULT; // Or the spaces between words would be shaded.
    }
    bool takes_fg =
        (cell.glyph & GLYPH_BLOCK) && rgb_distance(grid->rgb[cell.fg], grid->rgb[colour]) >
                                          rgb_distance(grid->rgb[cell.bg], grid->rgb[colour]);
    return takes_fg ? cell.fg : cell.bg;
}

void lift_draw(Lifter *lifter, const Fit *fit, const Renderer *renderer, const DrawList *list,
               int32_t alpha, Grid *grid) {
    *lifter = (Lifter){
        .fit = fit, .legible_height = legible_height(fit, grid), .characters = lifter->characters};
    render_layers(renderer->canvas, renderer->path, list, alpha,
                  (TextHook){lift_line, lifter, darken_characters});
    take_marks_away(lifter);
    fit_draw(fit, &renderer->canvas, grid);
    for (const Lifted *c = lifter->characters; c < lifter->characters + lifter->count; c++) {
        // Text in a row that the grid lost moves up, rather than vanish.
        Point cell = {c->cell.x, min_int(c->cell.y, grid->picture.bottom - 1)};
        cell.y = max_int(cell.y, grid->picture.top);
        if (c->codepoint && cell.x >= 0 && cell.x < grid->columns) {
            uint16_t bg = background_for(grid, *grid_at(grid, cell.x, cell.y), c->colour);
            grid_put(grid, cell, c->codepoint, false, c->colour, bg);
        }
    }
}
