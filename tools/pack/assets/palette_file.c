#include "tools/pack/assets/palette_file.h"

#include "tools/pack/assets/file_types.h"
#include "tools/pack/formats/text_palette.h"
#include "tools/pack/import/pictures/aseprite.h"
#include "tools/pack/import/pictures/load.h"
#include "tools/pack/import/pictures/png.h"

// Each colour where it first appears, so swatches may have any size.
static void read_swatches(Palette *palette, Where where, Raster raster) {
    Picture picture = raster_to_picture(raster);
    Table seen = {0};
    for (size_t i = 0; i < picture_pixel_count(&picture); i++) {
        Pixel rgb = picture.pixels[i] & PIXEL_RGB;
        if (picture.pixels[i] != PIXEL_NONE && table_add(&seen, rgb) &&
            !palette_add_fixed(palette, where, rgb)) {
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
    for (int i = 0; i < count && palette_add_fixed(palette, where, raster.colours[i] & PIXEL_RGB);
         i++) {
    }
}

void palette_file_read(Packer *packer, Palette *palette, const char *path) {
    Where where = packer_where(packer, path);
    int errors = packer->report.error_count;
    Buffer file;
    TextFile text;
    if (!source_read(packer, path, &file)) {
        return;
    }
    palette->count = 0;
    if (png_has_magic(buffer_bytes(&file)) || aseprite_has_magic(buffer_bytes(&file)) ||
        file_type_of(path)->kind == ASSET_SPRITE) {
        read_picture(palette, where, buffer_bytes(&file));
    } else if (!strncmp(buffer_string(&file), "RIFF", 4)) {
        report_error(where, "this is a Microsoft RIFF palette, not a JASC one. Export it as a JASC "
                            ".pal, .gpl, .hex or PNG.");
    } else if (text_file_begin(&text, where, buffer_bytes(&file))) {
        text_palette_parse(text, palette);
    }
    if (palette->count == 0) {
        if (packer->report.error_count == errors) {
            report_error(where, "the palette has no colours. Write one a line, such as ff8800.");
        }
        palette_begin(palette); // So that the art's own mistakes can still be found.
    }
}
