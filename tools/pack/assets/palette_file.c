#include "tools/pack/assets/palette_file.h"

#include <ctype.h>

#include "tools/pack/assets/file_types.h"
#include "tools/pack/import/pictures/aseprite.h"
#include "tools/pack/import/pictures/png.h"

// False once the palette is full.
static bool add(Palette *palette, Where where, uint32_t rgb) {
    if (palette->count == PALETTE_MAX_COLOURS) {
        report_warning(where,
                       "a palette has %d colours, since 255 is transparent. The rest are left out.",
                       PALETTE_MAX_COLOURS);
        return false;
    }
    palette->rgb[palette->count++] = rgb;
    return true;
}

static bool take_hex(Palette *palette, Where where, Bytes line) {
    Bytes word = text_before_comment(line);
    uint32_t rgb = 0;
    if (word.size == 0) {
        return true;
    }
    return palette_parse_rgb(word, &rgb)
               ? add(palette, where, rgb)
               : report_error(where, "expected one colour a line, as six hex digits such as "
                                     "ff8800, or a GIMP or JASC palette.");
}

// A name or an alpha may follow.
static bool take_decimal(Palette *palette, Where where, Bytes line) {
    uint32_t rgb = 0;
    for (int channel = 0; channel < 3; channel++) {
        uint64_t level = 0;
        if (!word_number(word_take(&line), 255, &level)) {
            return report_error(where, "expected red, green and blue, each from 0 to 255.");
        }
        rgb = rgb << 8 | (uint32_t)level;
    }
    return add(palette, where, rgb);
}

static bool take_gimp(Palette *palette, Where where, Bytes line) {
    line = word_trim(line);
    bool is_setting = isalpha(line.data[0]) && memchr(line.data, ':', line.size);
    return is_setting || line.data[0] == '#' || take_decimal(palette, where, line);
}

static void read_jasc(Palette *palette, TextFile *file) {
    Bytes line;
    uint64_t count = 0;
    if (!text_file_next(file, &line) || !word_is(word_trim(line), "0100") ||
        !text_file_next(file, &line) || !word_number(word_trim(line), UINT32_MAX, &count)) {
        report_error(file->where, "expected 0100, then the number of colours, after JASC-PAL.");
        return;
    }
    for (uint64_t i = 0; i < count; i++) {
        if (!text_file_next(file, &line)) {
            report_error(file->where,
                         "the palette ends after %u of its %u colours. Export it again.",
                         (unsigned)i, (unsigned)count);
            return;
        }
        if (!take_decimal(palette, file->where, line)) {
            return;
        }
    }
}

static void read_text(Palette *palette, const char *path) {
    TextFile file;
    Bytes line;
    if (!text_file_open(&file, path) || !text_file_next(&file, &line)) {
        return;
    }
    if (word_is(word_trim(line), "JASC-PAL")) {
        read_jasc(palette, &file);
        return;
    }
    Bytes rest = line;
    bool is_gimps = word_is(word_take(&rest), "GIMP");
    for (bool goes_on = is_gimps || take_hex(palette, file.where, line);
         goes_on && text_file_next(&file, &line);) {
        goes_on = (is_gimps ? take_gimp : take_hex)(palette, file.where, line);
    }
}

// Each colour where it first appears, so swatches may have any size.
static void read_swatches(Palette *palette, Where where, Raster raster) {
    Picture picture = raster_to_picture(raster);
    Table seen = {0};
    for (size_t i = 0; i < picture_pixel_count(&picture); i++) {
        Pixel rgb = picture.pixels[i] & PIXEL_RGB;
        if (picture.pixels[i] != PIXEL_NONE && table_add(&seen, rgb) && !add(palette, where, rgb)) {
            break;
        }
    }
}

// Programs fill a palette out to a power of two. Entries at its end that no pixel has, and that
// only repeat a colour, would take the room of the art's other colours.
static int without_padding(Raster raster) {
    int count = 0;
    for (size_t i = 0; i < (size_t)raster.size.x * raster.size.y; i++) {
        count = max_int(count, raster.indices[i] + 1);
    }
    Table seen = {0};
    for (int i = 0; i < raster.colour_count; i++) {
        count = table_add(&seen, raster.colours[i] & PIXEL_RGB) ? max_int(count, i + 1) : count;
    }
    return min_int(count, raster.colour_count);
}

static void read_picture(Palette *palette, Where where, Bytes file) {
    Raster raster;
    if (!raster_decode(where, file, &raster)) {
        return;
    }
    if (raster.colour_count == 0) {
        read_swatches(palette, where, raster);
        return;
    }
    int count = without_padding(raster);
    for (int i = 0; i < count && add(palette, where, raster.colours[i] & PIXEL_RGB); i++) {
    }
}

void palette_file_read(Palette *palette, const char *path) {
    Where where = {path, 0};
    int errors = report_error_count();
    Buffer file;
    if (!source_read(path, &file)) {
        return;
    }
    if (png_has_magic(buffer_bytes(&file)) || aseprite_has_magic(buffer_bytes(&file)) ||
        format_of(path)->kind == ASSET_SPRITE) {
        read_picture(palette, where, buffer_bytes(&file));
    } else if (!strncmp(buffer_string(&file), "RIFF", 4)) {
        report_error(where, "this is a Microsoft RIFF palette, not a JASC one. Export it as a JASC "
                            ".pal, .gpl, .hex or PNG.");
    } else {
        read_text(palette, path);
    }
    if (palette->count == 0 && report_error_count() == errors) {
        report_error(where, "the palette has no colours. Write one a line, such as ff8800.");
    }
}
