// tools/pack/data/tile_art.h: the pictures that one editor's file gives its tiles, each kept once.
// Until atlas.h has placed them, a MapTile's `sprite` is a position in this list.
#ifndef TOOLS_PACK_DATA_TILE_ART_H
#define TOOLS_PACK_DATA_TILE_ART_H

#include "tools/pack/data/raster.h"

enum { STAMPS_MAX_PIXELS = 32 * MIB, STAMPS_MAX_EFFORT = 256 * MIB };

typedef struct {
    Picture picture;
    bool is_shown; // By a visible layer of tiles. Those have the first claim on the palette.
} Stamp;

typedef LIST(Stamp) StampList;

// Zeroed, it is empty.
typedef struct {
    StampList list;
    Table by_content;
    LIST(Raster) sources;
    Table by_path;
    uint64_t source_pixels;
    uint64_t kept_pixels;
    uint64_t effort; // Pixels worked on.
} Stamps;

enum { NO_COLOUR_KEY = -1 };

// The picture that `from` calls `name`, read only once. It stays the list's.
bool stamps_load(Stamps *stamps, Where from, const char *name, int32_t colour_key, Raster *raster);
bool stamps_keep_source(Stamps *stamps, Where from, int32_t colour_key, Raster raster);

// Call before working on a picture of this size. Reports the limit that it would pass.
bool stamps_afford(Stamps *stamps, Where where, Point size);

// Takes the raster over. Returns its position, or TILE_BLANK if nothing of it shows.
int32_t stamps_add(Stamps *stamps, Raster raster);

uint64_t stamp_key(const Picture *picture);

#endif
