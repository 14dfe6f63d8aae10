// tools/pack/formats/config.h: cart.ini.
#ifndef TOOLS_PACK_FORMATS_CONFIG_H
#define TOOLS_PACK_FORMATS_CONFIG_H

#include "kernel/cart/cart.h"
#include "kernel/draw/geometry.h"
#include "tools/pack/data/animations.h"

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
    uint32_t millibeats; // A minute, of a recording.
    int font_size;       // In pixels to the em. Zero: the font's own.
    bool is_data;        // Packed as it is, whatever its format.
    bool is_used;
} AssetConfig;

typedef struct {
    const char *dir;
    const char *path; // Of cart.ini, which need not exist.
    const char *title;
    const char *id;
    const char *code; // Like the next two, a path from the folder, or NULL.
    const char *palette;
    const char *tiled_project;
    Strings uses; // Folders of shared code, as paths like those.
    Settings settings;
    LIST(AssetConfig) assets;
} Config;

// Whatever is reported as wrong keeps its default.
void config_read(Config *config, const char *dir);

// The folder's own name, also when `dir` is ".".
const char *config_folder_name(const char *dir);

#endif
