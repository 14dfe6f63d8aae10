// tools/pack/assets.h: the assets of a game, from their files to the bytes that a cart stores.
#ifndef TOOLS_PACK_ASSETS_H
#define TOOLS_PACK_ASSETS_H

#include "tools/pack/config.h"
#include "tools/pack/stamps.h"

typedef struct Format Format;

// One more map, from a file that holds several.
typedef struct {
    const char *name;
    Buffer bytes;
} Level;

typedef struct {
    const char *path;
    const char *constant;
    const Format *format; // NULL for what no file stands for.
    uint32_t id;
    AssetKind kind;
    AssetConfig config;
    bool is_spare; // A picture that a map uses, which the game itself may never draw.
    bool is_atlas; // Maps' tiles, which have no constant.
    bool is_imported;
    Inputs inputs; // The files that it was made from.
    Picture picture;
    Animations animations;
    StampList stamps;
    LIST(Level) levels;
    Buffer bytes;
} PackedAsset;

typedef struct {
    LIST(PackedAsset) list; // By id.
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
