// tools/pack/map_writer.h: builds a map's bytes, for every importer of maps.
// Add to the tables, keeping the rows of one MapSpan together, then finish.
#ifndef TOOLS_PACK_MAP_WRITER_H
#define TOOLS_PACK_MAP_WRITER_H

#include "tools/pack/assets.h"

// Zeroed, it is empty.
typedef struct {
    MapHeader is; // Less the counts.
    LIST(MapLayer) layers;
    LIST(MapTile) tiles;
    LIST(MapStep) steps;
    LIST(MapObject) objects;
    LIST(MapPoint) points;
    LIST(MapProperty) properties;
    Buffer cells;
    Buffer text;
} MapWriter;

MapSpan map_add_text(MapWriter *writer, Bytes text);

// Adds a property to `list`, which must be empty or end the table.
void map_add_property(MapWriter *writer, MapSpan *list, Bytes name, Bytes text);

// The CtTileFlag that a property's name stands for, or zero.
uint32_t tile_flag_named(Bytes name);

// Adds an empty, plain layer on a grid of its own, which may hold every tile unless its `tiles` are
// set. The pointer, like that to its cells, lasts until the next is added.
MapLayer *map_add_layer(MapWriter *writer, Bytes name, Point grid, Point cell);
uint32_t *map_layer_cells(const MapWriter *writer, const MapLayer *layer);

// Works out each layer's reach from the sprites in `all`, and fills in the asset's bytes.
void map_finish(MapWriter *writer, const Assets *all, PackedAsset *asset);

#endif
