#include "tools/pack/import/maps/tile_source.h"

#include "tools/pack/files/source.h"
#include "tools/pack/import/pictures/load.h"

bool tile_source_load(Packer *packer, TileArt *tile_art, Where from, const char *name,
                      int32_t colour_key, Raster *raster) {
    const char *path = source_beside(packer, from, name);
    if (!path) {
        return false;
    }
    uint64_t key = key_of(path) + (uint32_t)colour_key;
    uint32_t known = table_get(&tile_art->by_path, key);
    if (known) {
        *raster = tile_art->sources.items[known - 1];
        return true;
    }
    if (!raster_load(packer, path, raster) ||
        !tile_art_keep_source(tile_art, from, colour_key, *raster)) {
        return false;
    }
    *table_slot(&tile_art->by_path, key) = (uint32_t)tile_art->sources.count;
    return true;
}
