// Tiled's objects, and their templates.
#include "kernel/draw/list.h"
#include "tools/pack/import/maps/tiled.h"

// An object's own word counts before its template's.
typedef struct {
    const cJSON *own;
    const cJSON *template;
    const SetTile *tile;
    Placement place; // On the map, from the point that it turns around.
    double opacity;  // With its layer's.
} Object;

static const cJSON *holder_of(const Object *object, const char *key) {
    return json_get(object->own, key) ? object->own : object->template;
}

static double number_of(const Object *object, const char *key) {
    return json_number(holder_of(object, key), key, 0);
}

// A template counts gids from its own tile set, which the map need not have.
static bool translate_gid(Tiled *map, const char *path, const cJSON *entry, uint32_t *gid) {
    const char *file =
        source_beside(map->packer, tiled_where(map, path, entry), json_text(entry, "source", ""));
    if (!file) {
        return false;
    }
    uint64_t identity = source_identity(file);
    if (!table_get(&map->set_by_file, identity) &&
        !tiled_add_set(map, path, entry, map->next_gid, GID_MASK + 1)) {
        return false;
    }
    const TileSet *set = &map->sets.items[table_get(&map->set_by_file, identity) - 1];
    uint32_t id = (*gid & GID_MASK) - (uint32_t)json_int(entry, "firstgid", 1);
    *gid = (*gid & ~(uint32_t)GID_MASK) | ((set->first_gid + id) & GID_MASK);
    return true;
}

// Under its own name in JSON, and first in an array in a tree from XML.
static const cJSON *only(const cJSON *root, const char *key, const char *array_key) {
    return json_get(root, key) ? json_get(root, key) : json_at(root, array_key, 0);
}

static bool load_template(Tiled *map, const char *path, Template *template) {
    const cJSON *root = tmx_load(map->packer, path);
    template->object = only(root, "object", "objects");
    template->gid = tiled_gid(json_get(template->object, "gid"));
    return root &&
           (template->object || report_error(packer_where(map->packer, path),
                                             "this template has no object. Save it again.")) &&
           (!template->gid ||
            translate_gid(map, path, only(root, "tileset", "tilesets"), &template->gid));
}

static bool find_template(Tiled *map, Where where, const char *name, Template *template) {
    const char *path = source_beside(map->packer, where, name);
    if (!path) {
        return false;
    }
    uint32_t *known = table_slot(&map->template_by_file, source_identity(path));
    if (*known) {
        *template = map->templates.items[*known - 1];
        return true;
    }
    if (!load_template(map, path, template)) {
        return false;
    }
    *LIST_ADD(&map->templates) = *template;
    *known = (uint32_t)map->templates.count;
    return true;
}

// A tile hangs by its bottom left corner, unless its set says otherwise.
static void place_tile(const Tiled *map, const Object *object, MapObject *made) {
    const TileSet *set = &map->sets.items[object->tile->set];
    const char *anchor = json_text(set->node, "objectalignment", "unspecified");
    anchor = strcmp(anchor, "unspecified") ? anchor : "bottomleft";
    double across = strstr(anchor, "left") ? 0 : strstr(anchor, "right") ? 1 : 0.5;
    double down = strstr(anchor, "top") ? 0 : strstr(anchor, "bottom") ? 1 : 0.5;
    Point size = box_size(object->tile->part);
    made->w = made->w != 0 ? made->w : (float)size.x;
    made->h = made->h != 0 ? made->h : (float)size.y;
    MapPoint corner =
        placement_apply(object->place, ((double)set->offset.x / size.x - across) * made->w,
                        ((double)set->offset.y / size.y - down) * made->h);
    made->x = corner.x;
    made->y = corner.y;
}

static void add_unless(MapWriter *writer, MapSpan *list, const char *name, double number,
                       double usual) {
    if (number != usual) {
        json_add_text(writer, list, name, heap_format("%.7g", number));
    }
}

// The game draws its objects itself, so it is told how the editor shows them.
static void describe_look(MapWriter *writer, const TiledLayer *layer, const Object *object,
                          MapSpan *list) {
    add_unless(writer, list, "parallax_x", layer->parallax_x, 1);
    add_unless(writer, list, "parallax_y", layer->parallax_y, 1);
    if (layer->parallax_x != 1 || layer->parallax_y != 1) {
        add_unless(writer, list, "parallax_origin_x", writer->is.parallax_origin.x, 0);
        add_unless(writer, list, "parallax_origin_y", writer->is.parallax_origin.y, 0);
    }
    add_unless(writer, list, "opacity", object->opacity, 1);
    if (layer->style.tint != NO_TINT) {
        json_add_text(writer, list, "tint", heap_format("#%06x", layer->style.tint));
    }
    if (!layer->is_visible || json_number(holder_of(object, "visible"), "visible", 1) == 0) {
        json_add_text(writer, list, "visible", "false");
    }
}

static Style style_of(const TiledLayer *layer, const Object *object) {
    uint32_t pattern = pattern_of_opacity(object->opacity);
    bool is_plain = pattern == PATTERN_SOLID && layer->style.tint == NO_TINT;
    return (Style){layer->style.tint, 0, is_plain ? 0 : OBJECT_PATTERN_MARK | pattern};
}

static void describe(Tiled *map, const TiledLayer *layer, const Object *object, MapObject *made) {
    MapWriter *writer = &map->writer;
    const cJSON *const sources[] = {object->own, object->template,
                                    object->tile ? object->tile->node : NULL};
    const char *type = "";
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        type = *type ? type : tiled_class_of(sources[i]);
        tiled_add_properties(map, &made->properties, sources[i]);
    }
    tiled_add_defaults(map, &made->properties, type);
    made->type = map_add_text(writer, bytes_of_string(type));
    made->name =
        map_add_text(writer, bytes_of_string(json_text(holder_of(object, "name"), "name", "")));
    uint32_t first = (uint32_t)writer->points.count;
    const char *shape = tiled_read_shape(writer, object->own, object->template, object->place);
    made->points = (MapSpan){shape ? first : 0, (uint32_t)writer->points.count - first};
    if (shape) {
        json_add_text(writer, &made->properties, "shape", shape);
    }
    json_add_property(writer, &made->properties, "text",
                      json_get(json_get(holder_of(object, "text"), "text"), "text"));
    json_add_text(writer, &made->properties, "layer", json_text(layer->node, "name", ""));
    describe_look(writer, layer, object, &made->properties);
}

static bool add_object(Tiled *map, const TiledLayer *layer, uint32_t layer_flags,
                       const cJSON *node) {
    Where where = tiled_where(map, map->path, node);
    Template template = {0};
    if (json_get(node, "template") &&
        !find_template(map, where, json_text(node, "template", ""), &template)) {
        return false;
    }
    uint32_t gid = json_get(node, "gid") ? tiled_gid(json_get(node, "gid")) : template.gid;
    Object object = {.own = node, .template = template.object, .tile = tiled_find_tile(map, gid)};
    double degrees = number_of(&object, "rotation");
    object.place = placement_turned(
        layer->x - (double)map->first_cell.x * map->writer.is.tile.x + json_number(node, "x", 0),
        layer->y - (double)map->first_cell.y * map->writer.is.tile.y + json_number(node, "y", 0),
        degrees);
    object.opacity = layer->opacity * json_number(holder_of(&object, "opacity"), "opacity", 1);
    MapObject made = {.id = (uint32_t)json_int(node, "id", 0),
                      .x = (float)object.place.x,
                      .y = (float)object.place.y,
                      .w = (float)number_of(&object, "width"),
                      .h = (float)number_of(&object, "height"),
                      .degrees = (float)degrees};
    if (!tiled_cell(map, where, style_of(layer, &object), gid, &made.cell)) {
        return false;
    }
    if (object.tile) {
        place_tile(map, &object, &made);
    }
    describe(map, layer, &object, &made);
    if (layer->parallax_x == 1 && layer->parallax_y == 1) {
        tiled_shape_object(map, node, template.object, object.tile, &made, layer_flags);
    }
    *LIST_ADD(&map->writer.objects) = made;
    return map_check(&map->writer, where);
}

bool tiled_add_objects(Tiled *map, const TiledLayer *layer) {
    uint32_t flags = tiled_layer_flags(map, layer->node);
    JSON_EACH(node, layer->node, "objects") {
        if (!add_object(map, layer, flags, node)) {
            return false;
        }
    }
    return true;
}
