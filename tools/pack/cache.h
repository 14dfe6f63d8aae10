// tools/pack/cache.h: keeps what importers make, so that only changed files are converted again.
// Entries lie in $XDG_CACHE_HOME/cartty, and any trouble with them only costs time.
#ifndef TOOLS_PACK_CACHE_H
#define TOOLS_PACK_CACHE_H

#include "tools/pack/assets.h"

// The folder, which it makes and rids of old entries. NULL when there is none to be had.
const char *cache_open(void);

// Imports an asset whose format stands alone, or recalls it from `dir`, which may be NULL. Also
// fills in its `inputs`, and frees all that the importer used on the way.
bool cache_import(const char *dir, PackedAsset *asset);

#endif
