#include "tools/pack/palette.h"

#include <ctype.h>
#include <stdlib.h>

#include "tools/pack/source.h"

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

static void read_hex(Palette *palette, const char *path) {
    TextFile file;
    if (!text_file_open(&file, path)) {
        return;
    }
    for (Bytes line; text_file_next(&file, &line);) {
        Bytes word = word_take(&line);
        uint32_t rgb = 0;
        if (word.data[0] == ';') {
            continue;
        }
        line = word_trim(line);
        if (!palette_parse_rgb(word, &rgb) || (line.size && line.data[0] != ';')) {
            report_error(file.where,
                         "expected one colour a line, as six hex digits such as ff8800.");
            return;
        }
        if (palette->count == PALETTE_MAX_COLOURS) {
            report_warning(file.where,
                           "a palette has %d colours, since 255 is transparent. The "
                           "rest are left out.",
                           PALETTE_MAX_COLOURS);
            return;
        }
        palette->rgb[palette->count++] = rgb;
    }
    if (palette->count == 0) {
        report_error((Where){path, 0},
                     "the palette has no colours. Write one a line, such as ff8800.");
    }
}

void palette_begin(Palette *palette, const char *path) {
    *palette = (Palette){.by_rgb = heap_take(PIXEL_INDEX, sizeof *palette->by_rgb)};
    if (path) {
        read_hex(palette, path);
    }
    if (palette->count == 0) {
        for (; palette->count < NAMED_COLOUR_COUNT; palette->count++) {
            palette->rgb[palette->count] = NAMED_COLOURS[palette->count].rgb;
        }
    }
    palette->fixed_count = palette->count;
}

uint8_t palette_named(const Palette *palette, int name) {
    return (uint8_t)nearest_colour(palette->rgb, palette->fixed_count, NAMED_COLOURS[name].rgb);
}

void palette_want(Palette *palette, const Pixel *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (pixels[i] >= PIXEL_INDEX) {
            continue;
        }
        uint32_t *place = &palette->by_rgb[pixels[i]];
        if (*place == 0) {
            LIST_ADD(&palette->wanted)->rgb = pixels[i];
            *place = (uint32_t)palette->wanted.count;
        }
        palette->wanted.items[*place - 1].pixels++;
    }
}

static int by_rgb(const void *a, const void *b) {
    return (int)((const Swatch *)a)->rgb - (int)((const Swatch *)b)->rgb;
}

void palette_finish(Palette *palette, const char *game) {
    // In an order of their own, so that neither file names nor a PNG's palette can shuffle them.
    LIST(Swatch) extra = {0};
    EACH(swatch, &palette->wanted) {
        if (palette->rgb[nearest_colour(palette->rgb, palette->count, swatch->rgb)] !=
            swatch->rgb) {
            *LIST_ADD(&extra) = *swatch;
        }
    }
    if (extra.count > 0) {
        qsort(extra.items, extra.count, sizeof(Swatch), by_rgb);
    }
    uint32_t room = PALETTE_MAX_COLOURS - palette->count;
    if (extra.count > room) {
        report_warning((Where){game, 0},
                       "the art has %zu colours beyond the palette's %u, and there is room for %u, "
                       "so they were quantised. Use fewer to keep them exact.",
                       extra.count, palette->count, room);
        palette->count += quantise(extra.items, extra.count, palette->rgb + palette->count, room);
    } else {
        EACH(swatch, &extra) {
            palette->rgb[palette->count++] = swatch->rgb;
        }
    }
    EACH(swatch, &palette->wanted) {
        palette->by_rgb[swatch->rgb] = nearest_colour(palette->rgb, palette->count, swatch->rgb);
    }
}
