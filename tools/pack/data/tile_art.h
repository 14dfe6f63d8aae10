// tools/pack/data/tile_art.h: the pictures of the tiles in one editor's file, each kept once.
// Importers cut, tint and flatten them out of tile sets. Until the atlas has gathered them into
// sprites, a MapTile's `sprite` is a position in this list.
#ifndef TOOLS_PACK_DATA_TILE_ART_H
#define TOOLS_PACK_DATA_TILE_ART_H

#include "tools/pack/data/raster.h"

enum { TILE_ART_MAX_PIXELS = 32 * MIB, TILE_ART_MAX_EFFORT = 256 * MIB };

typedef struct {
    Picture picture;
    bool is_shown; // By a visible layer of tiles. Those have the first claim on the palette.
} TilePicture;

typedef LIST(TilePicture) TilePictures;

// Zeroed, it is empty.
typedef struct {
    TilePictures list;
    Table by_content;
    LIST(Raster) sources;
    Table by_path;
    uint64_t source_pixels;
    uint64_t kept_pixels;
    uint64_t effort; // Pixels worked on.
} TileArt;

enum { NO_COLOUR_KEY = -1 };

// Keeps a whole picture that tiles are cut from, and makes its colour key transparent.
bool tile_art_keep_source(TileArt *tile_art, Where from, int32_t colour_key, Raster raster);

// Call before working on a picture of this size. Reports the limit that it would pass.
bool tile_art_afford(TileArt *tile_art, Where where, Point size);

// Takes the raster over. Returns its position, or TILE_BLANK if nothing of it shows.
int32_t tile_art_add(TileArt *tile_art, Raster raster);

uint64_t tile_picture_key(const Picture *picture);

#endif
