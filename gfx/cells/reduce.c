#include "gfx/cells/reduce.h"

#include "gfx/cells/blocks.h"

enum { MAX_PARTS = 8, MAX_COUNTED = 8 };

// The first few colours of some pixels, and how many there are of each.
typedef struct {
    int count;
    int pixels[MAX_COUNTED];
    uint8_t colours[MAX_COUNTED];
} Tally;

Patch patch_for(GlyphSet glyphs) {
    return (Patch){.columns = glyphs == GLYPHS_HALF ? 1 : 2,
                   .rows = glyphs == GLYPHS_OCTANTS    ? 4
                           : glyphs == GLYPHS_SEXTANTS ? 3
                                                       : 2};
}

static Box part_box(const Patch *patch, int part) {
    Span across = patch->across[part & (patch->columns - 1)];
    Span down = patch->down[part >> (patch->columns - 1)];
    return (Box){across.start, down.start, across.end, down.end};
}

static bool is_uniform(const Canvas *canvas, Box box) {
    uint8_t first = *canvas_at(canvas, box.left, box.top);
    unsigned differences = 0;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            differences |= *canvas_at(canvas, x, y) ^ first;
        }
    }
    return differences == 0;
}

static uint32_t mean_of(const Canvas *canvas, Box box, const uint32_t *rgb) {
    uint32_t sums[3] = {0};
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            uint32_t colour = rgb[*canvas_at(canvas, x, y)];
            sums[0] += colour >> 16;
            sums[1] += colour >> 8 & 255;
            sums[2] += colour & 255;
        }
    }
    uint32_t share = (1U << 16) / (uint32_t)(box_size(box).x * box_size(box).y);
    return (sums[0] * share & 0xFF0000) | (sums[1] * share >> 16) << 8 | sums[2] * share >> 16;
}

// Picks the two parts that serve the others best, and gives the mask of those nearer the first.
static unsigned split(const uint32_t *means, int count) {
    int distances[MAX_PARTS][MAX_PARTS];
    for (int a = 0; a < count; a++) {
        for (int b = 0; b <= a; b++) {
            distances[a][b] = distances[b][a] = rgb_distance(means[a], means[b]);
        }
    }
    int least_error = INT32_MAX;
    unsigned best = 0;
    for (int a = 0; a < count && least_error > 0; a++) {
        for (int b = a + 1; b < count; b++) {
            int error = 0;
            unsigned mask = 0;
            for (int part = 0; part < count; part++) {
                error += min_int(distances[a][part], distances[b][part]);
                mask |= (unsigned)(distances[a][part] <= distances[b][part]) << part;
            }
            best = error < least_error ? mask : best;
            least_error = min_int(error, least_error);
        }
    }
    return best;
}

static void tally_add(Tally *tally, const Canvas *canvas, Box box) {
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            uint8_t colour = *canvas_at(canvas, x, y);
            int i = 0;
            while (i < tally->count && tally->colours[i] != colour) {
                i++;
            }
            if (i < MAX_COUNTED) {
                tally->colours[i] = colour;
                tally->pixels[i]++;
                tally->count += i == tally->count;
            }
        }
    }
}

// Ties go to the lower index, so that a pattern does not flicker as it scrolls.
static int most_common(const Tally *tally, int except) {
    int best = except == 0 ? 1 : 0;
    for (int i = best + 1; i < tally->count; i++) {
        int lead = tally->pixels[i] - tally->pixels[best];
        best = i != except && (lead > 0 || (lead == 0 && tally->colours[i] < tally->colours[best]))
                   ? i
                   : best;
    }
    return best;
}

// The commonest colour, or an even blend of the two commonest. True means would be a little closer,
// but they take many more colours, and so many more bytes.
static uint16_t colour_for(const Tally *tally, bool may_blend, Grid *grid) {
    int first = most_common(tally, -1);
    if (tally->count == 1 || !may_blend) {
        return tally->colours[first];
    }
    int second = most_common(tally, first);
    uint32_t a = grid->rgb[tally->colours[first]];
    uint32_t b = grid->rgb[tally->colours[second]];
    return tally->pixels[first] > 2 * tally->pixels[second]
               ? tally->colours[first]
               : grid_colour(grid, (a & b) + ((a ^ b) >> 1 & 0x7F7F7F), tally->colours[first]);
}

static uint32_t glyph_for(const Patch *patch, unsigned mask) {
    if (patch->rows == 2) {
        return patch->columns == 1 ? GLYPH_UPPER_HALF : GLYPH_OCTANT | octants_of_quadrants(mask);
    }
    return (patch->rows == 3 ? GLYPH_SEXTANT : GLYPH_OCTANT) | mask;
}

Cell reduce_patch(const Patch *patch, const Canvas *canvas, Grid *grid) {
    int count = patch->columns * patch->rows;
    Box whole = {patch->across[0].start, patch->down[0].start,
                 patch->across[patch->columns - 1].end, patch->down[patch->rows - 1].end};
    if (is_uniform(canvas, whole)) {
        return cell_blank(*canvas_at(canvas, whole.left, whole.top));
    }
    uint32_t means[MAX_PARTS];
    for (int part = 0; part < count; part++) {
        means[part] = mean_of(canvas, part_box(patch, part), grid->rgb);
    }
    unsigned mask = split(means, count);
    mask = mask & 1 ? mask : ~mask & ((1U << count) - 1);
    Tally tallies[2] = {{0}, {0}};
    for (int part = 0; part < count; part++) {
        tally_add(&tallies[mask >> part & 1], canvas, part_box(patch, part));
    }
    bool may_blend = box_size(whole).x * box_size(whole).y > count; // Else each part is one pixel.
    uint16_t fg = colour_for(&tallies[1], may_blend, grid);
    uint16_t bg = tallies[0].count ? colour_for(&tallies[0], may_blend, grid) : fg;
    return fg == bg ? cell_blank(bg) : (Cell){{glyph_for(patch, mask), fg, bg}};
}
