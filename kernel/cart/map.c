#include "kernel/cart/map.h"

#include "kernel/cart/asset.h"
#include "kernel/cart/shapes.h"

Map map_of(Bytes bytes) {
    Map map;
    memcpy(&map.is, bytes.data, sizeof map.is);
    const uint8_t *at = bytes.data + sizeof map.is;
#define PLACE_TABLE(type, name) map.name##_table = at, at += map.is.name##_count * sizeof(type);
    MAP_TABLES(PLACE_TABLE)
    map.shapes = (Bytes){at, bytes.size - (uint32_t)(at - bytes.data)};
    return map;
}

MapTile map_tile_at_time(const Map *map, const MapTile *tile, uint32_t time_ms) {
    uint32_t low = tile->steps.first;
    uint32_t high = low + tile->steps.count - 1;
    time_ms %= map_step(map, high).end_ms;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (map_step(map, middle).end_ms > time_ms) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return map_tile(map, map_step(map, low).tile);
}

static bool fits(MapSpan span, uint32_t total) {
    return range_fits(span.first, span.count, total);
}

static bool lies_in(Point point, int32_t least, int32_t most) {
    return point.x >= least && point.x <= most && point.y >= least && point.y <= most;
}

static bool layer_is_valid(const MapHeader *is, MapLayer l) {
    return fits(l.name, is->text_count) && fits(l.properties, is->property_count) &&
           fits(l.tiles, is->tile_count) && lies_in((Point){l.columns, l.rows}, 0, MAP_MAX_SIDE) &&
           fits((MapSpan){l.first_cell, (uint32_t)(l.columns * l.rows)}, is->cell_count) &&
           lies_in(l.cell, 1, SPRITE_MAX_SIDE) &&
           lies_in(l.offset, -MAP_MAX_OFFSET, MAP_MAX_OFFSET) &&
           lies_in(l.parallax, -16 * PARALLAX_ONE, 16 * PARALLAX_ONE) &&
           lies_in((Point){l.reach.left, l.reach.top}, 0, 2 * SPRITE_MAX_SIDE) &&
           lies_in((Point){l.reach.right, l.reach.bottom}, 0, 2 * SPRITE_MAX_SIDE);
}

static bool tile_is_valid(const Cart *cart, const MapHeader *is, MapTile tile) {
    uint32_t sprite = (uint32_t)tile.sprite;
    bool has_picture = sprite < asset_count(cart) && asset_at(cart, sprite).kind == ASSET_SPRITE &&
                       tile.frame < (uint32_t)sprite_of(asset_at(cart, sprite).bytes).frames;
    return (has_picture || tile.sprite == TILE_BLANK) && tile.number >= 0 &&
           lies_in(tile.offset, -SPRITE_MAX_SIDE, SPRITE_MAX_SIDE) &&
           fits(tile.steps, is->step_count) && tile.steps.count <= MAP_MAX_STEPS &&
           fits(tile.properties, is->property_count);
}

static bool step_is_valid(const MapHeader *is, MapStep step) {
    return step.tile < is->tile_count && step.end_ms > 0;
}

static bool object_is_valid(const MapHeader *is, MapObject object) {
    return fits(object.name, is->text_count) && fits(object.type, is->text_count) &&
           fits(object.properties, is->property_count) && fits(object.points, is->point_count);
}

static bool property_is_valid(const MapHeader *is, MapProperty property) {
    return fits(property.name, is->text_count) && fits(property.text, is->text_count);
}

bool map_is_valid(const Cart *cart, Bytes bytes) {
    MapHeader is;
    if (bytes.size < sizeof is) {
        return false;
    }
    memcpy(&is, bytes.data, sizeof is);
    uint64_t size_bytes = sizeof is;
#define ADD_TABLE(type, name) size_bytes += (uint64_t)is.name##_count * sizeof(type);
    MAP_TABLES(ADD_TABLE)
    if (size_bytes > bytes.size || !lies_in((Point){is.columns, is.rows}, 1, MAP_MAX_SIDE) ||
        !lies_in(is.tile, 1, MAP_MAX_TILE_SIDE) || is.layer_count > MAP_MAX_LAYERS ||
        is.tile_count > CELL_TILE_MASK || !fits(is.properties, is.property_count) ||
        !lies_in(is.parallax_origin, -MAP_MAX_OFFSET, MAP_MAX_OFFSET) ||
        !lies_in((Point){is.bounds.left, is.bounds.top}, -MAP_MAX_BOUND, 0) ||
        !lies_in((Point){is.bounds.right, is.bounds.bottom}, 1, MAP_MAX_BOUND)) {
        return false;
    }
    Map map = map_of(bytes);
    bool valid = shapes_are_valid(&map);
#define CHECK_TABLE(name, ...)                                     \
    for (uint32_t i = 0; valid && i < is.name##_count; i++) {      \
        valid = name##_is_valid(__VA_ARGS__, map_##name(&map, i)); \
    }
    CHECK_TABLE(layer, &is)
    CHECK_TABLE(tile, cart, &is)
    CHECK_TABLE(step, &is)
    CHECK_TABLE(object, &is)
    CHECK_TABLE(property, &is)
    return valid;
}
