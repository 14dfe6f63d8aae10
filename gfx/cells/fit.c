#include "gfx/cells/fit.h"

#include "gfx/cells/reduce.h"

static int divide_up(int value, int divisor) {
    return (value + divisor - 1) / divisor;
}

static Point cells_for(Point picture, int pixels, int per_cells) {
    return (Point){divide_up(picture.x * per_cells, pixels),
                   divide_up(picture.y * per_cells, 2 * pixels)};
}

// Losing a row, as to tmux's status line, is better than resampling all the others.
static bool nearly_fits(Point cells, Point grid) {
    return cells.x <= grid.x && cells.y <= grid.y + (grid.y >= 8);
}

Fit fit_choose(Point picture, Point grid, GlyphSet glyphs) {
    Fit fit = {.pixels = 1,
               .per_cells = max_int(1, min_int(grid.x / picture.x, 2 * grid.y / picture.y))};
    if (fit.per_cells == 1 && !nearly_fits(cells_for(picture, 1, 1), grid)) {
        // In halves of a pixel, so that the pattern of wide and narrow parts repeats within two
        // cells. Octants show every pixel at two to a cell, and would only distort them at one and
        // a half.
        fit = (Fit){.pixels = glyphs == GLYPHS_OCTANTS ? 4 : 3, .per_cells = 2};
        while (!nearly_fits(cells_for(picture, fit.pixels, fit.per_cells), grid)) {
            fit.pixels++;
        }
    } else if (nearly_fits(cells_for(picture, 1, fit.per_cells + 1), grid)) {
        fit.per_cells++;
    }
    Point size = cells_for(picture, fit.pixels, fit.per_cells);
    fit.cells = box_at((grid.x - size.x) / 2, max_int(0, (grid.y - size.y) / 2), size.x, size.y);
    return fit;
}

Point fit_cell_of(const Fit *fit, Point pixel) {
    return (Point){fit->cells.left + floor_div(pixel.x * fit->per_cells, fit->pixels),
                   fit->cells.top + floor_div(pixel.y * fit->per_cells, 2 * fit->pixels)};
}

Point fit_pixel_of(const Fit *fit, Point cell) {
    return (Point){
        floor_div((2 * (cell.x - fit->cells.left) + 1) * fit->pixels, 2 * fit->per_cells),
        floor_div((2 * (cell.y - fit->cells.top) + 1) * fit->pixels, fit->per_cells)};
}

static int least_whole(int pixels, int per_cells) {
    int step = 1;
    while (step * per_cells % pixels != 0) {
        step++;
    }
    return step;
}

Point fit_step(const Fit *fit) {
    return (Point){least_whole(fit->pixels, fit->per_cells),
                   least_whole(2 * fit->pixels, fit->per_cells)};
}

static void draw_exactly(int scale, const Canvas *canvas, Grid *grid) {
    for (int row = 0; row < box_size(grid->picture).y; row++) {
        const uint8_t *upper = canvas_at(canvas, 0, 2 * row / scale);
        const uint8_t *lower =
            canvas_at(canvas, 0, min_int((2 * row + 1) / scale, canvas->height - 1));
        Cell *cell = grid_at(grid, grid->picture.left, grid->picture.top + row);
        int width = canvas->width;
        for (int x = 0; x < width; x++) {
            cell[x] = (Cell){{upper[x] == lower[x] ? ' ' : GLYPH_UPPER_HALF, upper[x], lower[x]}};
        }
        for (int x = width - 1; scale > 1 && x >= 0; x--) { // Spread in place, from the right.
            for (int i = scale - 1; i >= 0; i--) {
                cell[x * scale + i] = cell[x];
            }
        }
    }
}

// Where part `part` of `parts` in a cell begins along an axis on which a cell is `pixels` / 2 long.
static int edge(int cell, int part, int parts, int pixels) {
    return ((cell * parts + part) * pixels + parts - 1) / (2 * parts);
}

static void find_edges(int cell, int parts, int pixels, int limit, Span *spans) {
    for (int part = 0; part < parts; part++) {
        int start = min_int(edge(cell, part, parts, pixels), limit - 1);
        spans[part] =
            (Span){start, clamp_int(edge(cell, part + 1, parts, pixels), start + 1, limit)};
    }
}

static void draw_reduced(const Fit *fit, const Canvas *canvas, Grid *grid) {
    Patch patch = patch_for(grid->glyphs);
    Point size = box_size(grid->picture);
    for (int row = 0; row < size.y; row++) {
        find_edges(row, patch.rows, 2 * fit->pixels, canvas->height, patch.down);
        Cell *cells = grid_at(grid, grid->picture.left, grid->picture.top + row);
        Sample *samples = grid_sample(grid, grid->picture.left, grid->picture.top + row);
        for (int column = 0; column < size.x; column++) {
            find_edges(column, patch.columns, fit->pixels, canvas->width, patch.across);
            cells[column] = reduce_patch(&patch, canvas, grid, &samples[column]);
        }
    }
}

void fit_draw(const Fit *fit, const Canvas *canvas, Grid *grid) {
    if (fit_is_reduced(fit)) {
        draw_reduced(fit, canvas, grid);
    } else {
        draw_exactly(fit->per_cells, canvas, grid);
    }
}
