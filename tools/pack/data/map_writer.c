#include "tools/pack/data/map_writer.h"

#include <math.h>
#include <stdlib.h>

#include "kernel/base/hash.h"
#include "kernel/draw/list.h"
#include "tools/pack/data/map_shapes.h"

static const MapSpan EVERY_TILE = {0, UINT32_MAX};

MapSpan map_add_text(MapWriter *writer, Bytes text) {
    writer->text_bytes += text.size;
    if (writer->text_bytes > MAP_MAX_TEXT_BYTES) {
        return (MapSpan){0, 0};
    }
    uint32_t *known = table_slot(&writer->known_texts, hash_bytes(text.data, text.size, 0));
    if (!*known) {
        *known = (uint32_t)writer->text.size + 1;
        buffer_add(&writer->text, text.data, text.size);
    }
    return (MapSpan){*known - 1, text.size};
}

// What the map has too much of, or NULL.
static const char *excess_of(const MapWriter *writer) {
    return writer->tiles.count > MAP_MAX_ROWS        ? "kinds of tile"
           : writer->steps.count > MAP_MAX_ROWS      ? "steps of animation"
           : writer->objects.count > MAP_MAX_ROWS    ? "objects"
           : writer->points.count > MAP_MAX_ROWS     ? "points"
           : writer->properties.count > MAP_MAX_ROWS ? "properties"
                                                     : NULL;
}

bool map_is_full(const MapWriter *writer) {
    return excess_of(writer) || writer->text_bytes > MAP_MAX_TEXT_BYTES;
}

bool map_check(const MapWriter *writer, Where where) {
    const char *excess = excess_of(writer);
    return !map_is_full(writer) || report_error(where, "a map may have %d %s. Split it.",
                                                excess ? MAP_MAX_ROWS : MAP_MAX_TEXT_BYTES,
                                                excess ? excess : "bytes of text");
}

bool map_check_tile_size(Where where, Point size) {
    return (min_int(size.x, size.y) >= 1 && max_int(size.x, size.y) <= MAP_MAX_TILE_SIDE) ||
           report_error(where, "the grid is %dx%d pixels, and may be 1 to %d a side. Change it.",
                        size.x, size.y, MAP_MAX_TILE_SIDE);
}

bool map_check_layer(const MapWriter *writer, Where where, Point grid) {
    return (min_int(grid.x, grid.y) >= 1 && max_int(grid.x, grid.y) <= MAP_MAX_SIDE &&
            writer->layers.count < MAP_MAX_LAYERS &&
            writer->cells.size / sizeof(uint32_t) + (size_t)grid.x * grid.y <= MAP_MAX_CELLS) ||
           report_error(
               where,
               "there is no room for a layer of %dx%d: a map may have 1 to %d tiles a side, "
               "%d layers, and %d cells in all. Split it.",
               grid.x, grid.y, MAP_MAX_SIDE, MAP_MAX_LAYERS, MAP_MAX_CELLS);
}

static float number_in(Bytes text) {
    char *copy = heap_format("%.*s", WORD_ARGS(text));
    char *end = NULL;
    float number = strtof(copy, &end);
    bool is_number = !*end && __builtin_isfinite(number);
    heap_free(copy);
    return is_number ? number : (float)word_is(text, "true");
}

void map_add_property(MapWriter *writer, MapSpan *list, Bytes name, Bytes text) {
    list->first = list->count ? list->first : (uint32_t)writer->properties.count;
    ENSURE(list->first + list->count == writer->properties.count);
    MapSpan key = map_add_text(writer, name);
    if (!map_is_full(writer) &&
        table_add(&writer->known_properties, hash_bytes(&key, sizeof key, list->first))) {
        MapProperty property = {key, map_add_text(writer, text), number_in(text)};
        *LIST_ADD(&writer->properties) = property;
        list->count++;
    }
}

const char *const TILE_FLAG_NAMES[TILE_FLAG_COUNT] = {"solid",  "one_way", "opaque", "ladder",
                                                      "hazard", "water",   "flag_a", "flag_b"};

uint32_t tile_flag_named(Bytes name) {
    int found = word_find(word_trim(name), TILE_FLAG_NAMES, TILE_FLAG_COUNT);
    return found < 0 ? 0 : 1U << found;
}

uint32_t map_flags_of(const MapWriter *writer, MapSpan properties) {
    uint32_t flags = 0;
    for (uint32_t i = 0; i < properties.count; i++) {
        const MapProperty *property = &writer->properties.items[properties.first + i];
        Bytes name =
            bytes_slice(buffer_bytes(&writer->text), property->name.first, property->name.count);
        flags |= property->number != 0 ? tile_flag_named(name) : 0;
    }
    return flags;
}

int32_t parallax_of(double factor) {
    return (int32_t)lround(fmin(fmax(factor, -16), 16) * PARALLAX_ONE);
}

uint32_t pattern_of_opacity(double opacity) {
    static const uint8_t BAYER[16] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    uint32_t pattern = 0;
    for (int i = 0; i < 16; i++) {
        pattern = pattern << 1 | (opacity * 16 >= BAYER[i] + 0.5);
    }
    return pattern;
}

MapLayer *map_add_layer(MapWriter *writer, Bytes name, Point grid, Point cell) {
    MapLayer *layer = LIST_ADD(&writer->layers);
    *layer = (MapLayer){
        .name = map_add_text(writer, name),
        .tiles = EVERY_TILE,
        .first_cell = (uint32_t)(writer->cells.size / sizeof(uint32_t)),
        .columns = grid.x,
        .rows = grid.y,
        .cell = cell,
        .parallax = {PARALLAX_ONE, PARALLAX_ONE},
        .pattern = PATTERN_SOLID,
    };
    buffer_add(&writer->cells, NULL, (size_t)grid.x * grid.y * sizeof(uint32_t));
    return layer;
}

uint32_t *map_layer_cells(const MapWriter *writer, const MapLayer *layer) {
    return (uint32_t *)writer->cells.data + layer->first_cell;
}

MapLayer *map_add_picture(MapWriter *writer, Bytes name, Raster raster) {
    MapLayer *layer = map_add_layer(writer, name, (Point){1, 1}, raster.size);
    layer->flags = LAYER_IS_PICTURE;
    layer->tiles = (MapSpan){(uint32_t)writer->tiles.count, 1};
    LIST_ADD(&writer->tiles)->sprite = tile_art_add(writer->tile_art, raster);
    *map_layer_cells(writer, layer) = (uint32_t)writer->tiles.count;
    return layer;
}

static void include_tile(const MapWriter *writer, const Assets *all, MapLayer *layer,
                         const MapTile *tile, bool is_shown) {
    if (tile->sprite == TILE_BLANK) {
        return;
    }
    TilePicture *tile_picture =
        writer->tile_art ? &writer->tile_art->list.items[tile->sprite] : NULL;
    const Picture *picture =
        tile_picture ? &tile_picture->picture : &all->list.items[tile->sprite].picture;
    Box *reach = &layer->reach;
    *reach = (Box){max_int(reach->left, -tile->offset.x), max_int(reach->top, -tile->offset.y),
                   max_int(reach->right, tile->offset.x + picture->width - layer->cell.x),
                   max_int(reach->bottom, tile->offset.y + picture->height - layer->cell.y)};
    if (tile_picture) {
        tile_picture->is_shown |= is_shown;
    }
}

// Goes through the tiles that the layer holds or may hold. `seen` has a number for each tile.
static void survey(const MapWriter *writer, const Assets *all, MapLayer *layer, uint32_t *seen) {
    for (uint32_t i = 0; i < layer->tiles.count; i++) {
        include_tile(writer, all, layer, &writer->tiles.items[layer->tiles.first + i], false);
    }
    bool is_shown = !(layer->flags & (LAYER_HIDDEN | LAYER_IS_PICTURE));
    uint32_t mark = (uint32_t)(layer - writer->layers.items) + 1;
    const uint32_t *cells = map_layer_cells(writer, layer);
    for (size_t i = 0; i < (size_t)layer->columns * layer->rows; i++) {
        uint32_t index = (cells[i] & CELL_TILE_MASK) - 1;
        if (index >= writer->tiles.count || seen[index] == mark) {
            continue;
        }
        seen[index] = mark;
        const MapTile *tile = &writer->tiles.items[index];
        include_tile(writer, all, layer, tile, is_shown);
        for (uint32_t step = 0; step < tile->steps.count; step++) {
            uint32_t face = writer->steps.items[tile->steps.first + step].tile;
            include_tile(writer, all, layer, &writer->tiles.items[face], is_shown);
        }
    }
}

void map_finish(MapWriter *writer, const Assets *all, PackedAsset *asset) {
    uint32_t *seen = heap_take(writer->tiles.count, sizeof *seen);
    EACH(layer, &writer->layers) {
        if (layer->tiles.count == EVERY_TILE.count) {
            layer->tiles.count = (uint32_t)writer->tiles.count;
        }
        survey(writer, all, layer, seen);
    }
    heap_free(seen);
    map_shapes_settle(writer, asset_where(asset));
    MapHeader *is = &writer->is;
    if (box_is_empty(is->bounds)) {
        is->bounds = box_at(0, 0, is->columns * is->tile.x, is->rows * is->tile.y);
    }
    const Buffer *tables[] = {&writer->layers.storage, &writer->tiles.storage,
                              &writer->steps.storage,  &writer->objects.storage,
                              &writer->points.storage, &writer->properties.storage,
                              &writer->cells,          &writer->text};
    const Buffer **table = tables;
#define COUNT_ROWS(type, name) \
    writer->is.name##_count = (uint32_t)((*table++)->size / sizeof(type));
    MAP_TABLES(COUNT_ROWS)
    buffer_add(&asset->bytes, &writer->is, sizeof writer->is);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        buffer_add(&asset->bytes, tables[i]->data, tables[i]->size);
        heap_free(tables[i]->data);
    }
    map_shapes_store(writer, &asset->bytes);
    *writer = (MapWriter){0};
}
