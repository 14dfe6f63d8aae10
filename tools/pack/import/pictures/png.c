#include "tools/pack/import/pictures/png.h"

#include <png.h>

#include "tools/os/escape.h"
#include "tools/pack/import/pictures/apple_png.h"
#include "tools/pack/import/pictures/decoder.h"

enum { MAGIC_BYTES = 8, AT_COLOUR_TYPE = 25 };

bool png_has_magic(Bytes file) {
    return file.size >= MAGIC_BYTES && !png_sig_cmp(file.data, 0, MAGIC_BYTES);
}

typedef struct {
    Where where;
    Bytes rest;
    uint64_t allowed_bytes; // Of the rest.
    Point size;
    Buffer alphas; // Of a palette.
    bool is_animated;
    png_structp png;
    png_infop info;
    Escape escape;
    Raster raster; // It has no pixels unless all went well.
} PngReader;

static void fail(png_structp png, const char *cause) {
    PngReader *reader = png_get_error_ptr(png);
    report_error(reader->where, "the PNG is damaged: %s. Export it again.", cause);
    escape_take(&reader->escape);
}

// libpng warns of what it can do without.
static void ignore(png_structp png, const char *warning) {
    (void)png, (void)warning;
}

static void take_bytes(png_structp png, png_bytep into, size_t count) {
    PngReader *reader = png_get_io_ptr(png);
    if (count > reader->rest.size) {
        png_error(png, "it is cut short");
    }
    if (count > reader->allowed_bytes) {
        png_error(png, heap_format("it inflates to far more than %dx%d pixels", reader->size.x,
                                   reader->size.y));
    }
    memcpy(into, reader->rest.data, count);
    reader->rest = bytes_slice(reader->rest, (uint32_t)count, reader->rest.size - (uint32_t)count);
    reader->allowed_bytes -= count;
}

// Returns whether the picture can do without libpng knowing the chunk.
static int take_chunk(png_structp png, png_unknown_chunkp chunk) {
    enum { ANCILLARY = 0x20 }; // In the first letter of a type.
    PngReader *reader = png_get_user_chunk_ptr(png);
    uint32_t type = get_u32(chunk->name);
    reader->is_animated |= type == TAG('a', 'c', 'T', 'L');
    if (type == TAG('t', 'R', 'N', 'S')) {
        buffer_add(&reader->alphas, chunk->data, chunk->size);
    }
    return (type & ANCILLARY) != 0;
}

static void set_up(png_structp png, PngReader *reader) {
    png_set_read_fn(png, reader, take_bytes);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_QUIET_USE);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // Ours has a better message.
    png_set_read_user_chunk_fn(png, reader, take_chunk);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    // libpng would drop all of a palette's transparency for being longer than the palette.
    if (reader->rest.size > AT_COLOUR_TYPE &&
        reader->rest.data[AT_COLOUR_TYPE] == PNG_COLOR_TYPE_PALETTE) {
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep) "tRNS", 1);
    }
}

static void read_rows(png_structp png, png_infop info, void *pixels, size_t row_bytes) {
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    ENSURE(png_get_rowbytes(png, info) == row_bytes);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < png_get_image_height(png, info); y++) {
            png_read_row(png, (uint8_t *)pixels + y * row_bytes, NULL);
        }
    }
}

static Raster read_indexed(png_structp png, png_infop info, const PngReader *reader) {
    Raster raster = raster_new_indexed(reader->size);
    png_colorp entries = NULL;
    png_get_PLTE(png, info, &entries, &raster.colour_count);
    Argb *colours =
        decoder_colours((Bytes){(const uint8_t *)entries, 3 * (uint32_t)raster.colour_count});
    for (size_t i = 0; i < reader->alphas.size && i < RASTER_MAX_COLOURS; i++) {
        colours[i] = (colours[i] & PIXEL_RGB) | (Argb)reader->alphas.data[i] << 24;
    }
    png_set_packing(png);
    read_rows(png, info, raster.indices, (size_t)raster.size.x);
    for (size_t i = 0; i < (size_t)raster.size.x * raster.size.y; i++) {
        raster.pixels[i] = colours[raster.indices[i]];
    }
    raster.colours = colours;
    return raster;
}

static Raster read_colours(png_structp png, png_infop info, Point size) {
    Raster raster = raster_new(size);
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    png_set_bgr(png); // With alpha last, that is an Argb in memory.
    read_rows(png, info, raster.pixels, size.x * sizeof(Argb));
    return raster;
}

static void read_picture(void *user) {
    PngReader *reader = user;
    png_structp png = reader->png;
    png_infop info = reader->info;
    set_up(png, reader);
    png_read_info(png, info);
    reader->size =
        (Point){(int)png_get_image_width(png, info), (int)png_get_image_height(png, info)};
    if (!picture_size_check(reader->where, reader->size, 1)) {
        return;
    }
    // libpng would go on inflating any amount past the last row. The deepest pixels have 8 bytes,
    // and interlacing adds a few to each row.
    reader->allowed_bytes =
        ((uint64_t)reader->size.x + 2) * 9 * reader->size.y + (uint64_t)64 * KIB;
    reader->raster = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE
                         ? read_indexed(png, info, reader)
                         : read_colours(png, info, reader->size);
}

bool png_decode(Where where, Bytes file, Raster *raster) {
    if (png_is_apples(file)) {
        return apple_png_decode(where, file, raster);
    }
    PngReader reader = {where, file, .allowed_bytes = file.size};
    reader.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, fail, ignore);
    reader.info = png_create_info_struct(reader.png);
    bool ok = reader.info
                  ? escape_try(&reader.escape, read_picture, &reader) && reader.raster.pixels
                  : report_error(where, "libpng would not start. Free some memory.");
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    *raster = reader.raster;
    if (ok && reader.is_animated) {
        report_warning(where,
                       "only one frame of an animated PNG is read. Export a GIF or a sheet.");
    }
    return ok;
}
