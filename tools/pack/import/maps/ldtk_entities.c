// LDtk's entities, and the fields that they and levels have.
#include "tools/pack/import/maps/ldtk.h"

static void add_value(MapWriter *writer, MapSpan *list, const char *name, const cJSON *value) {
    const cJSON *other = json_get(value, "entityIid");
    json_add_property(writer, list, name, other ? other : value);
}

void ldtk_add_fields(MapWriter *writer, MapSpan *list, const cJSON *node) {
    JSON_EACH(field, node, "fieldInstances") {
        const char *name = json_text(field, "__identifier", "");
        const cJSON *value = json_get(field, "__value");
        if (!cJSON_IsArray(value)) {
            add_value(writer, list, name, value);
            continue;
        }
        json_add_text(writer, list, name, heap_format("%d", cJSON_GetArraySize(value)));
        int index = 0;
        for (const cJSON *item = value->child; item && !map_is_full(writer); item = item->next) {
            char *full = heap_format("%s.%d", name, index++);
            writer->text_bytes += strlen(name);
            add_value(writer, list, full, item);
            heap_free(full);
        }
    }
}

static void add_point(MapWriter *writer, const cJSON *instance, const cJSON *value) {
    if (json_get(value, "cx")) {
        double grid = json_int(instance, "__gridSize", 1);
        Point offset = ldtk_offset(instance);
        *LIST_ADD(&writer->points) =
            (MapPoint){(float)(offset.x + (json_int(value, "cx", 0) + 0.5) * grid),
                       (float)(offset.y + (json_int(value, "cy", 0) + 0.5) * grid)};
    }
}

// Those of its fields, each at the middle of its cell.
static MapSpan add_points(MapWriter *writer, const cJSON *instance, const cJSON *entity) {
    uint32_t first = (uint32_t)writer->points.count;
    JSON_EACH(field, entity, "fieldInstances") {
        add_point(writer, instance, json_get(field, "__value"));
        JSON_EACH(item, field, "__value") {
            add_point(writer, instance, item);
        }
    }
    return (MapSpan){first, (uint32_t)writer->points.count - first};
}

// Before LDtk 1.0, a rectangle was an array.
static int side_of(const cJSON *rectangle, const char *key, int index) {
    double old = json_as_number(json_at(rectangle, "srcRect", index), 0);
    return whole_within(json_number(rectangle, key, old), JSON_MAX_INT);
}

// The part of a tile set that the editor shows for it, which may be several tiles large.
static bool add_picture(Ldtk *project, const cJSON *rectangle, uint32_t *cell) {
    LdtkSet *set = ldtk_find_set(project, json_int(rectangle, "tilesetUid", -1));
    Point at = {side_of(rectangle, "x", 0), side_of(rectangle, "y", 1)};
    Point size = {side_of(rectangle, "w", 2), side_of(rectangle, "h", 3)};
    if (!set || !json_get(set->node, "relPath") || size.x < 1 || size.y < 1) {
        return true;
    }
    if (!ldtk_load_image(project, set) ||
        !tile_art_afford(&project->tile_art, project->where, size)) {
        return false;
    }
    Raster raster = raster_sample(set->image, box_at(at.x, at.y, size.x, size.y), size);
    *cell = ldtk_add_tile(project, (MapTile){.sprite = tile_art_add(&project->tile_art, raster),
                                             .number = max_int(ldtk_tile_id(set, at), 0)});
    return true;
}

static bool add_entity(Ldtk *project, const cJSON *instance, const cJSON *entity) {
    MapWriter *writer = &project->writer;
    int grid = json_int(instance, "__gridSize", 1);
    // Old files have the size and the pivot only in the definition.
    const cJSON *def = ldtk_find_def(project, json_int(entity, "defUid", -1));
    Point size = json_point(entity, "width", "height",
                            json_point(def, "width", "height", (Point){grid, grid}));
    double pivot_x = json_as_number(json_at(entity, "__pivot", 0), json_number(def, "pivotX", 0));
    double pivot_y = json_as_number(json_at(entity, "__pivot", 1), json_number(def, "pivotY", 0));
    Point at = ldtk_pair(entity, "px");
    Point offset = ldtk_offset(instance);
    MapObject made = {
        .id = (uint32_t)writer->objects.count + 1,
        .x = (float)(offset.x + at.x - pivot_x * size.x),
        .y = (float)(offset.y + at.y - pivot_y * size.y),
        .w = (float)size.x,
        .h = (float)size.y,
        .points = add_points(writer, instance, entity),
    };
    made.type = map_add_text(writer, bytes_of_string(json_text(entity, "__identifier", "")));
    made.name = map_add_text(writer, bytes_of_string(json_text(entity, "iid", "")));
    ldtk_add_fields(writer, &made.properties, entity);
    JSON_EACH(tag, entity, "__tags") {
        json_add_text(writer, &made.properties, cJSON_IsString(tag) ? tag->valuestring : "",
                      "true");
    }
    json_add_text(writer, &made.properties, "layer", json_text(instance, "__identifier", ""));
    bool ok = add_picture(project, json_get(entity, "__tile"), &made.cell);
    *LIST_ADD(&writer->objects) = made;
    return ok && map_check(writer, project->where);
}

bool ldtk_add_entities(Ldtk *project, const cJSON *instance) {
    JSON_EACH(entity, instance, "entityInstances") {
        if (!add_entity(project, instance, entity)) {
            return false;
        }
    }
    return true;
}
