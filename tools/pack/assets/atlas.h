// tools/pack/assets/atlas.h: gathers the tile pictures of all maps into sprites, one for each size,
// so that maps with one tile set share its pictures.
#ifndef TOOLS_PACK_ASSETS_ATLAS_H
#define TOOLS_PACK_ASSETS_ATLAS_H

#include "tools/pack/assets/assets.h"

typedef struct {
    uint32_t id;
    Point size;
    Buffer pixels;
} AtlasSprite;

typedef struct {
    uint32_t sprite_id;
    uint32_t frame;
} AtlasPlace;

// Zeroed, it is empty.
typedef struct {
    LIST(AtlasSprite) sprites;
    LIST(AtlasPlace) places;
    Table by_size;
    Table by_content;
    uint64_t size_bytes;
} Atlas;

// Takes over a map's tile pictures, and tells the palette of them. Its tiles then name sprites by
// id. Returns how many bytes the atlas grew by.
uint64_t atlas_take(Atlas *atlas, PackedAsset *map, Palette *palette);

// Adds the sprites to the list.
void atlas_finish(const Atlas *atlas, Assets *assets);

// Once the list is in its last order, turns a map's ids into positions.
void atlas_link(PackedAsset *map, const Assets *assets);

#endif
