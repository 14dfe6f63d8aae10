// A still picture as a sprite.
#include <stb_image.h>

#include "tools/pack/data/frames.h"
#include "tools/pack/import/importer.h"
#include "tools/pack/import/pictures/load.h"

enum { UPRIGHT = 1 };

// Exif is a TIFF file, in either byte order. Past its end, all is zero.
static uint32_t exif_number(Bytes tiff, uint64_t at, uint32_t size_bytes) {
    uint32_t number = 0;
    for (uint32_t i = 0; i < size_bytes && range_fits(at, size_bytes, tiff.size); i++) {
        number = number << 8 | tiff.data[at + (tiff.data[0] == 'I' ? size_bytes - 1 - i : i)];
    }
    return number;
}

static uint32_t orientation_in(Bytes tiff) {
    enum { ENTRY_BYTES = 12, ORIENTATION = 0x0112 };
    uint64_t at = exif_number(tiff, 4, 4);
    for (uint32_t left = exif_number(tiff, at, 2); left > 0; left--, at += ENTRY_BYTES) {
        if (exif_number(tiff, at + 2, 2) == ORIENTATION) {
            return exif_number(tiff, at + 10, 2);
        }
    }
    return UPRIGHT;
}

// A camera stores the rows as its sensor saw them, and notes how it was held, from 1 to 8.
static uint32_t orientation_of(Bytes file) {
    enum { MARK = 0xFF, FIRST_NOTES = 0xE0, EXIF_AT_TIFF = 10 };
    bool is_jpeg = file.size >= 2 && !memcmp(file.data, "\xFF\xD8", 2);
    for (uint32_t at = 2; is_jpeg && range_fits(at, EXIF_AT_TIFF, file.size) &&
                          file.data[at] == MARK && file.data[at + 1] >= FIRST_NOTES;
         at += 2U + __builtin_bswap16(get_u16(file.data + at + 2))) {
        if (!memcmp(file.data + at + 4, "Exif\0", 6)) {
            return orientation_in(
                bytes_slice(file, at + EXIF_AT_TIFF, file.size - at - EXIF_AT_TIFF));
        }
    }
    return UPRIGHT;
}

// Takes the raster over.
static Raster upright(Raster raster, uint32_t orientation) {
    if (orientation <= UPRIGHT || orientation > 8) {
        return raster;
    }
    raster = orientation >= 5 ? raster_transposed(raster) : raster;
    bool flips_x = orientation % 4 >= 2;
    bool flips_y = (orientation - 1) % 4 >= 2;
    Raster turned = raster_new(raster.size);
    for (int y = 0; y < raster.size.y; y++) {
        for (int x = 0; x < raster.size.x; x++) {
            *raster_at(turned, x, y) = *raster_at(raster, flips_x ? raster.size.x - 1 - x : x,
                                                  flips_y ? raster.size.y - 1 - y : y);
        }
    }
    heap_free(raster.pixels);
    return turned;
}

bool weigh_picture(const PackedAsset *asset, uint64_t *least_bytes) {
    enum { SEARCHED_BYTES = 256 * KIB }; // A JPEG's size may follow a thumbnail.
    uint8_t *start = heap_take(SEARCHED_BYTES, 1);
    int start_bytes = (int)source_peek_start(asset->path, start, SEARCHED_BYTES);
    Point size;
    return !stbi_info_from_memory(start, start_bytes, &size.x, &size.y, NULL) ||
           frames_weigh(asset, (Point){size.x, abs_int(max_int(size.y, -INT32_MAX))}, 1,
                        least_bytes);
}

bool import_picture(Packer *packer, PackedAsset *asset, const Assets *all) {
    (void)all;
    Buffer file;
    Raster raster;
    if (!source_read(packer, asset->path, &file) ||
        !raster_decode(asset_where(asset), buffer_bytes(&file), &raster)) {
        return false;
    }
    raster = upright(raster, orientation_of(buffer_bytes(&file)));
    heap_free(file.data);
    return frames_cut(asset, raster_to_picture(raster));
}
