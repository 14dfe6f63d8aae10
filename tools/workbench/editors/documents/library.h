// tools/workbench/editors/documents/library.h: the game as the packer would see it, unsaved work
// included: its settings, its palette, and the names of its assets. A sprite is read only when an
// editor asks for it. All that is returned lasts until the project is swept.
#ifndef TOOLS_WORKBENCH_EDITORS_DOCUMENTS_LIBRARY_H
#define TOOLS_WORKBENCH_EDITORS_DOCUMENTS_LIBRARY_H

#include "tools/pack/formats/config.h"
#include "tools/pack/formats/setting_writer.h"
#include "tools/workbench/editors/documents/project.h"

struct Library {
    Heap *heap;
    uint32_t setup, art;
    Packer packer;
    Config config;
    Assets assets;
};

Library *library_of(Project *project);
void library_close(Project *project);

const PackedAsset *library_asset(Project *project, const Document *document); // Or NULL.

// The asset with its picture, whose pixels are Argb. NULL unless it is a sprite that can be read.
const PackedAsset *library_sprite(Project *project, const PackedAsset *asset);
const PackedAsset *library_sprite_named(Project *project, Bytes name);

// What a map's legend or a section of cart.ini would call it.
const char *library_name(const PackedAsset *asset);

// Its section of cart.ini, whether that is there or not.
Heading library_heading(Project *project, const Document *document);

Argb argb_of(const Palette *palette, Pixel pixel);

// A change to cart.ini. With no value, the key is removed.
bool library_set(Project *project, Heading heading, const char *key, const char *value, Error *err);

#endif
