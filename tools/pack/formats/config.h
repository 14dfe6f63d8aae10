// tools/pack/formats/config.h: cart.ini, as data: the cart's settings, the files that it names, and
// a section for each asset that has settings. Every key has a default, so an empty text gives a
// whole Config.
#ifndef TOOLS_PACK_FORMATS_CONFIG_H
#define TOOLS_PACK_FORMATS_CONFIG_H

#include "kernel/cart/cart.h"
#include "kernel/input/bindings.h"
#include "tools/pack/data/asset.h"

typedef struct {
    Report *report;
    const char *dir;
    const char *path; // Of cart.ini, which need not exist.
    const char *title;
    const char *id;
    const char *code; // Like the next two, a path from the folder, or NULL.
    const char *palette;
    const char *tiled_project;
    Strings uses; // Folders of shared code, as paths like those.
    bool is_lua;  // The folder has a main.lua.
    Settings settings;
    bool has_keys; // Of its own.
    Bindings bindings;
    LIST(AssetConfig) assets;
} Config;

// For what is wrong with the game as a whole.
static inline Where config_where(const Config *config) {
    return (Where){config->report, config->dir, 0};
}

// How the reader learns whether a file that a setting names is there.
typedef struct {
    bool (*exists)(void *user, const char *path);
    void *user;
} FileCheck;

// `name` is that of the folder `dir`, and gives the default title and id. Whatever is reported as
// wrong keeps its default.
void config_parse(Config *config, TextFile file, const char *dir, const char *name,
                  FileCheck files);

#endif
