// tools/pack/formats/readers.h: the readers of Cartty's own text formats for assets. Each goes from
// a text in memory to data, and adds what is wrong to the text's report. None opens a file, prints
// or exits, so an editor can call them on what is being typed, in a browser too. docs/assets.md and
// docs/sound.md give the syntax.
#ifndef TOOLS_PACK_FORMATS_READERS_H
#define TOOLS_PACK_FORMATS_READERS_H

#include "tools/pack/base/text_file.h"
#include "tools/pack/data/asset.h"

// A .sprite, of pixels or of characters: fills in the asset's `picture` and `animations`. It names
// colours of the palette in `all`.
bool text_sprite_parse(TextFile *file, const Assets *all, PackedAsset *asset);

// A .map: fills in the asset's `bytes`. Its tiles are sprites in `all`, which must have been read.
bool text_map_parse(TextFile *file, const Assets *all, PackedAsset *asset);

// A .sfx and a .song: each adds a sound as a cart stores it.
bool effect_parse(TextFile *file, Buffer *out);
bool song_parse(TextFile *file, Buffer *out);

#endif
