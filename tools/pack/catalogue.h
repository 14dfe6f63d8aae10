// tools/pack/catalogue.h: which files are a game's assets, of what kind, and under what names.
#ifndef TOOLS_PACK_CATALOGUE_H
#define TOOLS_PACK_CATALOGUE_H

#include "tools/pack/assets.h"

// Lists what is in assets/ and what cart.ini names, by id.
void catalogue_gather(Assets *assets, Config *config);
PackedAsset *catalogue_add(Assets *assets, const char *path, const char *name);

// Once the editors' maps are converted: gives their levels names, and settles what becomes of the
// files that they refer to.
void catalogue_settle_maps(Assets *assets);

// Puts the list in its last order, and reports names that clash.
void catalogue_close(Assets *assets, const char *game);

uint32_t catalogue_id(const char *constant);

// NULL when there is none. The name is that of its file, less the extension.
const PackedAsset *catalogue_find(const Assets *assets, AssetKind kind, const char *name);
const PackedAsset *catalogue_find_id(const Assets *assets, uint32_t id);

#endif
