#include "gfx/cells/reduce.h"

#include "gfx/blocks.h"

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

static uint32_t mean_of_tally(const Tally *tally, const uint32_t *rgb) {
    uint32_t mean = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int sum = 0;
        int pixels = 0;
        for (int i = 0; i < tally->count; i++) {
            sum += tally->pixels[i] * (int)(rgb[tally->colours[i]] >> shift & 255);
            pixels += tally->pixels[i];
        }
        mean |= (uint32_t)(sum / max_int(pixels, 1)) << shift;
    }
    return mean;
}

// Of the colours that are there, and even blends of two, the nearest to their mean. The mean itself
// would be a little closer, but takes many more colours, and so many more bytes. A blend must win
// by a margin, or every speck would make one. Ties go to the lower index, so that a pattern does
// not flicker as it scrolls.
static uint16_t colour_for(const Tally *tally, bool may_blend, Grid *grid) {
    enum { MARGIN_SHARE = 24 };
    if (tally->count == 1) {
        return tally->colours[0];
    }
    uint32_t mean = mean_of_tally(tally, grid->rgb);
    int64_t best = INT64_MAX; // The error, and then the two colours.
    for (int i = 0; i < tally->count; i++) {
        for (int j = may_blend ? 0 : i; j <= i; j++) {
            int a = min_int(tally->colours[i], tally->colours[j]);
            int b = max_int(tally->colours[i], tally->colours[j]);
            int64_t error = rgb_distance(mean, rgb_halfway(grid->rgb[a], grid->rgb[b])) +
                            rgb_distance(grid->rgb[a], grid->rgb[b]) / MARGIN_SHARE;
            best = min_i64(best, error << 16 | a << 8 | b);
        }
    }
    uint8_t a = (uint8_t)(best >> 8);
    uint8_t b = (uint8_t)best;
    return a == b ? a : grid_blend(grid, a, b);
}

static uint32_t glyph_for(const Patch *patch, unsigned mask) {
    if (patch->rows == 2) {
        return patch->columns == 1 ? GLYPH_UPPER_HALF : GLYPH_OCTANT | octants_of_quadrants(mask);
    }
    return (patch->rows == 3 ? GLYPH_SEXTANT : GLYPH_OCTANT) | mask;
}

// Halves and quadrants have the masks of octants.
static void fill_sample(Sample *sample, const Patch *patch, const uint32_t *means) {
    sample->parts = patch->rows == 3 ? 6 : 8;
    for (int bit = 0; bit < sample->parts; bit++) {
        int row = patch->rows == 2 ? bit / 4 : bit / 2;
        sample->rgb[bit] = means[row * patch->columns + (bit & (patch->columns - 1))];
    }
}

Cell reduce_patch(const Patch *patch, const Canvas *canvas, Grid *grid, Sample *sample) {
    int count = patch->columns * patch->rows;
    Box whole = {patch->across[0].start, patch->down[0].start,
                 patch->across[patch->columns - 1].end, patch->down[patch->rows - 1].end};
    if (is_uniform(canvas, whole)) {
        sample->parts = 0;
        return cell_blank(*canvas_at(canvas, whole.left, whole.top));
    }
    uint32_t means[MAX_PARTS] = {0};
    for (int part = 0; part < count; part++) {
        means[part] = mean_of(canvas, part_box(patch, part), grid->rgb);
    }
    fill_sample(sample, patch, means);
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
