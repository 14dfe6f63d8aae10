// Tiled's maps, as its "TMX Map FileType" and "JSON Map FileType" describe them.
#include "tools/pack/import/maps/tiled.h"

#include <math.h>

#include "tools/pack/import/importer.h"

static bool is_a(const TiledLayer *layer, const char *type) {
    return !strcmp(json_text(layer->node, "type", ""), type);
}

static TiledLayer layer_in(const TiledLayer *group, const cJSON *node) {
    TiledLayer layer = {.node = node};
    bool is_image = is_a(&layer, "imagelayer"); // Which older versions placed by x and y.
    Argb tint = tiled_colour(node, "tintcolor", 0xFF000000 | NO_TINT);
    layer.x = group->x + json_number(node, "offsetx", is_image ? json_number(node, "x", 0) : 0);
    layer.y = group->y + json_number(node, "offsety", is_image ? json_number(node, "y", 0) : 0);
    layer.parallax_x = group->parallax_x * json_number(node, "parallaxx", 1);
    layer.parallax_y = group->parallax_y * json_number(node, "parallaxy", 1);
    layer.opacity = group->opacity * json_number(node, "opacity", 1) * (tint >> 24) / 255;
    layer.style.tint = tiled_tint(group->style.tint, tint);
    layer.is_visible = group->is_visible && json_number(node, "visible", 1) != 0;
    return layer;
}

// The nesting is bounded by that of the file.
static void gather_layers(Tiled *map, TiledLayer group) {
    JSON_EACH(node, group.node, "layers") {
        TiledLayer layer = layer_in(&group, node);
        if (strcmp(json_text(node, "mode", "normal"), "normal") != 0 && !map->has_warned_of_mode) {
            report_warning(
                tiled_where(map, map->path, node),
                "layers cannot blend, so the mode of '%s' is left out, as are any others.",
                json_text(node, "name", ""));
            map->has_warned_of_mode = true;
        }
        if (is_a(&layer, "group")) {
            gather_layers(map, layer);
        } else if (is_a(&layer, "tilelayer") || is_a(&layer, "imagelayer") ||
                   json_get(node, "objects")) {
            *LIST_ADD(&map->layers) = layer;
        }
    }
}

static Box used_cells(const Tiled *map) {
    Box used = {0};
    EACH(chunk, &map->chunks) {
        const uint32_t *gid = chunk->gids;
        for (int y = chunk->cells.top; y < chunk->cells.bottom; y++) {
            for (int x = chunk->cells.left; x < chunk->cells.right; x++) {
                used = *gid++ & GID_MASK ? box_around(used, box_at(x, y, 1, 1)) : used;
            }
        }
    }
    return used;
}

// Tiled exports an infinite map in whole blocks, and makes room for the offsets of layers.
static Box export_bounds(const Tiled *map, Box cells, int block) {
    Point tile = map->writer.is.tile;
    Box margins = {0};
    EACH(layer, &map->layers) {
        if (is_a(layer, "tilelayer")) {
            margins = (Box){min_int(margins.left, whole_within(floor(layer->x), MAP_MAX_OFFSET)),
                            min_int(margins.top, whole_within(floor(layer->y), MAP_MAX_OFFSET)),
                            max_int(margins.right, whole_within(ceil(layer->x), MAP_MAX_OFFSET)),
                            max_int(margins.bottom, whole_within(ceil(layer->y), MAP_MAX_OFFSET))};
        }
    }
    return (Box){(floor_div(cells.left, block) * block - cells.left) * tile.x + margins.left,
                 (floor_div(cells.top, block) * block - cells.top) * tile.y + margins.top,
                 (-floor_div(-cells.right, block) * block - cells.left) * tile.x + margins.right,
                 (-floor_div(-cells.bottom, block) * block - cells.top) * tile.y + margins.bottom};
}

static Point on_map(const Tiled *map, double x, double y) {
    return (Point){
        whole_within(x - (double)map->first_cell.x * map->writer.is.tile.x, MAP_MAX_OFFSET),
        whole_within(y - (double)map->first_cell.y * map->writer.is.tile.y, MAP_MAX_OFFSET)};
}

static bool measure(Tiled *map) {
    enum { INFINITE_BLOCK = 16 };
    MapHeader *is = &map->writer.is;
    bool is_infinite = json_number(map->root, "infinite", 0) != 0;
    Box cells = is_infinite ? used_cells(map) : (Box){0};
    if (box_is_empty(cells)) {
        Point size = json_point(map->root, "width", "height", (Point){0, 0});
        cells = box_at(0, 0, max_int(size.x, is_infinite), max_int(size.y, is_infinite));
    }
    if (!map_check_layer(&map->writer, tiled_where(map, map->path, map->root), box_size(cells))) {
        return false;
    }
    map->first_cell = (Point){cells.left, cells.top};
    is->columns = box_size(cells).x;
    is->rows = box_size(cells).y;
    is->bounds = export_bounds(map, cells, is_infinite ? INFINITE_BLOCK : 1);
    is->parallax_origin = on_map(map, json_number(map->root, "parallaxoriginx", 0),
                                 json_number(map->root, "parallaxoriginy", 0));
    return true;
}

static void dress_layer(Tiled *map, const TiledLayer *layer, MapLayer *made) {
    made->parallax = (Point){parallax_of(layer->parallax_x), parallax_of(layer->parallax_y)};
    made->pattern = pattern_of_opacity(layer->opacity);
    made->flags |= layer->is_visible ? 0 : LAYER_HIDDEN;
    tiled_add_properties(map, &made->properties, layer->node);
    tiled_add_defaults(map, &made->properties, json_text(layer->node, "class", ""));
}

static bool copy_chunk(Tiled *map, const Chunk *chunk, Style style, const MapLayer *made) {
    Where where = tiled_where(map, map->path, map->layers.items[chunk->layer].node);
    Point first = map->first_cell;
    Box box = box_overlap(chunk->cells, box_at(first.x, first.y, made->columns, made->rows));
    uint32_t *cells = map_layer_cells(&map->writer, made);
    uint32_t last_gid = 0;
    uint32_t cell = 0;
    for (int y = box.top; y < box.bottom; y++) {
        const uint32_t *row =
            chunk->gids + (size_t)(y - chunk->cells.top) * box_size(chunk->cells).x;
        for (int x = box.left; x < box.right; x++) {
            uint32_t gid = row[x - chunk->cells.left];
            if (gid != last_gid && !tiled_cell(map, where, style, gid, &cell)) {
                return false;
            }
            last_gid = gid;
            cells[(size_t)(y - first.y) * made->columns + (x - first.x)] = cell;
        }
    }
    return true;
}

static bool add_tile_layer(Tiled *map, const TiledLayer *layer) {
    MapWriter *writer = &map->writer;
    Point grid = {writer->is.columns, writer->is.rows};
    if (!map_check_layer(writer, tiled_where(map, map->path, layer->node), grid)) {
        return false;
    }
    MapLayer *made = map_add_layer(writer, bytes_of_string(json_text(layer->node, "name", "")),
                                   grid, writer->is.tile);
    const char *order = json_text(map->root, "renderorder", "");
    made->flags =
        (strstr(order, "left") ? LAYER_LEFTWARD : 0) | (strstr(order, "up") ? LAYER_UPWARD : 0);
    made->offset =
        (Point){whole_within(layer->x, MAP_MAX_OFFSET), whole_within(layer->y, MAP_MAX_OFFSET)};
    dress_layer(map, layer, made);
    Style style = {layer->style.tint, map_flags_of(writer, made->properties), 0};
    bool ok = tiled_span(map, style, &made->tiles);
    EACH(chunk, &map->chunks) {
        ok = ok &&
             (&map->layers.items[chunk->layer] != layer || copy_chunk(map, chunk, style, made));
    }
    return ok;
}

static bool add_image_layer(Tiled *map, const TiledLayer *layer) {
    Where where = tiled_where(map, map->path, layer->node);
    Raster image;
    if (!tiled_load_image(map, map->path, layer->node, &image)) {
        return false;
    }
    if (!image.pixels) {
        return true;
    }
    if (!map_check_layer(&map->writer, where, (Point){1, 1}) ||
        !tile_art_afford(&map->tile_art, where, image.size)) {
        return false;
    }
    Raster copy = raster_sample(image, box_at(0, 0, image.size.x, image.size.y), image.size);
    tiled_tint_all(copy, layer->style.tint);
    MapLayer *made =
        map_add_picture(&map->writer, bytes_of_string(json_text(layer->node, "name", "")), copy);
    made->offset = on_map(map, layer->x, layer->y);
    made->flags |= (json_number(layer->node, "repeatx", 0) != 0 ? LAYER_REPEATS_X : 0) |
                   (json_number(layer->node, "repeaty", 0) != 0 ? LAYER_REPEATS_Y : 0);
    dress_layer(map, layer, made);
    return true;
}

static bool read_header(Tiled *map) {
    Where where = tiled_where(map, map->path, map->root);
    const char *orientation = json_text(map->root, "orientation", "orthogonal");
    if (strcmp(orientation, "orthogonal") != 0) {
        return report_error(where,
                            "the map's orientation is %s, and only orthogonal maps can be packed. "
                            "Change it in the map's properties.",
                            orientation);
    }
    if (!json_get(map->root, "width") && !json_get(map->root, "layers")) {
        return report_error(where, "this is not a map of Tiled's. Save it from Tiled again.");
    }
    map->writer.is.tile = json_point(map->root, "tilewidth", "tileheight", (Point){0, 0});
    MapSpan *properties = &map->writer.is.properties;
    tiled_add_properties(map, properties, map->root);
    tiled_add_defaults(map, properties, json_text(map->root, "class", ""));
    json_add_property(&map->writer, properties, "class", json_get(map->root, "class"));
    json_add_property(&map->writer, properties, "background",
                      json_get(map->root, "backgroundcolor"));
    return map_check_tile_size(where, map->writer.is.tile);
}

static bool read_sets(Tiled *map) {
    JSON_EACH(entry, map->root, "tilesets") {
        uint32_t first_gid = tiled_gid(json_get(entry, "firstgid"));
        uint32_t next = tiled_gid(json_get(entry->next, "firstgid"));
        if (!tiled_add_set(map, map->path, entry, first_gid,
                           next > first_gid && next <= GID_MASK ? next : GID_MASK + 1)) {
            return false;
        }
    }
    map->own_tile_count = map->tiles.count;
    return true;
}

static bool read_layers(Tiled *map) {
    gather_layers(map, (TiledLayer){map->root, 0, 0, 1, 1, 1, {.tint = NO_TINT}, true});
    bool ok = true;
    EACH(layer, &map->layers) {
        ok = ok && (!is_a(layer, "tilelayer") || tiled_read_chunks(map, layer));
    }
    ok = ok && measure(map) && tiled_span(map, (Style){.tint = NO_TINT}, &(MapSpan){0, 0});
    EACH(layer, &map->layers) {
        ok = ok && (is_a(layer, "tilelayer")    ? add_tile_layer
                    : is_a(layer, "imagelayer") ? add_image_layer
                                                : tiled_add_objects)(map, layer);
    }
    return ok && map_check(&map->writer, packer_where(map->packer, map->path));
}

bool import_tiled(Packer *packer, PackedAsset *asset, const Assets *all) {
    Tiled map = {.packer = packer,
                 .path = asset->path,
                 .root = tmx_load(packer, asset->path),
                 .next_gid = 1};
    map.writer.tile_art = &map.tile_art;
    if (!map.root || (asset->tiled_project && !tiled_read_project(&map, asset->tiled_project)) ||
        !read_header(&map) || !read_sets(&map) || !read_layers(&map)) {
        return false;
    }
    map_finish(&map.writer, all, asset);
    asset->tile_art = map.tile_art.list;
    return true;
}
