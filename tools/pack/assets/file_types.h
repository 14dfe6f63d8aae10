// tools/pack/assets/file_types.h: the kinds of file that the packer reads, and their importers.
#ifndef TOOLS_PACK_ASSETS_FILE_TYPES_H
#define TOOLS_PACK_ASSETS_FILE_TYPES_H

#include "tools/pack/assets/assets.h"

// Fills in a sprite's `picture` and `animations`, or the `bytes` of another kind; for an editor's
// map also its `stamps` and `levels`. Reports what is wrong.
typedef bool Importer(PackedAsset *asset, const Assets *all);

// From a file's size or header, the least that its asset will take; it may leave that at zero.
// Reports a file that is past a limit, so that it is never read.
typedef bool Weigher(const PackedAsset *asset, uint64_t *least_bytes);

struct Format {
    const char *extensions;
    Importer *import;
    Weigher *weigh; // May be NULL.
    AssetKind kind;
    bool stands_alone; // It needs nothing of the other assets, so what it makes can be cached.
    bool gives_way;    // Such a file is often a preview, or a smaller copy, of another of its name.
    bool is_lossy;     // Its colours were never exact.
};

const Format *format_of(const char *path);
const Format *format_of_data(void);

// A part of a map, an editor's own file, a system's litter or a cart: no asset, unless cart.ini
// names it. The first `root` bytes lead to assets/.
bool format_is_left_out(const char *path, size_t root);

Weigher weigh_picture, weigh_gif, weigh_aseprite, weigh_sound;

Importer import_picture, import_gif, import_aseprite, import_text_sprite, import_tiled, import_ldtk,
    import_text_map, import_font, import_sound, import_module, import_effect, import_song;

#endif
