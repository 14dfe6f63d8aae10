// tools/pack/assets/catalogue.h: which files are a game's assets, of what kind, and under what names.
#ifndef TOOLS_PACK_ASSETS_CATALOGUE_H
#define TOOLS_PACK_ASSETS_CATALOGUE_H

#include "tools/pack/assets/assets.h"

// Lists what is in assets/ and what cart.ini names, by id.
void catalogue_gather(Assets *assets, Config *config);

// `name` is the path from assets/. `section` may be NULL.
void catalogue_add(Assets *assets, const char *path, const char *name, const AssetConfig *section);

// Once the editors' maps are converted: settles what becomes of the files that they refer to, tells
// apart files of one name, and adds the levels.
void catalogue_settle_names(Assets *assets);

// Puts the list in its last order, and reports names that clash.
void catalogue_close(Assets *assets, const char *game);

// NULL when there is none. The name is that of its file, with as much of the path as it takes.
const PackedAsset *catalogue_find(const Assets *assets, AssetKind kind, const char *name);
const PackedAsset *catalogue_find_id(const Assets *assets, uint32_t id);

#endif
