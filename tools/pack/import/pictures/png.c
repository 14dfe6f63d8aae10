#include "tools/pack/import/pictures/png.h"

#include <zlib.h>

#include "tools/pack/import/pictures/decoder.h"
#include "tools/pack/import/unpack.h"

enum { MAGIC_BYTES = 8, CHUNK_HEAD_BYTES = 8, CHUNK_TAIL_BYTES = 4, HEADER_BYTES = 13 };

bool png_has_magic(Bytes file) {
    return file.size >= MAGIC_BYTES && !memcmp(file.data, "\x89PNG\r\n\x1a\n", MAGIC_BYTES);
}

static uint32_t get_big_endian(const uint8_t *at) {
    return __builtin_bswap32(get_u32(at));
}

// The chunks that say what the pixels are.
typedef struct {
    Bytes header;
    Bytes palette;
    Bytes transparency;
    Buffer packed;
    bool is_apples;
    bool is_animated;
    bool fails_checksum;
} Chunks;

static bool gather_chunks(Where where, Bytes file, Chunks *chunks) {
    enum { ANCILLARY = 0x20 }; // In the first letter of a type.
    for (uint64_t at = MAGIC_BYTES; range_fits(at, CHUNK_HEAD_BYTES, file.size);) {
        uint64_t length = get_big_endian(file.data + at);
        uint32_t type = get_u32(file.data + at + 4);
        if (type == TAG('I', 'E', 'N', 'D')) {
            break;
        }
        if (!range_fits(at + CHUNK_HEAD_BYTES, length + CHUNK_TAIL_BYTES, file.size)) {
            return report_error(where, "the PNG is cut short. Export it again.");
        }
        Bytes body = {file.data + at + CHUNK_HEAD_BYTES, (uint32_t)length};
        switch (type) {
        case TAG('I', 'H', 'D', 'R'): chunks->header = body; break;
        case TAG('P', 'L', 'T', 'E'): chunks->palette = body; break;
        case TAG('t', 'R', 'N', 'S'): chunks->transparency = body; break;
        case TAG('I', 'D', 'A', 'T'): buffer_add(&chunks->packed, body.data, body.size); break;
        case TAG('C', 'g', 'B', 'I'): chunks->is_apples = true; break;
        case TAG('a', 'c', 'T', 'L'): chunks->is_animated = true; break;
        default:
            if (!(type & ANCILLARY)) {
                return report_error(where,
                                    "the PNG needs a chunk of an unknown kind. Export it again.");
            }
        }
        chunks->fails_checksum |= !(type & ANCILLARY) && crc32(0, body.data - 4, body.size + 4) !=
                                                             get_big_endian(body.data + body.size);
        at += CHUNK_HEAD_BYTES + length + CHUNK_TAIL_BYTES;
    }
    return true;
}

// stb_image would inflate any amount, and looks at no checksum.
static bool check_chunks(Where where, const Chunks *chunks) {
    if (chunks->header.size != HEADER_BYTES || !chunks->packed.size) {
        report_error(where, "the PNG has no header or no pixels. Export it again.");
        return false;
    }
    Point size = {(int32_t)min_u32(get_big_endian(chunks->header.data), INT32_MAX),
                  (int32_t)min_u32(get_big_endian(chunks->header.data + 4), INT32_MAX)};
    // The deepest pixels have 8 bytes, and interlacing adds a few to each row.
    return picture_size_check(where, size, 1) &&
           (!unpack_exceeds(buffer_bytes(&chunks->packed), !chunks->is_apples,
                            ((uint64_t)size.x + 2) * 8 * size.y + MIB) ||
            report_error(where, "the PNG inflates to far more than %dx%d pixels. Export it again.",
                         size.x, size.y)) &&
           (!chunks->fails_checksum ||
            report_error(where, "the PNG is damaged: a checksum is wrong. Export it again."));
}

// With zeros for its checksum.
static void add_chunk(Buffer *png, const char *type, Bytes body) {
    buffer_add_u32(png, __builtin_bswap32(body.size));
    buffer_add(png, type, 4);
    buffer_add(png, body.data, body.size);
    buffer_add(png, NULL, CHUNK_TAIL_BYTES);
}

enum { AT_KIND = 9, GREY = 0, RGB = 2, INDEXED = 3 };

static bool is_indexed(const Chunks *chunks) {
    return chunks->header.data[AT_KIND] == INDEXED && chunks->palette.size;
}

// stb_image refuses a tRNS that viewers pass over, so it gets only one that fits.
static Buffer tidied(Bytes file, const Chunks *chunks) {
    int kind = chunks->header.data[AT_KIND];
    Bytes clear = chunks->transparency;
    Buffer png = {0};
    buffer_add(&png, file.data, MAGIC_BYTES);
    if (chunks->is_apples) {
        add_chunk(&png, "CgBI", BYTES_OF(""));
    }
    add_chunk(&png, "IHDR", chunks->header);
    if (is_indexed(chunks)) {
        Buffer ramp = {0};
        decoder_add_ramp(&ramp, 3);
        add_chunk(&png, "PLTE", buffer_bytes(&ramp));
    }
    if ((kind == GREY && clear.size == 2) || (kind == RGB && clear.size == 6)) {
        add_chunk(&png, "tRNS", clear);
    }
    add_chunk(&png, "IDAT", buffer_bytes(&chunks->packed));
    add_chunk(&png, "IEND", BYTES_OF(""));
    return png;
}

static bool decode_indexed(Where where, Bytes png, const Chunks *chunks, Raster *raster) {
    Argb *colours = decoder_colours(chunks->palette);
    for (uint32_t i = 0; i < min_u32(chunks->transparency.size, RASTER_MAX_COLOURS); i++) {
        colours[i] = (colours[i] & PIXEL_RGB) | (Argb)chunks->transparency.data[i] << 24;
    }
    return decoder_read_indexed(where, png, colours,
                                (int)min_u32(chunks->palette.size / 3, RASTER_MAX_COLOURS), raster);
}

bool png_decode(Where where, Bytes file, Raster *raster) {
    Chunks chunks = {0};
    if (!gather_chunks(where, file, &chunks) || !check_chunks(where, &chunks)) {
        return false;
    }
    if (chunks.is_animated) {
        report_warning(where,
                       "only one frame of an animated PNG is read. Export a GIF or a sheet.");
    }
    Buffer png = tidied(file, &chunks);
    heap_free(chunks.packed.data);
    bool ok = is_indexed(&chunks) ? decode_indexed(where, buffer_bytes(&png), &chunks, raster)
                                  : decoder_read(where, buffer_bytes(&png), raster);
    heap_free(png.data);
    return ok;
}
