#include "tools/pack/data/palette.h"

#include <ctype.h>
#include <stdlib.h>

const NamedColour NAMED_COLOURS[NAMED_COLOUR_COUNT] = {
#define COLOUR(name, rgb) {#name, rgb},
#include "kernel/host/colours.def"
};

bool palette_parse_rgb(Bytes word, uint32_t *rgb) {
    uint32_t start = word.size > 0 && word.data[0] == '#';
    *rgb = 0;
    for (uint32_t i = start; i < word.size; i++) {
        int digit = tolower(word.data[i]);
        if (!isxdigit(digit)) {
            return false;
        }
        *rgb = *rgb << 4 | (uint32_t)(isdigit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    return word.size - start == 6;
}

void palette_begin(Palette *palette) {
    *palette = (Palette){.count = NAMED_COLOUR_COUNT,
                         .fixed_count = NAMED_COLOUR_COUNT,
                         .by_rgb = heap_take(PIXEL_INDEX / PALETTE_PAGE, sizeof *palette->by_rgb)};
    for (int i = 0; i < NAMED_COLOUR_COUNT; i++) {
        palette->rgb[i] = NAMED_COLOURS[i].rgb;
    }
}

bool palette_add_fixed(Palette *palette, Where where, uint32_t rgb) {
    if (palette->count == PALETTE_MAX_COLOURS) {
        report_warning(where,
                       "a palette has %d colours, since 255 is transparent. The rest are left out.",
                       PALETTE_MAX_COLOURS);
        return false;
    }
    palette->rgb[palette->count++] = rgb;
    palette->fixed_count = palette->count;
    return true;
}

uint8_t palette_named(const Palette *palette, int name) {
    return (uint8_t)nearest_colour(palette->rgb, palette->fixed_count, NAMED_COLOURS[name].rgb);
}

static WantedColour *find_wanted(Palette *palette, Pixel rgb) {
    uint32_t **page = &palette->by_rgb[rgb / PALETTE_PAGE];
    *page = *page ? *page : heap_take(PALETTE_PAGE, sizeof **page);
    uint32_t *place = &(*page)[rgb % PALETTE_PAGE];
    if (*place == 0) {
        LIST_ADD(&palette->wanted)->swatch.rgb = rgb;
        *place = (uint32_t)palette->wanted.count;
    }
    return &palette->wanted.items[*place - 1];
}

void palette_want(Palette *palette, const Pixel *pixels, size_t count, Claim claim) {
    uint32_t weight = claim == CLAIM_FIRST ? 16 : 1;
    WantedColour *wanted = NULL;
    for (size_t i = 0; i < count; i++) {
        if (pixel_is_index(pixels[i])) {
            continue;
        }
        if (!wanted || wanted->swatch.rgb != (pixels[i] & PIXEL_RGB)) {
            wanted = find_wanted(palette, pixels[i] & PIXEL_RGB);
            wanted->claim = claim > wanted->claim ? claim : wanted->claim;
        }
        wanted->swatch.pixels = min_u32(wanted->swatch.pixels, UINT32_MAX - weight) + weight;
    }
}

static int by_rgb(const void *a, const void *b) {
    return (int)((const Swatch *)a)->rgb - (int)((const Swatch *)b)->rgb;
}

typedef LIST(Swatch) Swatches;

// Those of at least this claim that the palette lacks.
static Swatches missing_colours(const Palette *palette, Claim least) {
    Table present = {0};
    for (uint32_t i = 0; i < palette->count; i++) {
        table_add(&present, palette->rgb[i]);
    }
    Swatches missing = {0};
    EACH(wanted, &palette->wanted) {
        if (wanted->claim >= least && !table_get(&present, wanted->swatch.rgb)) {
            *LIST_ADD(&missing) = wanted->swatch;
        }
    }
    return missing;
}

// In an order of their own, so that neither file names nor a PNG's palette can shuffle them.
static bool add_if_all_fit(Palette *palette, Claim least) {
    Swatches colours = missing_colours(palette, least);
    bool fit = colours.count <= PALETTE_MAX_COLOURS - palette->count;
    if (fit && colours.count > 0) {
        qsort(colours.items, colours.count, sizeof(Swatch), by_rgb);
        EACH(swatch, &colours) {
            palette->rgb[palette->count++] = swatch->rgb;
        }
    }
    heap_free(colours.items);
    return fit;
}

static void add_quantised(Palette *palette, Where game) {
    bool keeps_first = add_if_all_fit(palette, CLAIM_FIRST);
    Swatches rest = missing_colours(palette, CLAIM_SPARE);
    uint32_t room = PALETTE_MAX_COLOURS - palette->count;
    report_warning(game,
                   "%s %zu colours beyond the palette's %u, and there is room for %u, so they were "
                   "quantised. Use fewer to keep them exact.",
                   keeps_first ? "JPEGs, backdrops, and tiles that no map shows, have"
                               : "the art has",
                   rest.count, palette->count, room);
    palette->count += quantise(rest.items, rest.count, palette->rgb + palette->count, room);
}

// A colour that the art no longer has stays too, until its place is needed.
static void restore_indices(Palette *palette, Bytes running) {
    Palette fresh = *palette;
    bool is_needed[PALETTE_MAX_COLOURS] = {0};
    Table unplaced = {0};
    for (uint32_t i = fresh.fixed_count; i < fresh.count; i++) {
        *table_slot(&unplaced, fresh.rgb[i]) = true;
    }
    palette->count = fresh.fixed_count;
    for (; palette->count < min_u32(running.size / 3, PALETTE_MAX_COLOURS); palette->count++) {
        const uint8_t *rgb = running.data + 3 * (size_t)palette->count;
        palette->rgb[palette->count] = (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
        uint32_t *waits = table_slot(&unplaced, palette->rgb[palette->count]);
        is_needed[palette->count] = *waits;
        *waits = false;
    }
    uint32_t spare = fresh.fixed_count;
    for (uint32_t i = fresh.fixed_count; i < fresh.count; i++) {
        if (!table_get(&unplaced, fresh.rgb[i])) {
            continue;
        }
        while (is_needed[spare]) {
            spare++;
        }
        uint32_t index = palette->count < PALETTE_MAX_COLOURS ? palette->count++ : spare;
        palette->rgb[index] = fresh.rgb[i];
        is_needed[index] = true;
        *table_slot(&unplaced, fresh.rgb[i]) = false;
    }
}

void palette_finish(Palette *palette, Where game, Bytes running) {
    if (!add_if_all_fit(palette, CLAIM_SPARE)) {
        add_quantised(palette, game);
    }
    if (running.size) {
        restore_indices(palette, running);
    }
    EACH(wanted, &palette->wanted) {
        wanted->index = (uint8_t)nearest_colour(palette->rgb, palette->count, wanted->swatch.rgb);
    }
}
