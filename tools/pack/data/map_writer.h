// tools/pack/data/map_writer.h: builds a map's bytes, for every reader and importer of maps. A
// stored map is a few tables of layers, tiles, objects and properties, which refer to runs of one
// another's rows. Add to the tables, keeping the rows of one MapSpan together, then finish.
#ifndef TOOLS_PACK_DATA_MAP_WRITER_H
#define TOOLS_PACK_DATA_MAP_WRITER_H

#include "kernel/cart/shapes.h"
#include "tools/pack/data/asset.h"

enum { MAP_MAX_CELLS = 16 * MIB, MAP_MAX_ROWS = MIB, MAP_MAX_TEXT_BYTES = 64 * MIB };

// Zeroed, it is empty.
typedef struct {
    MapHeader is; // Less the counts.
    LIST(MapLayer) layers;
    LIST(MapTile) tiles;
    LIST(MapStep) steps;
    LIST(MapObject) objects;
    LIST(MapPoint) points;
    LIST(MapProperty) properties;
    LIST(MapShape) shapes; // The tiles'. See map_shapes.h.
    LIST(TileShapes) shapes_by_tile;
    LIST(MapShape) loose_shapes;
    Buffer cells;
    Buffer text;
    TileArt *tile_art; // If set, tiles name these rather than sprites.
    Table known_texts;
    Table known_properties;
    uint64_t text_bytes; // With repeats.
} MapWriter;

MapSpan map_add_text(MapWriter *writer, Bytes text);

// Reports a table that is over its limit. Call it as rows are added, since a small file can ask for
// any number.
bool map_check(const MapWriter *writer, Where where);
bool map_is_full(const MapWriter *writer); // The same, without the report.

// These report a grid, or another layer, that would pass a limit.
bool map_check_tile_size(Where where, Point size);
bool map_check_layer(const MapWriter *writer, Where where, Point grid);

// Adds a property to `list`, which must be empty or end the table. The first of a name stays.
void map_add_property(MapWriter *writer, MapSpan *list, Bytes name, Bytes text);

// The CtTileFlag that a property's name stands for, or zero.
uint32_t tile_flag_named(Bytes name);

enum { TILE_FLAG_COUNT = 8 };
extern const char *const TILE_FLAG_NAMES[TILE_FLAG_COUNT]; // From the lowest bit.

// Those that the true ones among these properties stand for.
uint32_t map_flags_of(const MapWriter *writer, MapSpan properties);

// A factor as a layer stores it.
int32_t parallax_of(double factor);

// The pattern that lets through about this share of pixels.
uint32_t pattern_of_opacity(double opacity);

static inline bool pattern_has(uint32_t pattern, int x, int y) {
    return pattern >> (15 - y % 4 * 4 - x % 4) & 1;
}

// Adds an empty, plain layer on a grid of its own, which may hold every tile unless its `tiles` are
// set. The pointer, like that to its cells, lasts until the next is added.
MapLayer *map_add_layer(MapWriter *writer, Bytes name, Point grid, Point cell);
uint32_t *map_layer_cells(const MapWriter *writer, const MapLayer *layer);

// Adds a layer of one cell, for a backdrop. Takes the raster over.
MapLayer *map_add_picture(MapWriter *writer, Bytes name, Raster raster);

// Works out each layer's reach from the tile pictures or the sprites in `all`, and fills in the
// asset's bytes. The writer is empty afterwards.
void map_finish(MapWriter *writer, const Assets *all, PackedAsset *asset);

#endif
