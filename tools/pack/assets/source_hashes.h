// tools/pack/assets/source_hashes.h: how a cart remembers the art that lies outside assets/, so
// that no screenshot or extracted sprite replaces it. It keeps each file's hash and not its path,
// so a game packs the same wherever it lies. Text is left out: no result is text of that kind, and
// its line endings would change the cart.
#ifndef TOOLS_PACK_ASSETS_SOURCE_HASHES_H
#define TOOLS_PACK_ASSETS_SOURCE_HASHES_H

#include "tools/pack/formats/config.h"

// The section CART_SOURCES, in rising order. Empty for most games.
Buffer source_hashes(const Config *config, const Assets *assets);

#endif
