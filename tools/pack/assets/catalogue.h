// tools/pack/assets/catalogue.h: which files are a game's assets, of what kind, and under what
// names. The list starts as the files in assets/, each matched with its section of cart.ini. It can
// be settled only after the editors' maps are read, since they claim some files as their parts, and
// add levels.
#ifndef TOOLS_PACK_ASSETS_CATALOGUE_H
#define TOOLS_PACK_ASSETS_CATALOGUE_H

#include "tools/pack/assets/assets.h"

// Lists what is in assets/ and what cart.ini names, by id.
void catalogue_gather(Packer *packer, Assets *assets, Config *config);

// `name` is the path from assets/. `section` may be NULL.
void catalogue_add(Assets *assets, Where file, const char *name, const AssetConfig *section);

// Once the editors' maps are converted: settles what becomes of the files that they refer to, tells
// apart files of one name, and adds the levels.
void catalogue_settle_names(Assets *assets);

// Puts the list in its last order, and reports names that clash.
void catalogue_close(Assets *assets, Where game);

#endif
