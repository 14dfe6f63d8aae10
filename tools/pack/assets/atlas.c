#include "tools/pack/assets/atlas.h"

#include "tools/pack/assets/catalogue.h"
#include "tools/pack/data/names.h"

static const char *sprite_name(Point size) {
    return heap_format("TILES_%dX%d", size.x, size.y);
}

static AtlasSprite *sprite_for(Atlas *atlas, Point size) {
    uint32_t *known = table_slot(&atlas->by_size, (uint64_t)size.x << 32 | (uint32_t)size.y);
    if (!*known) {
        *LIST_ADD(&atlas->sprites) = (AtlasSprite){names_id(sprite_name(size)), size, {0}};
        *known = (uint32_t)atlas->sprites.count;
    }
    return &atlas->sprites.items[*known - 1];
}

static AtlasPlace place(Atlas *atlas, const Picture *picture) {
    uint32_t *known = table_slot(&atlas->by_content, tile_picture_key(picture));
    if (!*known) {
        AtlasSprite *sprite = sprite_for(atlas, (Point){picture->width, picture->height});
        size_t size_bytes = picture_pixel_count(picture) * sizeof(Pixel);
        *LIST_ADD(&atlas->places) =
            (AtlasPlace){sprite->id, (uint32_t)(sprite->pixels.size / size_bytes)};
        buffer_add(&sprite->pixels, picture->pixels, size_bytes);
        atlas->size_bytes += size_bytes;
        *known = (uint32_t)atlas->places.count;
    }
    return atlas->places.items[*known - 1];
}

static MapTile *tiles_of(const Buffer *bytes, uint32_t *count) {
    Map map = map_of(buffer_bytes(bytes));
    *count = map.is.tile_count;
    return (MapTile *)map.tile_table;
}

static void move_tiles(const Buffer *map, const AtlasPlace *places) {
    uint32_t count = 0;
    for (MapTile *tile = tiles_of(map, &count); count > 0; count--, tile++) {
        if (tile->sprite != TILE_BLANK) {
            AtlasPlace to = places[tile->sprite];
            tile->sprite = (int32_t)to.sprite_id;
            tile->frame = to.frame;
        }
    }
}

uint64_t atlas_take(Atlas *atlas, PackedAsset *map, Palette *palette) {
    uint64_t before = atlas->size_bytes;
    AtlasPlace *places = heap_take(map->tile_art.count, sizeof *places);
    EACH(tile_picture, &map->tile_art) {
        places[tile_picture - map->tile_art.items] = place(atlas, &tile_picture->picture);
        palette_want(palette, tile_picture->picture.pixels,
                     picture_pixel_count(&tile_picture->picture),
                     tile_picture->is_shown ? CLAIM_FIRST : CLAIM_SPARE);
        heap_free(tile_picture->picture.pixels);
    }
    move_tiles(&map->bytes, places);
    EACH(level, &map->levels) {
        move_tiles(&level->bytes, places);
    }
    heap_free(places);
    heap_free(map->tile_art.items);
    map->tile_art = (TilePictures){0};
    return atlas->size_bytes - before;
}

void atlas_finish(const Atlas *atlas, Assets *assets) {
    EACH(sprite, &atlas->sprites) {
        size_t frames = sprite->pixels.size / sizeof(Pixel) / sprite->size.x / sprite->size.y;
        *LIST_ADD(&assets->list) = (PackedAsset){
            .path = "the maps' tiles",
            .constant = sprite_name(sprite->size),
            .id = sprite->id,
            .kind = ASSET_SPRITE,
            .is_atlas = true,
            .is_imported = true,
            .picture = {sprite->size.x, sprite->size.y, (int)frames, (Pixel *)sprite->pixels.data,
                        NULL},
        };
    }
}

void atlas_link(PackedAsset *map, const Assets *assets) {
    uint32_t count = 0;
    for (MapTile *tile = tiles_of(&map->bytes, &count); count > 0; count--, tile++) {
        if (tile->sprite != TILE_BLANK) {
            tile->sprite =
                (int32_t)(assets_find_id(assets, (uint32_t)tile->sprite) - assets->list.items);
        }
    }
}
