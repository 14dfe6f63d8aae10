// tools/pack/assets/assets.h: takes a game's assets from their files to the bytes that a cart
// stores. The order matters: editors' maps come first, since they add tiles and claim pictures;
// then sprites, which text maps are made of; then the rest; and last the palette, by which every
// picture becomes indices.
#ifndef TOOLS_PACK_ASSETS_ASSETS_H
#define TOOLS_PACK_ASSETS_ASSETS_H

#include "tools/pack/files/packer.h"
#include "tools/pack/formats/config.h"

// Finds and converts everything; check the report afterwards. `cache` may be NULL.
void assets_build(Packer *packer, Assets *assets, Config *config, const char *cache);

// The same for a single file.
void assets_build_one(Packer *packer, Assets *assets, const char *path);

// The text of "assets.h".
Buffer assets_header(const Assets *assets);

#endif
