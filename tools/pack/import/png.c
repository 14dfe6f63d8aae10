#include "tools/pack/import/png.h"

#include <stb_image.h>

#include "tools/pack/formats.h"
#include "tools/pack/import/unpack.h"
#include "tools/pack/sheet.h"

enum { MAGIC_BYTES = 8, CHUNK_HEAD_BYTES = 8, CHUNK_TAIL_BYTES = 4 };

bool png_has_magic(Bytes file) {
    return file.size >= MAGIC_BYTES && !memcmp(file.data, "\x89PNG\r\n\x1a\n", MAGIC_BYTES);
}

static uint32_t get_big_endian(const uint8_t *at) {
    return __builtin_bswap32(get_u32(at));
}

// stb_image would take the size of each chunk on trust, and inflate any amount.
static bool check_chunks(Where where, Bytes file) {
    Buffer packed = {0};
    Point size = {1, 1};
    bool is_apples = false;
    for (uint64_t at = MAGIC_BYTES; range_fits(at, CHUNK_HEAD_BYTES, file.size);) {
        uint32_t length = get_big_endian(file.data + at);
        uint32_t type = get_u32(file.data + at + 4);
        const uint8_t *body = file.data + at + CHUNK_HEAD_BYTES;
        if (type == TAG('I', 'E', 'N', 'D')) {
            break;
        }
        if (!range_fits(at + CHUNK_HEAD_BYTES, length, file.size)) {
            return report_error(where, "the PNG is cut short. Export it again.");
        }
        if (type == TAG('I', 'H', 'D', 'R') && length >= 8) {
            size = (Point){(int32_t)min_u32(get_big_endian(body), INT32_MAX),
                           (int32_t)min_u32(get_big_endian(body + 4), INT32_MAX)};
        } else if (type == TAG('I', 'D', 'A', 'T')) {
            buffer_add(&packed, body, length);
        }
        is_apples |= type == TAG('C', 'g', 'B', 'I');
        at += (uint64_t)CHUNK_HEAD_BYTES + length + CHUNK_TAIL_BYTES;
    }
    // The deepest pixels have 8 bytes, and interlacing adds a few to each row.
    bool ok =
        picture_size_check(where, size, 1) &&
        (!unpack_exceeds(buffer_bytes(&packed), !is_apples,
                         ((uint64_t)size.x + 2) * 8 * size.y + MIB) ||
         report_error(where, "the PNG inflates to far more than %dx%d pixels. Export it again.",
                      size.x, size.y));
    heap_free(packed.data);
    return ok;
}

static bool unreadable(Where where) {
    const char *reason = stbi_failure_reason();
    return report_error(where, "cannot read this as a PNG: %s. Export it again.",
                        reason && *reason ? reason : "it is damaged");
}

bool png_decode(Where where, Bytes file, Raster *raster) {
    Point size;
    if (png_has_magic(file) && !check_chunks(where, file)) {
        return false;
    }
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

bool import_png(PackedAsset *asset, const Assets *all) {
    (void)all;
    Raster raster;
    return raster_load(asset->path, &raster) && sheet_cut(asset, raster_to_picture(raster));
}
