#include "term/output/shift.h"

enum { MAX_COLUMNS = 8, MAX_ROWS = 4 };

// A shift takes about as many bytes as this many cells.
enum { ROW_SHIFT_CELLS = 4, SCROLL_SAMPLES = 8, SAMPLE_STRIDE = 3 };

// Stops counting soon after `enough`.
static int differences(const Cell *a, const Cell *b, int count, int enough) {
    enum { CHUNK = 8 };
    int found = 0;
    int i = 0;
    for (; i + CHUNK <= count && found < enough; i += CHUNK) {
#pragma GCC unroll 8
        for (int j = 0; j < CHUNK; j++) {
            found += a[i + j].bits != b[i + j].bits;
        }
    }
    for (; i < count && found < enough; i++) {
        found += a[i].bits != b[i].bits;
    }
    return found;
}

static int row_cost(const Cell *shown, const Cell *wanted, int width, int by, int enough) {
    int fixed = ROW_SHIFT_CELLS + abs_int(by);
    if (abs_int(by) >= width || fixed >= enough) {
        return enough;
    }
    return fixed + differences(shown + max_int(by, 0), wanted + max_int(-by, 0),
                               width - abs_int(by), enough - fixed);
}

int shift_of_row(const Cell *shown, const Cell *wanted, int width, int likely) {
    int unshifted = differences(shown, wanted, width, width);
    int least = unshifted;
    int best = 0;
    for (int i = 0; i <= 2 * MAX_COLUMNS; i++) {
        int by = i == 0 ? likely : i % 2 ? (i + 1) / 2 : -i / 2;
        int cost =
            by && (i == 0 || by != likely) ? row_cost(shown, wanted, width, by, least) : least;
        if (cost < least) {
            least = cost;
            best = by;
        }
        // What little differs is something small that moved, and shifting further will not help.
        if (i >= 4 && 4 * least < width) {
            break;
        }
    }
    return best;
}

static int scroll_cost(const Cell *shown, const Grid *grid, int by, int enough) {
    Box box = grid->picture;
    int cost = by ? SCROLL_SAMPLES + abs_int(by) * box_size(box).x / SAMPLE_STRIDE : 0;
    for (int y = box.top + max_int(-by, 0); y < box.bottom - max_int(by, 0) && cost < enough; y++) {
        const Cell *from = shown + (ptrdiff_t)(y + by) * grid->columns;
        const Cell *to = grid_at(grid, 0, y);
        for (int x = box.left + y % SAMPLE_STRIDE; x < box.right; x += SAMPLE_STRIDE) {
            cost += from[x].bits != to[x].bits;
        }
    }
    return cost;
}

int shift_of_rows(const Cell *shown, const Grid *grid) {
    // It has to win by a margin, since rows that stay put could still be shifted sideways.
    int least = scroll_cost(shown, grid, 0, INT32_MAX) * 9 / 10;
    int best = 0;
    for (int by = -MAX_ROWS; by <= MAX_ROWS; by++) {
        int cost = by && abs_int(by) < box_size(grid->picture).y
                       ? scroll_cost(shown, grid, by, least)
                       : least;
        if (cost < least) {
            least = cost;
            best = by;
        }
    }
    return best;
}

void shift_cells(Cell *cells, int count, int by, Cell filler) {
    int kept = count - abs_int(by);
    memmove(cells + max_int(-by, 0), cells + max_int(by, 0), (size_t)kept * sizeof *cells);
    for (int i = 0; i < abs_int(by); i++) {
        cells[by > 0 ? kept + i : i] = filler;
    }
}
