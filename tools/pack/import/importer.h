// tools/pack/import/importer.h: what turns a file into an asset. Each type of file has an importer,
// which opens it and hands it to a library or to one of our own readers. A type that can stand for
// much more than its size also has a weigher, which looks at the header alone, so that a game that
// is too large is refused before it takes the memory.
#ifndef TOOLS_PACK_IMPORT_IMPORTER_H
#define TOOLS_PACK_IMPORT_IMPORTER_H

#include "tools/pack/files/source.h"

// Fills in a sprite's `picture` and `animations`, or the `bytes` of another kind; for an editor's
// map also its `stamps` and `levels`. Reports what is wrong.
typedef bool Importer(Packer *packer, PackedAsset *asset, const Assets *all);

// From a file's size or header, the least that its asset will take; it may leave that at zero.
// Reports a file that is past a limit, so that it is never read.
typedef bool Weigher(const PackedAsset *asset, uint64_t *least_bytes);

Weigher weigh_picture, weigh_gif, weigh_aseprite, weigh_sound;

Importer import_picture, import_gif, import_aseprite, import_text_sprite, import_tiled, import_ldtk,
    import_text_map, import_font, import_sheet_font, import_sound, import_tracker, import_effect,
    import_song, import_absent_sound, import_absent_font;

#endif
