// tools/pack/import/maps/tile_source.h: the pictures that a map's file refers to, which its tiles
// are cut from. Each is decoded once, however many tile sets and levels name it.
#ifndef TOOLS_PACK_IMPORT_MAPS_TILE_SOURCE_H
#define TOOLS_PACK_IMPORT_MAPS_TILE_SOURCE_H

#include "tools/pack/files/packer.h"

// The picture that `from` calls `name`, read only once. It stays `tile_art`'s.
bool tile_source_load(Packer *packer, TileArt *tile_art, Where from, const char *name,
                      int32_t colour_key, Raster *raster);

#endif
