// tools/pack/data/map_shapes.h: adds collision shapes to a map that is being written. Add a shape's
// corners to the writer's points, close it, and give it to a tile or to the list of loose ones.
#ifndef TOOLS_PACK_DATA_MAP_SHAPES_H
#define TOOLS_PACK_DATA_MAP_SHAPES_H

#include "tools/pack/data/map_writer.h"

// Makes a shape of the points from `first` on, in either direction.
MapShape map_close_shape(MapWriter *writer, size_t first, uint32_t flags);

// A tile's shapes must be added together. Their flags then hold only within them, unless they fill
// the cell. `picture` is the size of the tile's, which flips mirror them in.
void map_shape_tile(MapWriter *writer, size_t tile, Point picture, MapShape shape);

// The two parts of map_finish: before the tables are written, and after.
void map_shapes_settle(MapWriter *writer, Where where);
void map_shapes_store(MapWriter *writer, Buffer *out);

#endif
