#include "tools/pack/map_writer.h"

#include <stdlib.h>

#include "kernel/draw/list.h"

static const MapSpan EVERY_TILE = {0, UINT32_MAX};

MapSpan map_add_text(MapWriter *writer, Bytes text) {
    MapSpan span = {(uint32_t)writer->text.size, text.size};
    buffer_add(&writer->text, text.data, text.size);
    return span;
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
    if (list->count++ == 0) {
        list->first = (uint32_t)writer->properties.count;
    }
    ENSURE(list->first + list->count == writer->properties.count + 1);
    MapProperty *property = LIST_ADD(&writer->properties);
    property->name = map_add_text(writer, name);
    property->text = map_add_text(writer, text);
    property->number = number_in(text);
}

uint32_t tile_flag_named(Bytes name) {
    static const char *const NAMES[] = {"solid",  "one_way", "opaque", "ladder",
                                        "hazard", "water",   "flag_a", "flag_b"};
    int found = word_find(name, NAMES, COUNT_OF(NAMES));
    return found < 0 ? 0 : 1U << found;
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

static void measure_reach(const MapWriter *writer, const Assets *all, MapLayer *layer) {
    Box *reach = &layer->reach;
    for (uint32_t i = 0; i < layer->tiles.count; i++) {
        const MapTile *tile = &writer->tiles.items[layer->tiles.first + i];
        if (tile->sprite != TILE_BLANK) {
            const Picture *picture = &all->list.items[tile->sprite].picture;
            *reach =
                (Box){max_int(reach->left, -tile->offset.x), max_int(reach->top, -tile->offset.y),
                      max_int(reach->right, tile->offset.x + picture->width - layer->cell.x),
                      max_int(reach->bottom, tile->offset.y + picture->height - layer->cell.y)};
        }
    }
}

void map_finish(MapWriter *writer, const Assets *all, PackedAsset *asset) {
    EACH(layer, &writer->layers) {
        if (layer->tiles.count == EVERY_TILE.count) {
            layer->tiles.count = (uint32_t)writer->tiles.count;
        }
        measure_reach(writer, all, layer);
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
    }
}
