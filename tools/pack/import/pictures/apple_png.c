#include "tools/pack/import/pictures/apple_png.h"

#include <stb_image.h>
#include <zlib.h>

#include "tools/pack/import/pictures/decoder.h"

enum { MAGIC_BYTES = 8, CHUNK_HEAD_BYTES = 8, CHUNK_TAIL_BYTES = 4 };

bool png_is_apples(Bytes file) {
    return file.size >= MAGIC_BYTES + CHUNK_HEAD_BYTES &&
           get_u32(file.data + MAGIC_BYTES + 4) == TAG('C', 'g', 'B', 'I');
}

// stb_image would inflate any amount, so this counts it first, and keeps none.
static bool inflates_past(Bytes file, uint64_t most_bytes) {
    z_stream stream = {0};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) {
        return true;
    }
    uint8_t scrap[32 * KIB];
    for (uint64_t at = MAGIC_BYTES; range_fits(at, CHUNK_HEAD_BYTES, file.size);) {
        uint32_t length = __builtin_bswap32(get_u32(file.data + at));
        bool has_pixels = get_u32(file.data + at + 4) == TAG('I', 'D', 'A', 'T');
        at += CHUNK_HEAD_BYTES;
        stream.next_in = (uint8_t *)file.data + at;
        stream.avail_in = min_u32(length, file.size - (uint32_t)at);
        while (has_pixels && stream.total_out <= most_bytes) {
            stream.next_out = scrap;
            stream.avail_out = sizeof scrap;
            has_pixels = inflate(&stream, Z_NO_FLUSH) == Z_OK;
        }
        at += (uint64_t)length + CHUNK_TAIL_BYTES;
    }
    inflateEnd(&stream);
    return stream.total_out > most_bytes;
}

bool apple_png_decode(Where where, Bytes file, Raster *raster) {
    Point size;
    if (stbi_info_from_memory(file.data, (int)file.size, &size.x, &size.y, NULL)) {
        if (!picture_size_check(where, size, 1)) {
            return false;
        }
        // The deepest pixels have 8 bytes, and interlacing adds a few to each row.
        if (inflates_past(file, ((uint64_t)size.x + 2) * 8 * size.y + MIB)) {
            return report_error(where,
                                "the PNG inflates to far more than %dx%d pixels. Export it again.",
                                size.x, size.y);
        }
    }
    stbi_convert_iphone_png_to_rgb(1);
    stbi_set_unpremultiply_on_load(1);
    return decoder_read(where, file, raster);
}
