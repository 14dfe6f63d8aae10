// LDtk's tile sets.
#include "kernel/base/hash.h"
#include "tools/pack/import/maps/ldtk.h"

void ldtk_index_sets(Ldtk *project) {
    JSON_EACH(node, json_get(project->root, "defs"), "tilesets") {
        LIST_ADD(&project->sets)->node = node;
        *table_slot(&project->set_by_uid, (uint64_t)json_int(node, "uid", 0)) =
            (uint32_t)project->sets.count;
    }
}

LdtkSet *ldtk_find_set(const Ldtk *project, int uid) {
    uint32_t known = table_get(&project->set_by_uid, (uint64_t)uid);
    return known ? &project->sets.items[known - 1] : NULL;
}

// A tile that the picture's edge cuts short still counts.
static int count_along(const LdtkSet *set, int pixels) {
    return (max_int(pixels - 2 * set->padding, 0) + set->pitch - 1) / set->pitch;
}

bool ldtk_load_image(Ldtk *project, LdtkSet *set) {
    if (set->side) {
        return true;
    }
    const char *name = json_text(set->node, "relPath", NULL);
    if (name && !tile_source_load(project->packer, &project->tile_art, project->where, name,
                                  NO_COLOUR_KEY, &set->image)) {
        return false;
    }
    set->side = json_int(set->node, "tileGridSize", 0);
    set->padding = json_int(set->node, "padding", 0);
    set->pitch = set->side + json_int(set->node, "spacing", 0);
    Point size = json_point(set->node, "pxWid", "pxHei", set->image.size);
    if (set->side < 1 || set->padding < 0 || set->pitch < set->side ||
        (int64_t)count_along(set, size.x) * count_along(set, size.y) > MAP_MAX_ROWS) {
        return report_error(
            project->where,
            "the tile set '%s' has an impossible grid, or over %d tiles. Correct it "
            "in LDtk.",
            json_text(set->node, "identifier", ""), MAP_MAX_ROWS);
    }
    set->columns = count_along(set, size.x);
    set->count = (uint32_t)(set->columns * count_along(set, size.y));
    return true;
}

int ldtk_tile_id(const LdtkSet *set, Point source) {
    Point at = {source.x - set->padding, source.y - set->padding};
    int64_t id = (int64_t)(at.y / set->pitch) * set->columns + at.x / set->pitch;
    return at.x >= 0 && at.y >= 0 && at.x % set->pitch == 0 && at.y % set->pitch == 0 &&
                   at.x / set->pitch < set->columns && id < set->count
               ? (int)id
               : -1;
}

// NULL for a tile that the set lacks.
static cJSON *facts_of(const LdtkSet *set, const cJSON *id) {
    uint32_t index = (uint32_t)whole_within(json_as_number(id, -1), JSON_MAX_INT);
    if (index >= set->count) {
        return NULL;
    }
    LdtkTile *tile = &set->tiles[index];
    tile->facts = tile->facts ? tile->facts : cJSON_CreateObject();
    return tile->facts;
}

// Custom data is free text. A JSON object gives its members; else the names of flags count, and
// words of the form NAME=VALUE.
static void read_custom_data(cJSON *facts, const char *text) {
    cJSON *object = json_try_object(text);
    while (object && object->child) {
        cJSON_AddItemToArray(facts, cJSON_DetachItemViaPointer(object, object->child));
    }
    Bytes words = text_with_plain_spaces(bytes_of_string(text), 0);
    char *rest = object ? NULL : heap_format("%.*s", WORD_ARGS(words));
    for (char *value = NULL; (value = strsep(&rest, " \t\r\n,;"));) {
        const char *name = strsep(&value, "=");
        if (value ? *name != '\0' : tile_flag_named(bytes_of_string(name)) != 0) {
            cJSON_AddStringToObject(facts, name, value ? value : "true");
        }
    }
    cJSON_AddStringToObject(facts, "data", text);
}

static void read_facts(const LdtkSet *set) {
    JSON_EACH(tag, set->node, "enumTags") {
        JSON_EACH(id, tag, "tileIds") {
            cJSON *facts = facts_of(set, id);
            if (facts) {
                cJSON_AddItemToObjectCS(facts, json_text(tag, "enumValueId", ""),
                                        cJSON_CreateTrue());
            }
        }
    }
    JSON_EACH(entry, set->node, "customData") {
        cJSON *facts = facts_of(set, json_get(entry, "tileId"));
        if (facts) {
            read_custom_data(facts, json_text(entry, "data", ""));
        }
    }
}

static bool cut(Ldtk *project, LdtkSet *set) {
    if (!ldtk_load_image(project, set)) {
        return false;
    }
    if (!set->image.pixels) {
        report_warning(
            project->where,
            "the tile set '%s' has no picture outside the editor, so its tiles are blank.",
            json_text(set->node, "identifier", ""));
    }
    Point size = {set->side, set->side};
    set->tiles = heap_take(set->count, sizeof *set->tiles);
    for (int id = 0; id < (int)set->count; id++) {
        if (!tile_art_afford(&project->tile_art, project->where, size)) {
            return false;
        }
        Box part = box_at(set->padding + id % set->columns * set->pitch,
                          set->padding + id / set->columns * set->pitch, size.x, size.y);
        set->tiles[id].tile_picture =
            tile_art_add(&project->tile_art, raster_sample(set->image, part, size));
    }
    read_facts(set);
    return true;
}

bool ldtk_use_set(Ldtk *project, LdtkSet *set) {
    MapWriter *writer = &project->writer;
    if (set->span_level == project->level) {
        return true;
    }
    if (!set->tiles && !cut(project, set)) {
        return false;
    }
    set->span = (MapSpan){(uint32_t)writer->tiles.count, set->count};
    set->span_level = project->level;
    for (uint32_t id = 0; id < set->count; id++) {
        MapTile tile = {.sprite = set->tiles[id].tile_picture, .number = (int32_t)id};
        json_add_members(writer, &tile.properties, set->tiles[id].facts);
        tile.flags = map_flags_of(writer, tile.properties);
        *LIST_ADD(&writer->tiles) = tile;
    }
    return map_check(writer, project->where);
}

uint32_t ldtk_add_tile(Ldtk *project, MapTile tile) {
    uint32_t *row = table_slot(&project->composed, hash_bytes(&tile, sizeof tile, 0));
    if (!*row) {
        *LIST_ADD(&project->writer.tiles) = tile;
        *row = (uint32_t)project->writer.tiles.count;
    }
    return *row;
}
