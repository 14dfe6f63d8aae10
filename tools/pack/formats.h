// tools/pack/formats.h: the kinds of file that the packer reads, and their importers.
#ifndef TOOLS_PACK_FORMATS_H
#define TOOLS_PACK_FORMATS_H

#include "tools/pack/assets.h"

// Fills in a sprite's `picture` and `animations`, or the `bytes` of another kind; for an editor's
// map also its `stamps` and `levels`. Reports what is wrong.
typedef bool Importer(PackedAsset *asset, const Assets *all);

struct Format {
    const char *extensions;
    Importer *import;
    AssetKind kind;
    bool stands_alone; // It needs nothing of the other assets, so what it makes can be cached.
};

const Format *format_of(const char *path);

// A part of a map, or what an editor keeps for itself. The first `root` bytes lead to assets/.
bool format_is_editors_own(const char *path, size_t root);

Importer import_png, import_aseprite, import_text_sprite, import_tiled, import_ldtk,
    import_text_map, import_font, import_sound, import_module, import_effect, import_song;

#endif
