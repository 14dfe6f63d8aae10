// tools/pack/assets/asset_cache.h: converts an asset only when a file that went into it has
// changed. An entry of the cache holds the asset in its flat form, with the hash of each such file.
#ifndef TOOLS_PACK_ASSETS_ASSET_CACHE_H
#define TOOLS_PACK_ASSETS_ASSET_CACHE_H

#include "tools/pack/files/packer.h"

// Imports an asset whose type stands alone, or recalls it from `dir`, which may be NULL. Also
// fills in its `inputs`, and frees all that the importer used on the way.
bool cache_import(Packer *packer, const char *dir, PackedAsset *asset);

#endif
