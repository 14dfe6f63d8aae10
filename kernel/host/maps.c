// Host calls about maps.
#include "kernel/host/drawing.h"

enum { TILE_COST = 4 };

HANDLER(tile) {
    int index = host_find_asset(console, a->map, ASSET_MAP, "tile");
    if (index < 0) {
        return UINT32_MAX;
    }
    Map map = map_of(asset_at(console->cart, (uint32_t)index).bytes);
    vm_charge(&console->vm, map.is.layer_count);
    for (uint32_t i = map.is.layer_count; i-- > 0;) {
        MapLayer layer = map_layer(&map, i);
        MapTile tile;
        if (layer_is_on_grid(&map, &layer) && (uint32_t)a->column < (uint32_t)layer.columns &&
            (uint32_t)a->row < (uint32_t)layer.rows &&
            map_cell_tile(&map,
                          map_cell(&map, layer.first_cell + a->row * layer.columns + a->column),
                          &tile)) {
            return (uint32_t)tile.number;
        }
    }
    return UINT32_MAX;
}

HANDLER(map) {
    int index = host_find_asset(console, a->map, ASSET_MAP, "map");
    if (index < 0) {
        return;
    }
    const DrawList *list = &console->list;
    Map map = map_of(asset_at(console->cart, (uint32_t)index).bytes);
    uint64_t tiles = (uint64_t)map.is.layer_count *
                     min_int(map.is.columns, list->screen.x / map.is.tile.x + 2) *
                     min_int(map.is.rows, list->screen.y / map.is.tile.y + 2);
    uint64_t each = TILE_COST + work_of(list, blit_rate(list), map.is.tile.x, map.is.tile.y);
    Draw *draw = add_work(console, DRAW_MAP, to_point(a->x, a->y), tiles * each);
    if (draw) {
        draw->map = (uint32_t)index;
    }
}
