// tools/pack/assets/flat_asset.h: all that an importer made, in one piece without pointers. Only the program
// that wrapped one ever unwraps it, so this is no stored format.
#ifndef TOOLS_PACK_ASSETS_FLAT_ASSET_H
#define TOOLS_PACK_ASSETS_FLAT_ASSET_H

#include "tools/pack/assets/assets.h"

Buffer parcel_wrap(PackedAsset *asset);
void parcel_unwrap(Bytes parcel, PackedAsset *asset);
Inputs parcel_inputs(Bytes parcel);

#endif
