#include "tools/pack/import/pictures/bitmap.h"

#include "tools/pack/import/pictures/decoder.h"

// Where a file keeps its palette, of blue, green and red bytes, and its pixels.
typedef struct {
    uint64_t palette_at;
    uint32_t entry_bytes; // Zero unless it is indexed.
    bool has_alpha;       // In the fourth byte of an entry.
    uint64_t pixels_at;
    uint64_t pixel_bytes; // Zero if they are compressed.
    bool is_unreadable;
} Parts;

enum { BMP_AT_PIXELS = 10, BMP_AT_HEADER = 14, BMP_OLD_HEADER_BYTES = 12, BMP_LEAST_BYTES = 34 };
enum { TGA_AT_COLOURS = 5, TGA_AT_DEPTH = 16, TGA_HEADER_BYTES = 18 };

static bool is_bmp(Bytes file) {
    return file.size >= BMP_LEAST_BYTES && !memcmp(file.data, "BM", 2);
}

// It has no mark, but no other kind starts with whether it has a palette, and one of these types.
static bool is_tga(Bytes file) {
    enum { IS_COMPRESSED = 8 };
    int type = file.size >= TGA_HEADER_BYTES ? file.data[2] & ~IS_COMPRESSED : 0;
    return type >= 1 && type <= 3 && file.data[1] == (type == 1);
}

static Parts parts_of_bmp(Bytes file) {
    enum { PLAIN = 0, MASKED = 3 };
    const uint8_t *header = file.data + BMP_AT_HEADER;
    bool is_old = get_u32(header) == BMP_OLD_HEADER_BYTES;
    int64_t width = is_old ? get_u16(header + 4) : get_i32(header + 4);
    int64_t height = is_old ? get_u16(header + 6) : get_i32(header + 8);
    int depth = get_u16(header + (is_old ? 10 : 14));
    uint32_t packing = is_old ? PLAIN : get_u32(header + 16);
    uint64_t row_bytes = (uint64_t)(max_i64(width, 0) * min_int(depth, 32) + 31) / 32 * 4;
    uint64_t rows = (uint64_t)max_i64(height, -height);
    return (Parts){.palette_at = (uint64_t)BMP_AT_HEADER + get_u32(header),
                   .entry_bytes = depth > 8 ? 0
                                  : is_old  ? 3
                                            : 4,
                   .pixels_at = get_u32(file.data + BMP_AT_PIXELS),
                   // Some programs leave out the last row's padding.
                   .pixel_bytes = rows && row_bytes ? rows * row_bytes - 3 : 0,
                   .is_unreadable = packing != PLAIN && packing != MASKED};
}

static Parts parts_of_tga(Bytes file) {
    const uint8_t *header = file.data;
    uint32_t entry_bytes = header[1] ? (header[7] + 7U) / 8 : 0;
    bool is_plainly_indexed =
        (entry_bytes == 3 || entry_bytes == 4) && header[TGA_AT_DEPTH] == 8 && !get_u16(header + 3);
    uint64_t pixels = header[2] <= 3 ? (uint64_t)get_u16(header + 12) * get_u16(header + 14) : 0;
    uint64_t palette_at = TGA_HEADER_BYTES + header[0];
    return (Parts){.palette_at = palette_at,
                   .entry_bytes = is_plainly_indexed ? entry_bytes : 0,
                   .has_alpha = entry_bytes == 4,
                   .pixels_at =
                       palette_at + (uint64_t)get_u16(header + TGA_AT_COLOURS) * entry_bytes,
                   .pixel_bytes = pixels * ((header[TGA_AT_DEPTH] + 7U) / 8)};
}

static bool decode_indexed(Where where, Bytes file, Parts parts, Raster *raster) {
    uint32_t count = min_u32((uint32_t)(parts.pixels_at - parts.palette_at) / parts.entry_bytes,
                             RASTER_MAX_COLOURS);
    Argb *colours = decoder_colours(BYTES_OF(""));
    for (size_t i = 0; i < count; i++) {
        memcpy(&colours[i], file.data + parts.palette_at + i * parts.entry_bytes,
               parts.has_alpha ? 4 : 3);
    }
    Buffer copy = {0};
    buffer_add(&copy, file.data, parts.palette_at);
    decoder_add_ramp(&copy, (int)parts.entry_bytes);
    if (is_bmp(file)) {
        put_u32(copy.data + BMP_AT_PIXELS, (uint32_t)copy.size);
    } else {
        put_i16(copy.data + TGA_AT_COLOURS, RASTER_MAX_COLOURS);
    }
    buffer_add(&copy, file.data + parts.pixels_at, file.size - parts.pixels_at);
    bool ok = decoder_read_indexed(where, buffer_bytes(&copy), colours, (int)count, raster);
    heap_free(copy.data);
    return ok;
}

bool bitmap_decode(Where where, Bytes file, Raster *raster) {
    Parts parts = is_bmp(file)   ? parts_of_bmp(file)
                  : is_tga(file) ? parts_of_tga(file)
                                 : (Parts){0};
    if (parts.is_unreadable) {
        return report_error(where, "the BMP is compressed. Export it again without RLE.");
    }
    // stb_image would make up the pixels that are missing.
    if (parts.palette_at > parts.pixels_at ||
        !range_fits(parts.pixels_at, parts.pixel_bytes, file.size)) {
        return report_error(where, "the picture is cut short. Export it again.");
    }
    return parts.entry_bytes ? decode_indexed(where, file, parts, raster)
                             : decoder_read(where, file, raster);
}
