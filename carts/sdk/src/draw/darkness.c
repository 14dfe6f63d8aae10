// Darkness is a few tables of shades. They take long to make for a large palette, so one is kept
// for each sixteenth of the way to the dark colour, until that or the palette changes.
#include <cartty.h>
#include <string.h>

enum { STEPS = 16, BANDS = 4, TABLE_BYTES = 256 };

static struct {
    uint64_t palette; // A hash of it, and of the colour.
    uint32_t made;    // A bit for each table.
    uint8_t tables[STEPS + 1][TABLE_BYTES];
} shades;

static uint64_t hash_of_palette(int colour) {
    uint64_t hash = (uint64_t)colour + 1;
    for (int i = 0; i < CT_TRANSPARENT; i++) {
        hash = (hash ^ hash >> 29 ^ ct_palette_get(i)) * 0x9E3779B97F4A7C15U;
    }
    return hash;
}

void ct_darkness(int colour, float amount) {
    if (!(amount > 0)) {
        return;
    }
    uint64_t palette = hash_of_palette(colour);
    shades.made = palette == shades.palette ? shades.made : 0;
    shades.palette = palette;
    uint8_t bands[BANDS][TABLE_BYTES];
    for (int band = 0; band < BANDS; band++) {
        int step = (int)(ct_clamp(amount, 0, 1) * (float)(STEPS * (BANDS - band)) / BANDS + 0.5F);
        if (!(shades.made >> step & 1)) {
            ct_shade_table(shades.tables[step], colour, (float)step / STEPS);
            shades.made |= 1U << step;
        }
        memcpy(bands[band], shades.tables[step], TABLE_BYTES);
    }
    ct_darkness_tables(bands[0], BANDS);
}
