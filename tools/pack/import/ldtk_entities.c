// LDtk's entities, and the fields that they and levels have.
#include "tools/pack/import/ldtk.h"

void ldtk_add_fields(MapWriter *writer, MapSpan *list, const cJSON *node) {
    JSON_EACH(field, node, "fieldInstances") {
        const char *name = json_text(field, "__identifier", "");
        const cJSON *value = json_get(field, "__value");
        const cJSON *other = json_get(value, "entityIid");
        json_add_property(writer, list, name, other ? other : value);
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

// The part of a tile set that the editor shows for it, which may be several tiles large.
static bool add_picture(Ldtk *project, const cJSON *rectangle, uint32_t *cell) {
    LdtkSet *set = ldtk_find_set(project, json_int(rectangle, "tilesetUid", -1));
    Point at = json_point(rectangle, "x", "y", (Point){0, 0});
    Point size = json_point(rectangle, "w", "h", (Point){0, 0});
    if (!set || !json_get(set->node, "relPath") || size.x < 1 || size.y < 1) {
        return true;
    }
    if (!ldtk_load_image(project, set) || !stamps_afford(&project->stamps, project->where, size)) {
        return false;
    }
    Raster raster = raster_sample(set->image, box_at(at.x, at.y, size.x, size.y), size);
    *cell = ldtk_add_tile(project, (MapTile){.sprite = stamps_add(&project->stamps, raster),
                                             .number = max_int(ldtk_tile_id(set, at), 0)});
    return true;
}

static bool add_entity(Ldtk *project, const cJSON *instance, const cJSON *entity) {
    MapWriter *writer = &project->writer;
    int grid = json_int(instance, "__gridSize", 1);
    Point size = json_point(entity, "width", "height", (Point){grid, grid});
    Point at = ldtk_pair(entity, "px");
    Point offset = ldtk_offset(instance);
    MapObject made = {
        .id = (uint32_t)writer->objects.count + 1,
        .x = (float)(offset.x + at.x - json_as_number(json_at(entity, "__pivot", 0), 0) * size.x),
        .y = (float)(offset.y + at.y - json_as_number(json_at(entity, "__pivot", 1), 0) * size.y),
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
