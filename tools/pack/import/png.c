#include "tools/pack/import/png.h"

#include <stb_image.h>
#include <zlib.h>

#include "tools/pack/formats.h"
#include "tools/pack/import/unpack.h"
#include "tools/pack/sheet.h"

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

// With zeros after the body up to `size_bytes`, and for a checksum.
static void add_chunk(Buffer *png, const char *type, Bytes body, uint32_t size_bytes) {
    buffer_add_u32(png, __builtin_bswap32(size_bytes));
    buffer_add(png, type, 4);
    buffer_add(png, body.data, min_u32(body.size, size_bytes));
    buffer_add(png, NULL, size_bytes - min_u32(body.size, size_bytes) + CHUNK_TAIL_BYTES);
}

// stb_image refuses a tRNS that viewers pass over, and gives an index past the palette whatever
// colour its stack held. So it gets a file with only a tRNS that fits, and with all 256 colours.
static Buffer tidied(Bytes file, const Chunks *chunks) {
    enum { AT_KIND = 9, GREY = 0, RGB = 2, INDEXED = 3, COLOURS = 256 };
    int kind = chunks->header.data[AT_KIND];
    Bytes clear = chunks->transparency;
    Buffer png = {0};
    buffer_add(&png, file.data, MAGIC_BYTES);
    if (chunks->is_apples) {
        add_chunk(&png, "CgBI", BYTES_OF(""), 0);
    }
    add_chunk(&png, "IHDR", chunks->header, HEADER_BYTES);
    if (kind == INDEXED && chunks->palette.size) {
        add_chunk(&png, "PLTE", chunks->palette, 3 * COLOURS);
    }
    if (kind == INDEXED ? clear.size > 0
                        : (kind == GREY && clear.size == 2) || (kind == RGB && clear.size == 6)) {
        add_chunk(&png, "tRNS", clear, min_u32(clear.size, COLOURS));
    }
    add_chunk(&png, "IDAT", buffer_bytes(&chunks->packed), (uint32_t)chunks->packed.size);
    add_chunk(&png, "IEND", BYTES_OF(""), 0);
    return png;
}

static bool unreadable(Where where) {
    const char *reason = stbi_failure_reason();
    return report_error(where, "cannot read this as a PNG: %s. Export it again.",
                        reason && *reason ? reason : "it is damaged");
}

static bool decode(Where where, Bytes file, Raster *raster) {
    Point size;
    if (!stbi_info_from_memory(file.data, (int)file.size, &size.x, &size.y, NULL)) {
        return unreadable(where);
    }
    // A BMP whose rows run downward says so by a negative height.
    if (!picture_size_check(where, (Point){size.x, abs_int(max_int(size.y, -INT32_MAX))}, 1)) {
        return false;
    }
    stbi_convert_iphone_png_to_rgb(1);
    stbi_set_unpremultiply_on_load(1);
    uint8_t *rgba = stbi_load_from_memory(file.data, (int)file.size, &size.x, &size.y, NULL, 4);
    if (!rgba) {
        return unreadable(where);
    }
    *raster = raster_new(size);
    for (size_t i = 0; i < (size_t)size.x * size.y; i++) {
        uint32_t pixel = get_big_endian(rgba + 4 * i);
        raster->pixels[i] = pixel << 24 | pixel >> 8;
    }
    stbi_image_free(rgba);
    return true;
}

bool png_decode(Where where, Bytes file, Raster *raster) {
    if (!png_has_magic(file)) {
        return decode(where, file, raster);
    }
    Chunks chunks = {0};
    bool ok = gather_chunks(where, file, &chunks) && check_chunks(where, &chunks);
    Buffer png = ok ? tidied(file, &chunks) : (Buffer){0};
    heap_free(chunks.packed.data);
    ok = ok && decode(where, buffer_bytes(&png), raster);
    heap_free(png.data);
    return ok;
}

bool import_picture(PackedAsset *asset, const Assets *all) {
    (void)all;
    Raster raster;
    return raster_load(asset->path, &raster) && sheet_cut(asset, raster_to_picture(raster));
}
