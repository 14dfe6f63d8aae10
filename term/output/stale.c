#include "term/output/stale.h"

enum { PLAIN_WEIGHT = 4 };

static bool is_picture(Cell cell) {
    return (cell.glyph == ' ' || (cell.glyph & GLYPH_BLOCK)) && cell.bg != INK_DEFAULT;
}

static uint32_t rgb_of_part(const Inks *inks, Cell cell, int part) {
    return inks->rgb[cell.glyph >> part & 1 ? cell.fg : cell.bg]; // A space has the two alike.
}

static const Sample *sample_at(const Grid *grid, int x, int y) {
    static const Sample NONE;
    Box picture = grid->picture;
    bool is_inside =
        x >= picture.left && x < picture.right && y >= picture.top && y < picture.bottom;
    return grid->is_reduced && is_inside ? grid_sample(grid, x, y) : &NONE;
}

// Where the grid has no sample, the new form is itself the truth. A trace shows most on a plain
// cell.
static int gain(const Inks *inks, const Sample *sample, Cell shown, Cell wanted) {
    int parts = sample->parts                                  ? sample->parts
                : (shown.glyph | wanted.glyph) & GLYPH_SEXTANT ? 6
                                                               : 8;
    int sum = 0;
    for (int part = 0; part < parts; part++) {
        uint32_t next = rgb_of_part(inks, wanted, part);
        uint32_t truth = sample->parts ? sample->rgb[part] : next;
        sum += rgb_distance(rgb_of_part(inks, shown, part), truth) - rgb_distance(next, truth);
    }
    return sum / parts * (wanted.glyph == ' ' && !sample->parts ? PLAIN_WEIGHT : 1);
}

void stale_keep(Stale *stale, const Grid *grid, const Inks *inks, const Cell *shown, int y) {
    Cell *row = grid_at(grid, 0, y);
    uint8_t *ages = stale->ages + (row - grid->cells);
    for (int x = 0; x < grid->columns; x++) {
        bool waits =
            row[x].bits != shown[x].bits && ages[x] < STALE_MAX_FRAMES && is_picture(row[x]) &&
            is_picture(shown[x]) &&
            (ages[x] + 1) * gain(inks, sample_at(grid, x, y), shown[x], row[x]) < stale->tolerance;
        ages[x] = waits ? ages[x] + 1 : 0;
        row[x] = waits ? shown[x] : row[x];
        stale->has_any |= waits;
    }
}
