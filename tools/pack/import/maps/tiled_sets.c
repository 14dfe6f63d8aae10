// Tiled's tile sets.
#include <stdlib.h>

#include "tools/pack/data/frames.h"
#include "tools/pack/import/maps/tiled.h"
#include "tools/pack/import/pictures/load.h"
#include "tools/pack/import/unpack.h"

// #RRGGBB or #AARRGGBB.
Argb tiled_colour(const cJSON *node, const char *key, Argb fallback) {
    const char *text = json_text(node, key, "");
    text += *text == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    Argb colour = (Argb)strtoul(text, NULL, 16);
    return digits == 8 ? colour : digits == 6 ? 0xFF000000 | colour : fallback;
}

static bool has_image(const cJSON *node) {
    return *json_text(node, "image", "") || json_get(node, "data");
}

// An image may also lie within an XML file, as base64. Gives an empty one if there is none.
bool tiled_load_image(Tiled *map, const char *path, const cJSON *node, Raster *image) {
    Where where = tiled_where(map, path, node);
    Argb key = tiled_colour(node, "transparentcolor", 0);
    int32_t colour_key = key ? (int32_t)(key & 0xFFFFFF) : NO_COLOUR_KEY;
    *image = (Raster){0};
    if (*json_text(node, "image", "")) {
        return tile_source_load(map->packer, &map->tile_art, where, json_text(node, "image", ""),
                                colour_key, image);
    }
    Buffer file = {0};
    return !has_image(node) ||
           ((unpack_base64(json_text(node, "data", ""), &file) ||
             report_error(where, "the embedded image is not base64. Save the map again.")) &&
            raster_decode(where, buffer_bytes(&file), image) &&
            tile_art_keep_source(&map->tile_art, where, colour_key, *image));
}

const SetTile *tiled_find_tile(const Tiled *map, uint32_t gid) {
    uint32_t known = table_get(&map->by_gid, gid & GID_MASK);
    return known ? &map->tiles.items[known - 1] : NULL;
}

// Of the newest set.
static void add_tile(Tiled *map, uint32_t gid, Raster image, Box part) {
    *LIST_ADD(&map->tiles) =
        (SetTile){.gid = gid, .set = (uint32_t)map->sets.count - 1, .image = image, .part = part};
    *table_slot(&map->by_gid, gid) = (uint32_t)map->tiles.count;
    map->next_gid = gid < map->next_gid ? map->next_gid : gid + 1;
}

static bool cut_sheet(Tiled *map, const TileSet *set, uint32_t end_gid) {
    Where where = tiled_where(map, set->path, set->node);
    Point size = json_point(set->node, "tilewidth", "tileheight", map->writer.is.tile);
    int margin = json_int(set->node, "margin", 0);
    int spacing = json_int(set->node, "spacing", 0);
    Raster image;
    if (size.x < 1 || size.y < 1 || margin < 0 || spacing < 0) {
        return report_error(where, "a tile set's tile size, margin or spacing is too small. "
                                   "Correct it in Tiled.");
    }
    if (!tiled_load_image(map, set->path, set->node, &image)) {
        return false;
    }
    int columns = frames_that_fit(image.size.x, size.x, margin, spacing);
    int count = (int)min_i64(columns * frames_that_fit(image.size.y, size.y, margin, spacing),
                             (int64_t)end_gid - set->first_gid);
    if (map->tiles.count + (size_t)max_int(count, 0) > MAP_MAX_ROWS) {
        return report_error(where, "a map's tile sets may have %d tiles. Use fewer.", MAP_MAX_ROWS);
    }
    for (int i = 0; i < count; i++) {
        add_tile(map, set->first_gid + (uint32_t)i, image,
                 box_at(margin + i % columns * (size.x + spacing),
                        margin + i / columns * (size.y + spacing), size.x, size.y));
    }
    return true;
}

static bool add_collected(Tiled *map, const TileSet *set, const cJSON *node, uint32_t gid) {
    Raster image;
    if (!tiled_load_image(map, set->path, node, &image)) {
        return false;
    }
    Point at = json_point(node, "x", "y", (Point){0, 0});
    Point size = json_point(node, "width", "height", image.size);
    add_tile(map, gid, image, box_at(at.x, at.y, size.x, size.y));
    return true;
}

// Before Tiled 1.2, JSON kept tiles under their ids, and their properties apart.
static SetTile *described_tile(const Tiled *map, const TileSet *set, const cJSON *node,
                               uint32_t *gid) {
    int id = node->string ? whole_within(strtod(node->string, NULL), JSON_MAX_INT)
                          : json_int(node, "id", -1);
    *gid = id < 0 ? UINT32_MAX : set->first_gid + (uint32_t)id;
    SetTile *tile = *gid <= GID_MASK ? (SetTile *)tiled_find_tile(map, *gid) : NULL;
    return tile && tile->set == map->sets.count - 1 ? tile : NULL;
}

static bool describe_tiles(Tiled *map, const TileSet *set, uint32_t end_gid) {
    MapWriter *writer = &map->writer;
    uint32_t gid = 0;
    JSON_EACH(node, set->node, "tiles") {
        if (!described_tile(map, set, node, &gid) && gid < end_gid && has_image(node) &&
            !add_collected(map, set, node, gid)) {
            return false;
        }
        SetTile *tile = described_tile(map, set, node, &gid);
        if (tile && !tile->node) {
            tile->node = node;
            tiled_add_properties(map, &tile->properties, node);
            tiled_add_defaults(map, &tile->properties, tiled_class_of(node));
            if (*tiled_class_of(node)) {
                json_add_text(writer, &tile->properties, "class", tiled_class_of(node));
            }
            tile->flags = map_flags_of(writer, tile->properties) |
                          tile_flag_named(bytes_of_string(tiled_class_of(node)));
        }
    }
    JSON_EACH(node, set->node, "tileproperties") {
        SetTile *tile = described_tile(map, set, node, &gid);
        if (tile) {
            tile->properties = (MapSpan){0, 0};
            json_add_members(writer, &tile->properties, node);
            tile->flags |= map_flags_of(writer, tile->properties);
        }
    }
    return map_check(writer, tiled_where(map, set->path, set->node));
}

// Automapping's markers lie within Tiled itself. A map keeps naming them after the last is erased.
static bool is_built_in(const char *source) {
    return !strcmp(source, ":/automap-tiles.tsx") || !strcmp(source, "qrc:/automap-tiles.tsx");
}

// A file is read once, however often it is named.
static bool open_set(Tiled *map, Where where, TileSet *set) {
    set->path = source_beside(map->packer, where, json_text(set->node, "source", ""));
    if (!set->path) {
        return false;
    }
    uint32_t *known = table_slot(&map->set_by_file, source_identity(set->path));
    set->node = *known ? map->sets.items[*known - 1].node : tmx_load(map->packer, set->path);
    *known = *known ? *known : (uint32_t)map->sets.count + 1;
    return set->node;
}

bool tiled_add_set(Tiled *map, const char *path, const cJSON *entry, uint32_t first_gid,
                   uint32_t end_gid) {
    Where where = tiled_where(map, path, entry);
    TileSet set = {.path = path, .node = entry, .first_gid = first_gid};
    if (first_gid < 1 || first_gid > GID_MASK || map->sets.count == TILED_MAX_SETS) {
        return report_error(where,
                            "a map may have %d tile sets, each with a firstgid from 1 to %d.",
                            TILED_MAX_SETS, GID_MASK);
    }
    if (is_built_in(json_text(entry, "source", ""))) {
        return true;
    }
    if (json_get(entry, "source") && !open_set(map, where, &set)) {
        return false;
    }
    set.offset = json_point(json_get(set.node, "tileoffset"), "x", "y", (Point){0, 0});
    set.fills_cell = !strcmp(json_text(set.node, "tilerendersize", ""), "grid");
    set.keeps_shape = !strcmp(json_text(set.node, "fillmode", ""), "preserve-aspect-fit");
    *LIST_ADD(&map->sets) = set;
    map->next_gid = first_gid < map->next_gid ? map->next_gid : first_gid + 1;
    return (!has_image(set.node) || cut_sheet(map, &set, end_gid)) &&
           describe_tiles(map, &set, end_gid);
}
