#include "tools/pack/data/map_shapes.h"

#include <math.h>
#include <stdlib.h>

#include "kernel/cart/constants.h"

static Extent extent_around(Extent a, Extent b) {
    return (Extent){fminf(a.left, b.left), fminf(a.top, b.top), fmaxf(a.right, b.right),
                    fmaxf(a.bottom, b.bottom)};
}

static const Extent NOWHERE = {INFINITY, INFINITY, -INFINITY, -INFINITY};

// Above zero if they run clockwise on the screen.
static double area_of(const MapPoint *points, uint32_t count) {
    double twice = 0;
    for (uint32_t i = 0; i < count; i++) {
        MapPoint next = points[(i + 1) % count];
        twice += (double)points[i].x * next.y - (double)next.x * points[i].y;
    }
    return twice / 2;
}

// So that a rectangle that was turned by a right angle has straight sides.
static float on_subpixels(float at) {
    return roundf(fminf(fmaxf(at, -COORD_LIMIT), COORD_LIMIT) * 256) / 256;
}

MapShape map_close_shape(MapWriter *writer, size_t first, uint32_t flags) {
    uint32_t count = (uint32_t)(writer->points.count - first);
    MapShape shape = {NOWHERE, flags, {(uint32_t)first, count}, 0};
    MapPoint *points = count ? writer->points.items + first : NULL;
    for (uint32_t i = 0; i < count; i++) {
        MapPoint p = points[i] = (MapPoint){on_subpixels(points[i].x), on_subpixels(points[i].y)};
        shape.extent = extent_around(shape.extent, (Extent){p.x, p.y, p.x, p.y});
    }
    for (uint32_t i = 0, swaps = area_of(points, count) < 0 ? count / 2 : 0; i < swaps; i++) {
        MapPoint was = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = was;
    }
    return shape;
}

static bool fills_cell(const MapWriter *writer, MapShape shape, MapPoint mirror) {
    MapPoint cell = {(float)writer->is.tile.x, (float)writer->is.tile.y};
    Extent e = shape.extent;
    return e.left == 0 && e.top == 0 && e.right == cell.x && e.bottom == cell.y &&
           mirror.x == cell.x && mirror.y == cell.y &&
           area_of(writer->points.items + shape.points.first, shape.points.count) ==
               cell.x * cell.y;
}

static void list_tiles_up_to(MapWriter *writer, size_t count) {
    while (writer->shapes_by_tile.count < count) {
        (void)LIST_ADD(&writer->shapes_by_tile);
    }
}

void map_shape_tile(MapWriter *writer, size_t tile, Point picture, MapShape shape) {
    MapTile *made = &writer->tiles.items[tile];
    MapPoint mirror = {(float)(2 * made->offset.x + picture.x),
                       (float)(2 * made->offset.y + picture.y)};
    if (fills_cell(writer, shape, mirror)) {
        made->flags |= shape.flags;
        return;
    }
    list_tiles_up_to(writer, tile + 1);
    TileShapes *own = &writer->shapes_by_tile.items[tile];
    own->shapes.first = own->shapes.count++ ? own->shapes.first : (uint32_t)writer->shapes.count;
    own->mirror = mirror;
    *LIST_ADD(&writer->shapes) = shape;
    made->flags |= shape.flags << TILE_SHAPED_SHIFT;
}

// `slope=LEFT..RIGHT` gives the heights of a tile's floor at its two sides. A property of that name
// that is one number, or a word, is the game's own.
static bool read_slope(const MapWriter *writer, MapSpan properties, Where where,
                       uint64_t heights[2]) {
    Bytes all = buffer_bytes(&writer->text);
    for (uint32_t i = properties.first; i < properties.first + properties.count; i++) {
        MapProperty p = writer->properties.items[i];
        if (!word_is(bytes_slice(all, p.name.first, p.name.count), "slope")) {
            continue;
        }
        Bytes text = bytes_slice(all, p.text.first, p.text.count);
        const uint8_t *dots = memmem(text.data, text.size, "..", 2);
        uint32_t at = dots ? (uint32_t)(dots - text.data) : 0;
        if (dots && word_number(word_trim(bytes_slice(text, 0, at)), MAP_MAX_TILE_SIDE, heights) &&
            word_number(word_trim(bytes_slice(text, at + 2, text.size - at - 2)), MAP_MAX_TILE_SIDE,
                        heights + 1)) {
            return true;
        }
        bool starts_with_digit = text.size && text.data[0] >= '0' && text.data[0] <= '9';
        if (dots || (starts_with_digit &&
                     (memchr(text.data, '-', text.size) || memchr(text.data, ',', text.size)))) {
            report_warning(
                where,
                "a tile's `slope` is '%.*s', so it is no slope. Give two whole heights of up to %d pixels, as in `slope=0..8`.",
                WORD_ARGS(text), MAP_MAX_TILE_SIDE);
        }
    }
    return false;
}

void map_shapes_settle(MapWriter *writer, Where where) {
    MapPoint cell = {(float)writer->is.tile.x, (float)writer->is.tile.y};
    EACH(tile, &writer->tiles) {
        uint64_t heights[2];
        if (tile->flags >> TILE_SHAPED_SHIFT ||
            !read_slope(writer, tile->properties, where, heights)) {
            continue;
        }
        size_t first = writer->points.count;
        *LIST_ADD(&writer->points) = (MapPoint){0, cell.y - (float)heights[0]};
        *LIST_ADD(&writer->points) = (MapPoint){cell.x, cell.y - (float)heights[1]};
        *LIST_ADD(&writer->points) = cell;
        *LIST_ADD(&writer->points) = (MapPoint){0, cell.y};
        uint32_t flags = tile->flags & ~(uint32_t)CT_OPAQUE;
        tile->flags &= CT_OPAQUE;
        map_shape_tile(writer, (size_t)(tile - writer->tiles.items), writer->is.tile,
                       map_close_shape(writer, first, flags ? flags : CT_SOLID));
    }
}

static int order_of(const MapShape *a, const MapShape *b, float difference) {
    return difference != 0
               ? (difference > 0) - (difference < 0)
               : (a->points.first > b->points.first) - (a->points.first < b->points.first);
}

static int by_x(const void *left, const void *right) {
    const MapShape *a = left;
    const MapShape *b = right;
    return order_of(a, b, (a->extent.left + a->extent.right) - (b->extent.left + b->extent.right));
}

static int by_y(const void *left, const void *right) {
    const MapShape *a = left;
    const MapShape *b = right;
    return order_of(a, b, (a->extent.top + a->extent.bottom) - (b->extent.top + b->extent.bottom));
}

// Halves the shapes along their longer side, again and again, so that a search looks at few.
static void add_grouped(MapWriter *writer, MapShape *shapes, size_t count) {
    enum { FEW = 4 };
    if (count <= FEW) {
        for (size_t i = 0; i < count; i++) {
            *LIST_ADD(&writer->shapes) = shapes[i];
        }
        return;
    }
    MapShape group = {.extent = NOWHERE};
    for (size_t i = 0; i < count; i++) {
        group.extent = extent_around(group.extent, shapes[i].extent);
        group.flags |= shapes[i].flags;
    }
    Extent e = group.extent;
    qsort(shapes, count, sizeof *shapes, e.right - e.left > e.bottom - e.top ? by_x : by_y);
    size_t place = writer->shapes.count;
    *LIST_ADD(&writer->shapes) = group;
    add_grouped(writer, shapes, count / 2);
    add_grouped(writer, shapes + count / 2, count - count / 2);
    writer->shapes.items[place].held = (uint32_t)(writer->shapes.count - place - 1);
}

static int32_t pixels_out(float distance) {
    return (int32_t)fminf(fmaxf(ceilf(distance), 0), SHAPES_MAX_REACH - 1);
}

// Whichever way they are flipped.
static Box reach_of_tiles(const MapWriter *writer) {
    Extent all = NOWHERE;
    EACH(own, &writer->shapes_by_tile) {
        for (uint32_t i = 0; i < own->shapes.count; i++) {
            Extent e = writer->shapes.items[own->shapes.first + i].extent;
            MapPoint m = own->mirror;
            all = extent_around(extent_around(all, e),
                                (Extent){m.x - e.right, m.y - e.bottom, m.x - e.left, m.y - e.top});
        }
    }
    return (Box){pixels_out(-all.left), pixels_out(-all.top),
                 pixels_out(all.right - (float)writer->is.tile.x),
                 pixels_out(all.bottom - (float)writer->is.tile.y)};
}

void map_shapes_store(MapWriter *writer, Buffer *out) {
    ShapesHeader header = {.loose.first = (uint32_t)writer->shapes.count,
                           .reach = reach_of_tiles(writer)};
    add_grouped(writer, writer->loose_shapes.items, writer->loose_shapes.count);
    header.shape_count = (uint32_t)writer->shapes.count;
    header.loose.count = header.shape_count - header.loose.first;
    if (header.shape_count) {
        list_tiles_up_to(writer, writer->is.tile_count);
        buffer_add(out, &header, sizeof header);
        buffer_add(out, writer->shapes_by_tile.items, writer->shapes_by_tile.storage.size);
        buffer_add(out, writer->shapes.items, writer->shapes.storage.size);
    }
    heap_free(writer->shapes_by_tile.items);
    heap_free(writer->shapes.items);
    heap_free(writer->loose_shapes.items);
}
