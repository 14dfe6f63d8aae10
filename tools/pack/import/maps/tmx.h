// tools/pack/import/maps/tmx.h: reads Tiled's XML into the tree that its JSON would give, so that
// one importer serves both. Values stay strings, and lone tile sets and objects stay in arrays.
#ifndef TOOLS_PACK_IMPORT_MAPS_TMX_H
#define TOOLS_PACK_IMPORT_MAPS_TMX_H

#include "tools/pack/import/maps/json.h"

// A map, a tile set or a template, in either form. NULL, with an error reported.
const cJSON *tmx_load(Packer *packer, const char *path);

#endif
