#include "tools/pack/data/tile_art.h"

#include "kernel/base/hash.h"

bool tile_art_keep_source(TileArt *tile_art, Where from, int32_t colour_key, Raster raster) {
    size_t count = (size_t)raster.size.x * raster.size.y;
    for (size_t i = 0; colour_key != NO_COLOUR_KEY && i < count; i++) {
        raster.pixels[i] = (raster.pixels[i] & 0xFFFFFF) == (Argb)colour_key ? 0 : raster.pixels[i];
    }
    *LIST_ADD(&tile_art->sources) = raster;
    tile_art->source_pixels += count;
    return tile_art->source_pixels <= TILE_ART_MAX_PIXELS ||
           report_error(from, "a map's pictures may have %d pixels in all. Use fewer tile sets.",
                        TILE_ART_MAX_PIXELS);
}

bool tile_art_afford(TileArt *tile_art, Where where, Point size) {
    enum { OVERHEAD = 64 }; // What handling even the smallest is worth, in pixels.
    if (!picture_size_check(where, size, 1)) {
        return false;
    }
    tile_art->effort += (uint64_t)size.x * size.y + OVERHEAD;
    return (tile_art->effort <= TILE_ART_MAX_EFFORT &&
            tile_art->kept_pixels <= TILE_ART_MAX_PIXELS) ||
           report_error(where,
                        "a map's tiles may have %d pixels, or %d with those that repeat. Split it.",
                        TILE_ART_MAX_PIXELS, TILE_ART_MAX_EFFORT);
}

uint64_t tile_picture_key(const Picture *picture) {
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

int32_t tile_art_add(TileArt *tile_art, Raster raster) {
    Picture picture = raster_to_picture(raster);
    uint32_t *known = table_slot(&tile_art->by_content, tile_picture_key(&picture));
    if (*known || is_blank(&picture)) {
        heap_free(picture.pixels);
    } else {
        LIST_ADD(&tile_art->list)->picture = picture;
        tile_art->kept_pixels += picture_pixel_count(&picture);
        *known = (uint32_t)tile_art->list.count;
    }
    return *known ? (int32_t)*known - 1 : TILE_BLANK;
}
