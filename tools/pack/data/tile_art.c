#include "tools/pack/data/tile_art.h"

#include "kernel/base/hash.h"
#include "tools/pack/files/source.h"

bool stamps_keep_source(Stamps *stamps, Where from, int32_t colour_key, Raster raster) {
    size_t count = (size_t)raster.size.x * raster.size.y;
    for (size_t i = 0; colour_key != NO_COLOUR_KEY && i < count; i++) {
        raster.pixels[i] = (raster.pixels[i] & 0xFFFFFF) == (Argb)colour_key ? 0 : raster.pixels[i];
    }
    *LIST_ADD(&stamps->sources) = raster;
    stamps->source_pixels += count;
    return stamps->source_pixels <= STAMPS_MAX_PIXELS ||
           report_error(from, "a map's pictures may have %d pixels in all. Use fewer tile sets.",
                        STAMPS_MAX_PIXELS);
}

bool stamps_load(Stamps *stamps, Where from, const char *name, int32_t colour_key, Raster *raster) {
    const char *path = source_beside(from, name);
    if (!path) {
        return false;
    }
    uint64_t key = key_of(path) + (uint32_t)colour_key;
    uint32_t known = table_get(&stamps->by_path, key);
    if (known) {
        *raster = stamps->sources.items[known - 1];
        return true;
    }
    if (!raster_load(path, raster) || !stamps_keep_source(stamps, from, colour_key, *raster)) {
        return false;
    }
    *table_slot(&stamps->by_path, key) = (uint32_t)stamps->sources.count;
    return true;
}

bool stamps_afford(Stamps *stamps, Where where, Point size) {
    enum { OVERHEAD = 64 }; // What handling even the smallest is worth, in pixels.
    if (!picture_size_check(where, size, 1)) {
        return false;
    }
    stamps->effort += (uint64_t)size.x * size.y + OVERHEAD;
    return (stamps->effort <= STAMPS_MAX_EFFORT && stamps->kept_pixels <= STAMPS_MAX_PIXELS) ||
           report_error(where,
                        "a map's tiles may have %d pixels, or %d with those that repeat. Split it.",
                        STAMPS_MAX_PIXELS, STAMPS_MAX_EFFORT);
}

uint64_t stamp_key(const Picture *picture) {
    return hash_bytes(picture->pixels, picture_pixel_count(picture) * sizeof(Pixel),
                      (uint64_t)picture->width);
}

static bool is_blank(const Picture *picture) {
    for (size_t i = 0; i < picture_pixel_count(picture); i++) {
        if (picture->pixels[i] != PIXEL_NONE) {
            return false;
        }
    }
    return true;
}

int32_t stamps_add(Stamps *stamps, Raster raster) {
    Picture picture = raster_to_picture(raster);
    uint32_t *known = table_slot(&stamps->by_content, stamp_key(&picture));
    if (*known || is_blank(&picture)) {
        heap_free(picture.pixels);
    } else {
        LIST_ADD(&stamps->list)->picture = picture;
        stamps->kept_pixels += picture_pixel_count(&picture);
        *known = (uint32_t)stamps->list.count;
    }
    return *known ? (int32_t)*known - 1 : TILE_BLANK;
}
