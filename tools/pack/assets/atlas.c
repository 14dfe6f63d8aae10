#include "tools/pack/assets/atlas.h"

#include "tools/pack/assets/catalogue.h"
#include "tools/pack/data/names.h"

static const char *sheet_name(Point size) {
    return heap_format("TILES_%dX%d", size.x, size.y);
}

static AtlasSheet *sheet_for(Atlas *atlas, Point size) {
    uint32_t *known = table_slot(&atlas->by_size, (uint64_t)size.x << 32 | (uint32_t)size.y);
    if (!*known) {
        *LIST_ADD(&atlas->sheets) = (AtlasSheet){names_id(sheet_name(size)), size, {0}};
        *known = (uint32_t)atlas->sheets.count;
    }
    return &atlas->sheets.items[*known - 1];
}

static AtlasPlace place(Atlas *atlas, const Picture *picture) {
    uint32_t *known = table_slot(&atlas->by_content, stamp_key(picture));
    if (!*known) {
        AtlasSheet *sheet = sheet_for(atlas, (Point){picture->width, picture->height});
        size_t size_bytes = picture_pixel_count(picture) * sizeof(Pixel);
        *LIST_ADD(&atlas->places) =
            (AtlasPlace){sheet->id, (uint32_t)(sheet->pixels.size / size_bytes)};
        buffer_add(&sheet->pixels, picture->pixels, size_bytes);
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
            tile->sprite = (int32_t)to.sheet_id;
            tile->frame = to.frame;
        }
    }
}

uint64_t atlas_take(Atlas *atlas, PackedAsset *map, Palette *palette) {
    uint64_t before = atlas->size_bytes;
    AtlasPlace *places = heap_take(map->stamps.count, sizeof *places);
    EACH(stamp, &map->stamps) {
        places[stamp - map->stamps.items] = place(atlas, &stamp->picture);
        palette_want(palette, stamp->picture.pixels, picture_pixel_count(&stamp->picture),
                     stamp->is_shown ? CLAIM_FIRST : CLAIM_SPARE);
        heap_free(stamp->picture.pixels);
    }
    move_tiles(&map->bytes, places);
    EACH(level, &map->levels) {
        move_tiles(&level->bytes, places);
    }
    heap_free(places);
    heap_free(map->stamps.items);
    map->stamps = (StampList){0};
    return atlas->size_bytes - before;
}

void atlas_finish(const Atlas *atlas, Assets *assets) {
    EACH(sheet, &atlas->sheets) {
        size_t frames = sheet->pixels.size / sizeof(Pixel) / sheet->size.x / sheet->size.y;
        *LIST_ADD(&assets->list) = (PackedAsset){
            .path = "the maps' tiles",
            .constant = sheet_name(sheet->size),
            .id = sheet->id,
            .kind = ASSET_SPRITE,
            .is_atlas = true,
            .is_imported = true,
            .picture = {sheet->size.x, sheet->size.y, (int)frames, (Pixel *)sheet->pixels.data,
                        NULL},
        };
    }
}

void atlas_link(PackedAsset *map, const Assets *assets) {
    uint32_t count = 0;
    for (MapTile *tile = tiles_of(&map->bytes, &count); count > 0; count--, tile++) {
        if (tile->sprite != TILE_BLANK) {
            tile->sprite =
                (int32_t)(catalogue_find_id(assets, (uint32_t)tile->sprite) - assets->list.items);
        }
    }
}
