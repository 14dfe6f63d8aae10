// tools/pack/assets/flat_asset.h: all that an importer made, in one piece without pointers. The
// cache keeps that, and it lets everything else that the importer used be freed at once. Only the
// program that flattened an asset ever reads it back, so this is no stored format.
#ifndef TOOLS_PACK_ASSETS_FLAT_ASSET_H
#define TOOLS_PACK_ASSETS_FLAT_ASSET_H

#include "tools/pack/assets/assets.h"

Buffer asset_flatten(PackedAsset *asset);
void asset_unflatten(Bytes flat, PackedAsset *asset);
Inputs flat_asset_inputs(Bytes flat);

#endif
