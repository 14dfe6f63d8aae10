// tools/pack/data/names.h: the constants that stand for assets, such as SPR_HERO. One is made of
// the kind's prefix and a file's name, spelt so that C accepts it, and the asset's id is a hash of
// that.
#ifndef TOOLS_PACK_DATA_NAMES_H
#define TOOLS_PACK_DATA_NAMES_H

#include "tools/pack/data/asset.h"

// What a name adds to its kind's prefix, such as "_LEVEL_1".
const char *names_spell(const char *name);
const char *names_constant(AssetKind kind, const char *name);

// From the constant alone, so that adding a file changes no other id. It fits an int.
uint32_t names_id(const char *constant);

#endif
