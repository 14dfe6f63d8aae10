#include "kernel/cart/shapes.h"

#include "kernel/cart/constants.h"

static ShapesHeader header_of(const Map *map) {
    ShapesHeader header;
    memcpy(&header, map->shapes.data, sizeof header);
    return header;
}

static TileShapes tile_shapes_at(const Map *map, uint32_t index) {
    TileShapes row;
    memcpy(&row, map->shapes.data + sizeof(ShapesHeader) + index * sizeof row, sizeof row);
    return row;
}

static MapShape shape_at(const Map *map, uint32_t index) {
    MapShape row;
    size_t first = sizeof(ShapesHeader) + map->is.tile_count * sizeof(TileShapes);
    memcpy(&row, map->shapes.data + first + index * sizeof row, sizeof row);
    return row;
}

bool shapes_are_valid(const Map *map) {
    if (map->shapes.size < sizeof(ShapesHeader)) {
        return map->shapes.size == 0;
    }
    ShapesHeader is = header_of(map);
    bool valid = map->shapes.size == sizeof is + (uint64_t)map->is.tile_count * sizeof(TileShapes) +
                                         (uint64_t)is.shape_count * sizeof(MapShape) &&
                 range_fits(is.loose.first, is.loose.count, is.shape_count) &&
                 (uint32_t)(is.reach.left | is.reach.top | is.reach.right | is.reach.bottom) <
                     SHAPES_MAX_REACH;
    for (uint32_t i = 0; valid && i < map->is.tile_count; i++) {
        MapSpan shapes = tile_shapes_at(map, i).shapes;
        valid = range_fits(shapes.first, shapes.count, is.shape_count);
    }
    for (uint32_t i = 0; valid && i < is.shape_count; i++) {
        MapShape shape = shape_at(map, i);
        valid = range_fits(shape.points.first, shape.points.count, map->is.point_count) &&
                shape.held < is.shape_count - i;
    }
    return valid;
}

static MapPoint place(const PlacedShape *placed, MapPoint point) {
    return (MapPoint){placed->origin.x + placed->sign.x * point.x,
                      placed->origin.y + placed->sign.y * point.y};
}

MapPoint placed_point(const PlacedShape *placed, uint32_t index) {
    MapSpan points = placed->shape.points;
    index = placed->sign.x == placed->sign.y ? index : points.count - index;
    return place(placed, map_point(placed->map, points.first + index % points.count));
}

static bool spans_meet(float a, float b, float low, float high) {
    return (a <= high || b <= high) && (a >= low || b >= low);
}

static void search_rows(ShapeSearch *search, PlacedShape placed, MapSpan rows) {
    const Extent area = search->area;
    for (uint32_t i = 0; i < rows.count && search->steps_left-- > 0; i++) {
        MapShape shape = placed.shape = shape_at(placed.map, rows.first + i);
        MapPoint a = place(&placed, (MapPoint){shape.extent.left, shape.extent.top});
        MapPoint b = place(&placed, (MapPoint){shape.extent.right, shape.extent.bottom});
        if (!(shape.flags & search->flags) || !spans_meet(a.x, b.x, area.left, area.right) ||
            !spans_meet(a.y, b.y, area.top, area.bottom)) {
            i += shape.held;
        } else if (shape.points.count) {
            search->steps_left -= shape.points.count;
            search->visit(search->user, &placed);
        }
    }
}

static void search_cell(const Map *map, ShapeSearch *search, uint32_t cell, MapPoint corner) {
    MapTile tile;
    if (!map_cell_tile(map, cell, &tile) || !(tile.flags >> TILE_SHAPED_SHIFT & search->flags)) {
        return;
    }
    TileShapes own = tile_shapes_at(map, (cell & CELL_TILE_MASK) - 1);
    uint32_t flips = tile.flips ^ cell >> CELL_FLIP_SHIFT;
    PlacedShape placed = {.map = map, .origin = corner, .sign = {1, 1}};
    if (flips & CT_FLIP_X) {
        placed.origin.x += own.mirror.x;
        placed.sign.x = -1;
    }
    if (flips & CT_FLIP_Y) {
        placed.origin.y += own.mirror.y;
        placed.sign.y = -1;
    }
    search_rows(search, placed, own.shapes);
}

static void search_layer(const Map *map, ShapeSearch *search, const MapLayer *layer, Box pixels) {
    Point size = layer->cell;
    Point offset = layer->offset;
    Box cells = box_overlap((Box){floor_div(pixels.left - offset.x, size.x),
                                  floor_div(pixels.top - offset.y, size.y),
                                  floor_div(pixels.right - offset.x, size.x) + 1,
                                  floor_div(pixels.bottom - offset.y, size.y) + 1},
                            box_at(0, 0, layer->columns, layer->rows));
    for (int y = cells.top; y < cells.bottom && cells.left < cells.right; y++) {
        for (int x = cells.left; x < cells.right; x++) {
            if (search->steps_left-- <= 0) {
                return;
            }
            search_cell(map, search,
                        map_cell(map, layer->first_cell + (uint32_t)(y * layer->columns + x)),
                        (MapPoint){(float)(x * size.x + offset.x), (float)(y * size.y + offset.y)});
        }
    }
}

void shapes_search(const Map *map, ShapeSearch *search) {
    if (!map->shapes.size) {
        return;
    }
    ShapesHeader is = header_of(map);
    Extent area = search->area;
    Box pixels = {to_pixel(area.left) - is.reach.right, to_pixel(area.top) - is.reach.bottom,
                  to_pixel(area.right) + is.reach.left, to_pixel(area.bottom) + is.reach.top};
    for (uint32_t i = 0; i < map->is.layer_count && search->steps_left-- > 0; i++) {
        MapLayer layer = map_layer(map, i);
        if (layer_is_on_grid(map, &layer)) {
            search_layer(map, search, &layer, pixels);
        }
    }
    search_rows(search, (PlacedShape){.map = map, .sign = {1, 1}}, is.loose);
}
