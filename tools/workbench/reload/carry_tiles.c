#include "tools/workbench/reload/carry_tiles.h"

#include "tools/text/words.h"

typedef struct {
    Map packed; // The old map,
    Map played; // as the game has changed it,
    Map fresh;  // and the new one.
    TileEdits *edits;
    uint32_t index; // Of the new one.
} Maps;

// One layer in both builds.
typedef struct {
    MapLayer old;
    MapLayer fresh;
    Point shift; // Rows or columns that were added at the top or the left.
} Layers;

static uint32_t place_of(const MapLayer *layer, Point at) {
    return layer->first_cell + (uint32_t)(at.y * layer->columns + at.x);
}

// What a cell means, whichever row of its map's table the tile has.
static uint64_t meaning_at(const Map *map, const MapLayer *layer, Point at) {
    uint32_t cell = map_cell(map, place_of(layer, at));
    MapTile tile;
    return map_cell_tile(map, cell, &tile)
               ? (uint64_t)(1 + (cell >> CELL_FLIP_SHIFT)) << 32 | (uint32_t)tile.number
               : 0;
}

// False if the cell is gone, or the author has changed it.
static bool find_cell(const Maps *maps, const Layers *layers, Point at, Point *found) {
    *found = (Point){at.x + layers->shift.x, at.y + layers->shift.y};
    return (uint32_t)found->x < (uint32_t)layers->fresh.columns &&
           (uint32_t)found->y < (uint32_t)layers->fresh.rows &&
           meaning_at(&maps->packed, &layers->old, at) ==
               meaning_at(&maps->fresh, &layers->fresh, *found);
}

static uint32_t count_alike(const Maps *maps, const Layers *layers) {
    uint32_t count = 0;
    for (int y = 0; y < layers->old.rows; y++) {
        for (int x = 0; x < layers->old.columns; x++) {
            count += find_cell(maps, layers, (Point){x, y}, &(Point){0, 0});
        }
    }
    return count;
}

static bool has_name(const Map *map, uint32_t layer, Bytes name) {
    return bytes_equal(map_string(map, map_layer(map, layer).name), name);
}

// The second of a name is the second of that name. One that was renamed is known by its place.
static Layers match_layer(const Maps *maps, uint32_t index) {
    Layers layers = {.old = map_layer(&maps->packed, index)};
    Bytes name = map_string(&maps->packed, layers.old.name);
    uint32_t earlier = 0;
    for (uint32_t i = 0; i < index; i++) {
        earlier += has_name(&maps->packed, i, name);
    }
    uint32_t found = 0;
    while (found < maps->fresh.is.layer_count &&
           !(has_name(&maps->fresh, found, name) && earlier-- == 0)) {
        found++;
    }
    found =
        found == maps->fresh.is.layer_count && found == maps->packed.is.layer_count ? index : found;
    layers.fresh =
        found < maps->fresh.is.layer_count ? map_layer(&maps->fresh, found) : (MapLayer){0};
    return layers;
}

// A map grows or shrinks at either end of each side. The likeliest leaves the most cells alike.
static Point find_shift(const Maps *maps) {
    Point growth = {maps->fresh.is.columns - maps->packed.is.columns,
                    maps->fresh.is.rows - maps->packed.is.rows};
    Point best = {0, 0};
    uint64_t most = 0;
    for (int ends = 0; ends < 4 && (growth.x || growth.y); ends++) {
        Point shift = {ends & 1 ? growth.x : 0, ends & 2 ? growth.y : 0};
        uint64_t alike = 0;
        for (uint32_t i = 0; i < maps->packed.is.layer_count; i++) {
            Layers layers = match_layer(maps, i);
            layers.shift = shift;
            alike += count_alike(maps, &layers);
        }
        best = alike > most ? shift : best;
        most = alike > most ? alike : most;
    }
    return best;
}

// The cell that ct_tile_set would make in the new layer. False if that has no such tile.
static bool translate(const Maps *maps, const Layers *layers, uint32_t *cell) {
    MapTile tile;
    if (!map_cell_tile(&maps->played, *cell, &tile)) {
        *cell = 0;
        return true;
    }
    MapSpan span = layers->fresh.tiles;
    uint32_t i = (*cell & CELL_TILE_MASK) - 1 - layers->old.tiles.first;
    if (i >= span.count || map_tile(&maps->fresh, span.first + i).number != tile.number) {
        for (i = 0;
             i < span.count && map_tile(&maps->fresh, span.first + i).number != tile.number;) {
            i++;
        }
    }
    *cell = span.first + i + 1;
    return i < span.count;
}

// Returns how many changes could not be carried.
static uint32_t carry_layer(const Maps *maps, const Layers *layers) {
    uint32_t lost = 0;
    for (int y = 0; y < layers->old.rows; y++) {
        for (int x = 0; x < layers->old.columns; x++) {
            Point at = {x, y};
            uint32_t cell = map_cell(&maps->played, place_of(&layers->old, at));
            if (cell == map_cell(&maps->packed, place_of(&layers->old, at))) {
                continue;
            }
            if (maps->edits->copies && find_cell(maps, layers, at, &at) &&
                translate(maps, layers, &cell)) {
                tiles_set(maps->edits, maps->index, place_of(&layers->fresh, at), cell);
            } else {
                lost++;
            }
        }
    }
    return lost;
}

void carry_tiles(Console *to, uint32_t to_index, const Console *from, uint32_t from_index,
                 Losses *losses) {
    Asset asset = asset_at(from->cart, from_index);
    Maps maps = {map_of(asset.bytes), tiles_map(&from->kit.tiles, from->cart, from_index),
                 map_of(asset_at(to->cart, to_index).bytes), &to->kit.tiles, to_index};
    tiles_reset(maps.edits, to_index);
    if (maps.played.cell_table == maps.packed.cell_table) {
        return;
    }
    Point shift = find_shift(&maps);
    uint32_t lost = 0;
    for (uint32_t i = 0; i < maps.packed.is.layer_count; i++) {
        Layers layers = match_layer(&maps, i);
        layers.shift = shift;
        lost += carry_layer(&maps, &layers);
    }
    if (lost) {
        losses_add(losses, "%u changed tile%s of %.*s", lost, lost > 1 ? "s" : "",
                   WORD_ARGS(asset.name));
    }
}
