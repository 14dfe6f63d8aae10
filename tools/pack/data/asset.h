// tools/pack/data/asset.h: a game's assets while they are being packed. Each starts as a file's
// name and its settings. A reader then fills in a picture in full colour, or bytes that are ready
// for the cart. Pictures become bytes last, once all the art has had its say in the palette.
#ifndef TOOLS_PACK_DATA_ASSET_H
#define TOOLS_PACK_DATA_ASSET_H

#include "kernel/cart/slice.h"
#include "tools/pack/base/path.h"
#include "tools/pack/data/animations.h"
#include "tools/pack/data/tile_art.h"

typedef struct {
    Point frame; // Zero: the whole picture.
    int margin;
    int spacing;
} Cutting;

// An [asset NAME] section.
typedef struct {
    const char *name;
    Where where;
    const char *file; // From the game's folder, or NULL.
    Cutting cut;
    Animations animations;
    const char *layers; // Like the next, names with commas between them, or NULL.
    const char *skipped_layers;
    uint32_t millibeats;    // A minute, of a recording.
    int font_size;          // In pixels to the em. Zero: the font's own.
    bool is_font;           // A picture that is a font's sheet,
    const char *characters; // with these in its frames, or else those from the space on,
    int gap;                // and this much after each glyph. Zero: a glyph is as wide as a frame.
    bool is_data;           // Packed as it is, whatever its format.
    bool is_used;
} AssetConfig;

// A file that an asset was made from.
typedef struct {
    const char *path; // Absolute.
    uint64_t hash;
} Input;

typedef LIST(Input) Inputs;

typedef struct FileType FileType;

// One more map, from a file that holds several.
typedef struct {
    const char *name;
    Buffer bytes;
} Level;

typedef struct {
    Report *report;
    const char *path;
    const char *name; // The path from assets/.
    const char *constant;
    const FileType *type; // NULL for what no file stands for.
    uint32_t id;
    AssetKind kind;
    AssetConfig config;
    const char *tiled_project; // Its path, or NULL.
    bool gives_way;            // It leaves its name to another file that wants it.
    bool is_renamed;           // Its constant has more than the file's name, which another has too.
    bool is_spare;   // A picture that the game itself may never draw, such as one that a map uses.
    bool is_atlas;   // Maps' tiles, which have no constant.
    bool is_refused; // Before it was read.
    bool is_imported;
    Inputs inputs; // The files that it was made from.
    Picture picture;
    Animations animations;
    LIST(SliceRow) slices; // Their names lie in the next, until they are stored.
    Buffer slice_names;
    TilePictures tile_art;
    LIST(Level) levels;
    Buffer bytes;
} PackedAsset;

// A constant that several files would have, so that none does.
typedef struct {
    const char *constant;
    const char *instead; // That of one of them.
} SharedName;

typedef struct {
    LIST(PackedAsset) list; // By id.
    LIST(SharedName) shared_names;
    Palette palette;
    bool has_cells;
    Buffer source_hashes; // For the section CART_SOURCES.
} Assets;

static inline Where asset_where(const PackedAsset *asset) {
    return (Where){asset->report, asset->path, 0};
}

// By id, which the functions below depend on.
void assets_sort(Assets *assets);

// Each gives NULL when there is none. A name is that of a file, with as much of its path as it
// takes.
const PackedAsset *assets_find(const Assets *assets, AssetKind kind, const char *name);
const PackedAsset *assets_find_constant(const Assets *assets, const char *constant);
const PackedAsset *assets_find_id(const Assets *assets, uint32_t id);

#endif
