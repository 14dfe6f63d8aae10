// Host calls about maps.
#include "kernel/cart/shapes.h"
#include "kernel/host/drawing.h"

enum {
    TILE_COST = 4,
    LAYER_COST = 4,
    LOOK_COST = 3,
    OFFSET_COST = 8,
    OVERSIZE_FACTOR = 8,
    NOTHING = -1,
    LABEL_BYTES = 64
};

// As CtObject.
typedef struct {
    char type[LABEL_BYTES];
    char name[LABEL_BYTES];
    float x, y, w, h, degrees;
    uint32_t id;
    int32_t tile;
    uint32_t sprite;
    uint32_t frame;
    uint32_t flips;
    uint32_t point_count;
    int32_t index;
} ObjectFacts;

// Returns the asset's index, or -1 and a map with nothing in it.
static int find_map(Console *console, uint32_t id, const char *call, Map *map) {
    int index = host_find_asset(console, id, ASSET_MAP, call);
    *map = index < 0 ? (Map){0} : tiles_map(&console->kit.tiles, console->cart, (uint32_t)index);
    return index;
}

static uint64_t cells_across(int screen, int reach, int cell, int count, bool repeats) {
    int in_view = (screen + reach) / cell + 2;
    return (uint64_t)(repeats && count ? in_view : min_int(count, in_view));
}

static uint64_t work_of_layer(const DrawList *list, const MapLayer *layer) {
    Point reach = {layer->reach.left + layer->reach.right, layer->reach.top + layer->reach.bottom};
    bool repeats_x = layer->flags & LAYER_REPEATS_X;
    bool repeats_y = layer->flags & LAYER_REPEATS_Y;
    uint64_t looked_at =
        cells_across(list->screen.x, reach.x, layer->cell.x, layer->columns, repeats_x) *
        cells_across(list->screen.y, reach.y, layer->cell.y, layer->rows, repeats_y);
    uint64_t shown = cells_across(list->screen.x, 0, layer->cell.x, layer->columns, repeats_x) *
                     cells_across(list->screen.y, 0, layer->cell.y, layer->rows, repeats_y);
    uint64_t overdraw =
        reach.x || reach.y
            ? OVERSIZE_FACTOR * work_of(list, blit_rate(list), list->screen.x, list->screen.y)
            : 0;
    return looked_at * TILE_COST +
           shown * work_of(list, blit_rate(list), layer->cell.x, layer->cell.y) + overdraw;
}

static void add_layers(Console *console, const Map *map, int index, MapSpan layers, Point at,
                       bool shows_hidden) {
    vm_charge(&console->vm, (uint64_t)layers.count * LAYER_COST); // Also if the draw is dropped.
    uint64_t work = 0;
    for (uint32_t i = layers.first; i < layers.first + layers.count; i++) {
        MapLayer layer = map_layer(map, i);
        work += shows_hidden || !(layer.flags & LAYER_HIDDEN)
                    ? work_of_layer(&console->list, &layer)
                    : 1;
    }
    Draw *draw = add_work(console, DRAW_MAP, at, work);
    if (draw) {
        draw->flags = shows_hidden ? DRAW_HIDDEN_TOO : 0;
        draw->map.index = (uint32_t)index;
        draw->map.layers = layers;
        // A still map keeps the list the same from tick to tick, so that nothing is presented.
        uint64_t time_ms = (uint64_t)console->ticks * 1000 / console->cart->settings.tick_rate;
        draw->map.time_ms = map->is.step_count ? (uint32_t)time_ms : 0;
    }
}

HANDLER(map) {
    Map map;
    int index = find_map(console, a->map, "map", &map);
    if (index >= 0) {
        add_layers(console, &map, index, (MapSpan){0, map.is.layer_count}, to_point(a->x, a->y),
                   false);
    }
}

HANDLER(map_layer) {
    Map map;
    int index = find_map(console, a->map, "map_layer", &map);
    if ((uint32_t)a->layer < map.is.layer_count) {
        add_layers(console, &map, index, (MapSpan){(uint32_t)a->layer, 1}, to_point(a->x, a->y),
                   true);
    }
}

HANDLER(map_facts) {
    Map map;
    find_map(console, a->map, "map_facts", &map);
    const int32_t facts[] = {map.is.columns,
                             map.is.rows,
                             map.is.tile.x,
                             map.is.tile.y,
                             (int32_t)map.is.layer_count,
                             (int32_t)map.is.object_count};
    uint8_t *out = vm_bytes(&console->vm, a->info, sizeof facts);
    if (out) {
        memcpy(out, facts, sizeof facts);
    }
}

// Charges for comparing a name with `count` others. False when the call should go no further.
static bool take_name(Console *console, uint32_t address, uint32_t size, uint32_t count,
                      Bytes *name) {
    vm_charge(&console->vm, (uint64_t)count * (NAME_COST + size / VM_BYTES_PER_INSTRUCTION));
    return host_text(console, address, size, name);
}

HANDLER(map_find_layer) {
    Map map;
    Bytes name;
    find_map(console, a->map, "map_find_layer", &map);
    if (take_name(console, a->name, a->size, map.is.layer_count, &name)) {
        for (uint32_t i = 0; i < map.is.layer_count; i++) {
            if (bytes_equal(map_string(&map, map_layer(&map, i).name), name)) {
                return i;
            }
        }
    }
    return (uint32_t)NOTHING;
}

// The cell's place in the map's table, or -1.
static int64_t place_in(const MapLayer *layer, int column, int row) {
    bool inside =
        (uint32_t)column < (uint32_t)layer->columns && (uint32_t)row < (uint32_t)layer->rows;
    return inside ? (int64_t)layer->first_cell + row * layer->columns + column : NOTHING;
}

static bool tile_in(const Map *map, const MapLayer *layer, int column, int row, MapTile *tile) {
    int64_t place = place_in(layer, column, row);
    return place >= 0 && map_cell_tile(map, map_cell(map, (uint32_t)place), tile);
}

static bool has_offset(const MapLayer *layer) {
    return layer->offset.x || layer->offset.y;
}

// The layer's own column or row under the middle of the map's. A sum that wraps is outside.
static int own_cell(int cell, int side, int offset) {
    return (int)((uint32_t)cell + (uint32_t)floor_div(side / 2 - offset, side));
}

// Gives the front-most tile's number, and the flags of all.
static MapTile look_through(Console *console, const Map *map, Point cell, bool with_offsets) {
    vm_charge(&console->vm, (uint64_t)map->is.layer_count * LOOK_COST);
    MapTile found = {.number = NOTHING};
    for (uint32_t i = 0; i < map->is.layer_count; i++) {
        MapLayer layer = map_layer(map, i);
        if (!layer_is_on_grid(map, &layer) || (has_offset(&layer) && !with_offsets)) {
            continue;
        }
        Point own = cell;
        if (has_offset(&layer)) {
            vm_charge(&console->vm, OFFSET_COST);
            own = (Point){own_cell(cell.x, layer.cell.x, layer.offset.x),
                          own_cell(cell.y, layer.cell.y, layer.offset.y)};
        }
        MapTile tile;
        if (tile_in(map, &layer, own.x, own.y, &tile)) {
            found.number = tile.number;
            found.flags |= tile.flags;
        }
    }
    return found;
}

HANDLER(tile) {
    Map map;
    find_map(console, a->map, "tile", &map);
    return (uint32_t)look_through(console, &map, (Point){a->column, a->row}, true).number;
}

static uint32_t with_shaped(uint32_t flags) {
    return (flags | flags >> TILE_SHAPED_SHIFT) & TILE_FILLED_MASK;
}

HANDLER(tile_flags) {
    Map map;
    find_map(console, a->map, "tile_flags", &map);
    return with_shaped(look_through(console, &map, (Point){a->column, a->row}, true).flags);
}

static MapLayer layer_or_none(const Map *map, int layer) {
    return (uint32_t)layer < map->is.layer_count ? map_layer(map, (uint32_t)layer) : (MapLayer){0};
}

HANDLER(tile_on) {
    Map map;
    find_map(console, a->map, "tile_on", &map);
    MapLayer layer = layer_or_none(&map, a->layer);
    MapTile tile;
    return (uint32_t)(tile_in(&map, &layer, a->column, a->row, &tile) ? tile.number : NOTHING);
}

static uint32_t flags_on(Console *console, uint32_t id, const char *call, int number, Point cell) {
    Map map;
    find_map(console, id, call, &map);
    if (number == NOTHING) {
        return look_through(console, &map, cell, false).flags;
    }
    MapLayer layer = layer_or_none(&map, number);
    MapTile tile;
    return tile_in(&map, &layer, cell.x, cell.y, &tile) ? tile.flags : 0;
}

HANDLER(tile_flags_on) {
    return with_shaped(
        flags_on(console, a->map, "tile_flags_on", a->layer, (Point){a->column, a->row}));
}

HANDLER(tile_filled) {
    return flags_on(console, a->map, "tile_filled", a->layer, (Point){a->column, a->row}) &
           TILE_FILLED_MASK;
}

HANDLER(map_next_offset) {
    Map map;
    find_map(console, a->map, "map_next_offset", &map);
    uint8_t *out = vm_bytes(&console->vm, a->offset, sizeof(MapPoint));
    for (uint32_t i = (uint32_t)max_int(a->after, NOTHING) + 1; out && i < map.is.layer_count;
         i++) {
        vm_charge(&console->vm, LOOK_COST);
        MapLayer layer = map_layer(&map, i);
        if (has_offset(&layer) && layer_is_on_grid(&map, &layer)) {
            MapPoint offset = {(float)layer.offset.x, (float)layer.offset.y};
            memcpy(out, &offset, sizeof offset);
            return i;
        }
    }
    return (uint32_t)NOTHING;
}

// The place in the map's table of the first such tile among `tiles`, or -1.
static int find_tile(Console *console, const Map *map, MapSpan tiles, int number) {
    if ((uint32_t)number < tiles.count &&
        map_tile(map, tiles.first + (uint32_t)number).number == number) {
        return (int)tiles.first + number;
    }
    vm_charge(&console->vm, tiles.count);
    for (uint32_t i = 0; i < tiles.count; i++) {
        if (map_tile(map, tiles.first + i).number == number) {
            return (int)(tiles.first + i);
        }
    }
    return NOTHING;
}

HANDLER(tile_set) {
    Map map;
    int index = find_map(console, a->map, "tile_set", &map);
    MapLayer layer = layer_or_none(&map, a->layer);
    int64_t place = place_in(&layer, a->column, a->row);
    if (place < 0) {
        return;
    }
    int tile = a->tile < 0 ? NOTHING : find_tile(console, &map, layer.tiles, a->tile);
    if (tile < 0 && a->tile >= 0) {
        console_warn(
            console, WARN_TILE,
            "ct_tile_set was given tile %d, which that layer cannot hold, so it did "
            "nothing. Give a number that ct_tile_on returns, or -1 for none. A text map can hold each character of its legend.",
            a->tile);
        return;
    }
    tiles_set(&console->kit.tiles, (uint32_t)index, (uint32_t)place, (uint32_t)(tile + 1));
}

HANDLER(map_reset) {
    Map map;
    int index = find_map(console, a->map, "map_reset", &map);
    if (index >= 0) {
        // As if every cell had been changed.
        vm_charge(&console->vm, map.is.cell_count * sizeof(uint32_t) / VM_BYTES_PER_INSTRUCTION);
        tiles_reset(&console->kit.tiles, (uint32_t)index);
    }
}

// Cuts between characters.
static void copy_text(char *into, uint32_t capacity, Bytes text) {
    uint32_t size = min_u32(text.size, capacity - 1);
    while (size > 0 && size < text.size && (text.data[size] & 0xC0) == 0x80) {
        size--;
    }
    memcpy(into, text.data, size);
    into[size] = '\0';
}

HANDLER(map_object) {
    Map map;
    find_map(console, a->map, "map_object", &map);
    uint8_t *out = vm_bytes(&console->vm, a->object, sizeof(ObjectFacts));
    if (!out || (uint32_t)a->index >= map.is.object_count) {
        return false;
    }
    MapObject o = map_object(&map, (uint32_t)a->index);
    ObjectFacts facts = {
        "", "", o.x, o.y, o.w, o.h, o.degrees, o.id, NOTHING, 0, 0, 0, o.points.count, a->index};
    copy_text(facts.type, LABEL_BYTES, map_string(&map, o.type));
    copy_text(facts.name, LABEL_BYTES, map_string(&map, o.name));
    MapTile tile;
    if (map_cell_tile(&map, o.cell, &tile)) {
        facts.tile = tile.number;
        facts.sprite =
            tile.sprite == TILE_BLANK ? 0 : asset_at(console->cart, (uint32_t)tile.sprite).id;
        facts.frame = tile.frame;
        facts.flips = (tile.flips ^ o.cell >> CELL_FLIP_SHIFT) & (CT_FLIP_X | CT_FLIP_Y);
    }
    memcpy(out, &facts, sizeof facts);
    return true;
}

HANDLER(map_point) {
    Map map;
    find_map(console, a->map, "map_point", &map);
    uint8_t *out = vm_bytes(&console->vm, a->point, sizeof(MapPoint));
    MapSpan points = (uint32_t)a->object < map.is.object_count
                         ? map_object(&map, (uint32_t)a->object).points
                         : (MapSpan){0};
    if (!out || (uint32_t)a->index >= points.count) {
        return false;
    }
    MapPoint point = map_point(&map, points.first + (uint32_t)a->index);
    memcpy(out, &point, sizeof point);
    return true;
}

static MapSpan properties_of(Console *console, const Map *map, uint32_t owner, int index) {
    if (owner == CT_OF_TILE) {
        int tile = find_tile(console, map, (MapSpan){0, map->is.tile_count}, index);
        return (uint32_t)tile < map->is.tile_count ? map_tile(map, (uint32_t)tile).properties
                                                   : (MapSpan){0};
    }
    if (owner == CT_OF_OBJECT && (uint32_t)index < map->is.object_count) {
        return map_object(map, (uint32_t)index).properties;
    }
    return owner == CT_OF_MAP
               ? map->is.properties
               : layer_or_none(map, owner == CT_OF_LAYER ? index : NOTHING).properties;
}

HANDLER(map_find_property) {
    Map map;
    Bytes name;
    find_map(console, a->map, "map_find_property", &map);
    MapSpan list = properties_of(console, &map, a->owner, a->index);
    if (take_name(console, a->name, a->size, list.count, &name)) {
        for (uint32_t i = list.first; i < list.first + list.count; i++) {
            if (bytes_equal(map_string(&map, map_property(&map, i).name), name)) {
                return i;
            }
        }
    }
    return (uint32_t)NOTHING;
}

HANDLER(map_property) {
    Map map;
    find_map(console, a->map, "map_property", &map);
    uint8_t *number = vm_bytes(&console->vm, a->number, sizeof(float));
    uint8_t *text = vm_bytes(&console->vm, a->text, a->size);
    if (!number || !text || (uint32_t)a->property >= map.is.property_count) {
        return (uint32_t)NOTHING;
    }
    MapProperty property = map_property(&map, (uint32_t)a->property);
    put_f32(number, property.number);
    vm_charge(&console->vm, min_u32(property.text.count, a->size) / VM_BYTES_PER_INSTRUCTION);
    if (a->size) {
        copy_text((char *)text, a->size, map_string(&map, property.text));
    }
    return property.text.count;
}
