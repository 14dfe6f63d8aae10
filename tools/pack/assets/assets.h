// tools/pack/assets/assets.h: the assets of a game, from their files to the bytes that a cart stores.
#ifndef TOOLS_PACK_ASSETS_ASSETS_H
#define TOOLS_PACK_ASSETS_ASSETS_H

#include "tools/pack/formats/config.h"
#include "tools/pack/data/tile_art.h"

typedef struct Format Format;

// One more map, from a file that holds several.
typedef struct {
    const char *name;
    Buffer bytes;
} Level;

typedef struct {
    const char *path;
    const char *name; // The path from assets/.
    const char *constant;
    const Format *format; // NULL for what no file stands for.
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
    StampList stamps;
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
} Assets;

// Finds and converts everything; check report_error_count afterwards. `cache` may be NULL.
void assets_build(Assets *assets, Config *config, const char *cache);

// The same for a single file.
void assets_build_one(Assets *assets, const char *path);

// The text of "assets.h".
Buffer assets_header(const Assets *assets);

#endif
