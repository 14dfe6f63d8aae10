#include "kernel/world/tiles.h"

void tiles_init(TileEdits *tiles, const Cart *cart, Arena *arena) {
    *tiles = (TileEdits){cart, ARENA_ARRAY(arena, "tiles", TileCopy, asset_count(cart)), 0};
    for (uint32_t i = 0; tiles->copies && i < asset_count(cart); i++) {
        Asset asset = asset_at(cart, i);
        if (asset.kind == ASSET_MAP) {
            tiles->copies[i].cells =
                (uint8_t *)ARENA_ARRAY(arena, "tiles", uint32_t, map_of(asset.bytes).is.cell_count);
        }
    }
}

Map tiles_map(const TileEdits *tiles, const Cart *cart, uint32_t index) {
    Map map = map_of(asset_at(cart, index).bytes);
    if (tiles->copies && tiles->copies[index].is_copied) {
        map.cell_table = tiles->copies[index].cells;
    }
    return map;
}

void tiles_set(TileEdits *tiles, uint32_t index, uint32_t place, uint32_t cell) {
    Map map = tiles_map(tiles, tiles->cart, index);
    if (!tiles->copies || map_cell(&map, place) == cell) {
        return;
    }
    TileCopy *copy = &tiles->copies[index];
    if (!copy->is_copied) {
        memcpy(copy->cells, map.cell_table, map.is.cell_count * sizeof cell);
        copy->is_copied = true;
    }
    put_u32(copy->cells + place * sizeof cell, cell);
    tiles->revision++;
}

void tiles_reset(TileEdits *tiles, uint32_t index) {
    if (tiles->copies && tiles->copies[index].is_copied) {
        tiles->copies[index].is_copied = false;
        tiles->revision++;
    }
}

void tiles_write(const TileEdits *tiles, StreamOut *out) {
    for (uint32_t i = 0; tiles->copies && i < asset_count(tiles->cart); i++) {
        if (!tiles->copies[i].is_copied) {
            continue;
        }
        Asset asset = asset_at(tiles->cart, i);
        Map packed = map_of(asset.bytes);
        Map now = tiles_map(tiles, tiles->cart, i);
        for (uint32_t place = 0; place < now.is.cell_count; place++) {
            if (map_cell(&now, place) != map_cell(&packed, place)) {
                const uint32_t change[] = {asset.id, place, map_cell(&now, place)};
                stream_put(out, change, sizeof change);
            }
        }
    }
}

void tiles_read(TileEdits *tiles, StreamIn *in) {
    for (uint32_t i = 0; tiles->copies && i < asset_count(tiles->cart); i++) {
        tiles_reset(tiles, i);
    }
    while (stream_has_more(in) && stream_require(in, tiles->copies)) {
        int index = asset_find(tiles->cart, stream_get_u32(in));
        uint32_t place = stream_get_u32(in);
        uint32_t cell = stream_get_u32(in);
        Asset asset = index < 0 ? (Asset){0} : asset_at(tiles->cart, (uint32_t)index);
        if (stream_require(in,
                           asset.kind == ASSET_MAP && place < map_of(asset.bytes).is.cell_count)) {
            tiles_set(tiles, (uint32_t)index, place, cell);
        }
    }
}
