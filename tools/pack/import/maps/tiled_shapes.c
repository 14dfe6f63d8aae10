// Collision shapes: those drawn on tiles in Tiled's collision editor, and objects that have flags.
#include <math.h>
#include <stdlib.h>

#include "kernel/cart/constants.h"
#include "tools/pack/data/map_shapes.h"
#include "tools/pack/import/maps/tiled.h"

Placement placement_turned(double x, double y, double degrees) {
    double sine = sin(degrees * M_PI / 180);
    double cosine = cos(degrees * M_PI / 180);
    return (Placement){x, y, cosine, sine, -sine, cosine};
}

MapPoint placement_apply(Placement p, double x, double y) {
    return (MapPoint){(float)(p.x + x * p.across_x + y * p.down_x),
                      (float)(p.y + x * p.across_y + y * p.down_y)};
}

// `inner` first, and then `outer`.
static Placement placement_within(Placement outer, Placement inner) {
    return (Placement){outer.x + inner.x * outer.across_x + inner.y * outer.down_x,
                       outer.y + inner.x * outer.across_y + inner.y * outer.down_y,
                       inner.across_x * outer.across_x + inner.across_y * outer.down_x,
                       inner.across_x * outer.across_y + inner.across_y * outer.down_y,
                       inner.down_x * outer.across_x + inner.down_y * outer.down_x,
                       inner.down_x * outer.across_y + inner.down_y * outer.down_y};
}

// JSON has an array of points, and XML a string of pairs.
static void add_points(MapWriter *writer, Placement place, const cJSON *shape) {
    for (const cJSON *point = cJSON_IsArray(shape) ? shape->child : NULL; point;
         point = point->next) {
        *LIST_ADD(&writer->points) =
            placement_apply(place, json_number(point, "x", 0), json_number(point, "y", 0));
    }
    const char *text = json_text(shape, "points", "");
    writer->text_bytes += strlen(text);
    for (char *end = NULL; !map_is_full(writer); text = end) {
        double x = strtod(text, &end);
        if (*end != ',') {
            break;
        }
        double y = strtod(end + 1, &end);
        if (fabs(x) <= JSON_MAX_INT && fabs(y) <= JSON_MAX_INT) {
            *LIST_ADD(&writer->points) = placement_apply(place, x, y);
        }
    }
}

const char *tiled_read_shape(MapWriter *writer, const cJSON *own, const cJSON *template,
                             Placement place) {
    static const char *const SHAPES[] = {"polygon", "polyline", "ellipse",
                                         "capsule", "point",    "text"};
    const cJSON *const holders[] = {own, template};
    for (size_t i = 0; i < COUNT_OF(holders) * COUNT_OF(SHAPES); i++) {
        const char *name = SHAPES[i % COUNT_OF(SHAPES)];
        const cJSON *shape = json_get(holders[i / COUNT_OF(SHAPES)], name);
        if (shape && !cJSON_IsFalse(shape)) {
            add_points(writer, place, shape);
            return name;
        }
    }
    return NULL;
}

// A box with rounded corners, as a polygon that touches it with a flat side at each extreme.
static void add_rounded(MapWriter *writer, Placement place, MapPoint size, MapPoint radius) {
    enum { CORNERS = 16 };
    for (int i = 0; i < CORNERS; i++) {
        double x = cos((2 * i + 1) * M_PI / CORNERS) / cos(M_PI / CORNERS);
        double y = sin((2 * i + 1) * M_PI / CORNERS) / cos(M_PI / CORNERS);
        *LIST_ADD(&writer->points) =
            placement_apply(place, (x > 0 ? size.x - radius.x : radius.x) + x * radius.x,
                            (y > 0 ? size.y - radius.y : radius.y) + y * radius.y);
    }
}

// It has no points if the object has no outline.
static MapShape outline_of(MapWriter *writer, const cJSON *own, const cJSON *template,
                           Placement place, MapPoint size, uint32_t flags) {
    size_t first = writer->points.count;
    const char *kind = tiled_read_shape(writer, own, template, place);
    bool has_size = size.x > 0 && size.y > 0;
    if (!kind && (size.x != 0 || size.y != 0)) {
        for (int i = 0; i < 4; i++) {
            *LIST_ADD(&writer->points) =
                placement_apply(place, i == 1 || i == 2 ? size.x : 0, i >= 2 ? size.y : 0);
        }
    } else if (kind && has_size && !strcmp(kind, "ellipse")) {
        add_rounded(writer, place, size, (MapPoint){size.x / 2, size.y / 2});
    } else if (kind && has_size && !strcmp(kind, "capsule")) {
        float radius = fminf(size.x, size.y) / 2;
        add_rounded(writer, place, size, (MapPoint){radius, radius});
    } else if (kind && !strcmp(kind, "polyline")) {
        for (size_t i = writer->points.count; i > first + 2; i--) {
            MapPoint back = writer->points.items[i - 2];
            *LIST_ADD(&writer->points) = back;
        }
    }
    return map_close_shape(writer, first, flags);
}

// The flags whose properties are false.
static uint32_t denied_by(const MapWriter *writer, MapSpan properties) {
    uint32_t flags = 0;
    for (uint32_t i = properties.first; i < properties.first + properties.count; i++) {
        MapSpan name = writer->properties.items[i].name;
        flags |= tile_flag_named(bytes_slice(buffer_bytes(&writer->text), name.first, name.count));
    }
    return flags & ~map_flags_of(writer, properties);
}

// What some nodes' class and properties say, or else `usual`, less what they deny.
static uint32_t flags_of(Tiled *map, const cJSON *own, const cJSON *template, const char *class,
                         uint32_t usual) {
    MapSpan properties = {0, 0};
    tiled_add_properties(map, &properties, own);
    tiled_add_properties(map, &properties, template);
    tiled_add_defaults(map, &properties, class);
    uint32_t flags =
        map_flags_of(&map->writer, properties) | tile_flag_named(bytes_of_string(class));
    return (flags ? flags : usual) & ~denied_by(&map->writer, properties);
}

uint32_t tiled_layer_flags(Tiled *map, const cJSON *layer) {
    static const char *const WALLS[] = {"collision", "collisions", "colliders"};
    Bytes name = word_trim(bytes_of_string(json_text(layer, "name", "")));
    return flags_of(map, layer, NULL, json_text(layer, "class", ""),
                    word_find(name, WALLS, COUNT_OF(WALLS)) >= 0 ? CT_SOLID
                                                                 : tile_flag_named(name));
}

// Under `objectgroup` in JSON, and first among `layers` in a tree from XML.
static const cJSON *group_of(const SetTile *tile) {
    const cJSON *group = json_get(tile->node, "objectgroup");
    return group ? group : json_at(tile->node, "layers", 0);
}

// A shape that says nothing has its tile's flags, and is solid unless those give it another use.
static uint32_t usual_flags(const Tiled *map, const SetTile *tile, uint32_t flags) {
    flags &= ~(uint32_t)CT_OPAQUE;
    return flags & (CT_ONE_WAY | CT_LADDER | CT_HAZARD | CT_WATER) ||
                   denied_by(&map->writer, tile->properties) & CT_SOLID
               ? flags
               : flags | CT_SOLID;
}

static MapShape shape_on_tile(Tiled *map, const cJSON *node, Placement tile, uint32_t usual) {
    Placement own = placement_turned(json_number(node, "x", 0), json_number(node, "y", 0),
                                     json_number(node, "rotation", 0));
    MapPoint size = {(float)json_number(node, "width", 0), (float)json_number(node, "height", 0)};
    return outline_of(&map->writer, node, NULL, placement_within(tile, own), size,
                      flags_of(map, node, NULL, tiled_class_of(node), usual));
}

void tiled_shape_tile(Tiled *map, const SetTile *tile, Point shown, bool is_diagonal) {
    MapWriter *writer = &map->writer;
    size_t index = writer->tiles.count - 1;
    MapTile *made = &writer->tiles.items[index];
    double across = (double)shown.x / box_size(tile->part).x;
    double down = (double)shown.y / box_size(tile->part).y;
    Placement place = is_diagonal ? (Placement){made->offset.x, made->offset.y, 0, across, down, 0}
                                  : (Placement){made->offset.x, made->offset.y, across, 0, 0, down};
    uint32_t whole = made->flags;
    made->flags = 0;
    uint32_t usual = group_of(tile) ? usual_flags(map, tile, whole) : 0;
    JSON_EACH(node, group_of(tile), "objects") {
        MapShape shape =
            map_is_full(writer) ? (MapShape){0} : shape_on_tile(map, node, place, usual);
        if (shape.points.count && shape.flags) {
            map_shape_tile(writer, index, is_diagonal ? (Point){shown.y, shown.x} : shown, shape);
            whole &= ~shape.flags;
        }
    }
    made->flags |= whole;
}

static void add_loose(MapWriter *writer, MapShape shape) {
    if (shape.points.count && shape.flags) {
        *LIST_ADD(&writer->loose_shapes) = shape;
    }
}

static void add_shapes_of_tile(Tiled *map, const SetTile *tile, const MapObject *made,
                               Placement place, uint32_t usual) {
    uint32_t flips = made->cell >> CELL_FLIP_SHIFT;
    Point size = box_size(tile->part);
    Placement fitted = {flips & CT_FLIP_X ? made->w : 0,
                        flips & CT_FLIP_Y ? made->h : 0,
                        (flips & CT_FLIP_X ? -made->w : made->w) / (double)size.x,
                        0,
                        0,
                        (flips & CT_FLIP_Y ? -made->h : made->h) / (double)size.y};
    JSON_EACH(node, group_of(tile), "objects") {
        if (!map_is_full(&map->writer)) {
            add_loose(&map->writer,
                      shape_on_tile(map, node, placement_within(place, fitted), usual));
        }
    }
}

// A tile object with a class is taken to be an entity, which would leave its tile's shapes behind.
void tiled_shape_object(Tiled *map, const cJSON *own, const cJSON *template, const SetTile *tile,
                        const MapObject *made, uint32_t layer_flags) {
    const char *class = *tiled_class_of(own) ? tiled_class_of(own) : tiled_class_of(template);
    bool has_shapes = tile && json_first(json_get(group_of(tile), "objects"));
    bool is_scenery = has_shapes && made->type.count == 0;
    uint32_t flags =
        flags_of(map, own, template, class,
                 is_scenery ? usual_flags(map, tile, tile->flags | layer_flags) : layer_flags);
    Placement place = placement_turned(made->x, made->y, made->degrees);
    if (flags && has_shapes) {
        add_shapes_of_tile(map, tile, made, place, flags);
    } else if (flags) {
        add_loose(&map->writer, outline_of(&map->writer, own, template, place,
                                           (MapPoint){made->w, made->h}, flags));
    }
}
