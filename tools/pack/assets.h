// tools/pack/assets.h: the assets of a game, from their files to the bytes that a cart stores.
#ifndef TOOLS_PACK_ASSETS_H
#define TOOLS_PACK_ASSETS_H

#include "tools/pack/animations.h"
#include "tools/pack/config.h"
#include "tools/pack/palette.h"

enum { PICTURE_MAX_PIXELS = 16 * MIB, MAP_MAX_CELLS = 16 * MIB };

// Frames lie one after another. Character art has two pixels a cell: its fg and its bg.
typedef struct {
    int width;
    int height;
    int frames;
    Pixel *pixels;
    ArtCell *cells; // Of character art, with the colours left out.
} Picture;

typedef struct PackedAsset PackedAsset;
typedef struct Assets Assets;

// Fills in a sprite's `picture`, or the `bytes` of another kind. Reports what is wrong.
typedef bool Importer(PackedAsset *asset, const Assets *all);

struct PackedAsset {
    const char *path;
    const char *constant;
    uint32_t id;
    AssetKind kind;
    Importer *import;
    AssetConfig config;
    bool is_imported;
    Picture picture;
    Animations animations;
    Buffer bytes;
};

struct Assets {
    LIST(PackedAsset) list; // By id.
    Palette palette;
    bool has_cells;
};

// Finds and converts everything; check report_error_count afterwards.
void assets_build(Assets *assets, Config *config);

// The same for a single file.
void assets_build_one(Assets *assets, const char *path);

// The text of "assets.h".
Buffer assets_header(const Assets *assets);

// By the name of its file, less the extension. NULL when there is none.
const PackedAsset *assets_find(const Assets *assets, AssetKind kind, const char *name);

// Takes a sheet of one frame, and cuts it as the asset's settings say.
bool picture_cut(PackedAsset *asset, Picture sheet);

Importer import_png, import_text_sprite, import_text_map, import_sound, import_module,
    import_effect, import_song;

#endif
