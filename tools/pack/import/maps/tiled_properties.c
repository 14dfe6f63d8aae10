// Tiled's properties. A map holds only those that differ from what its project gives their class.
#include "tools/pack/import/maps/tiled.h"

enum { MAX_CLASS_DEPTH = 16 }; // Only a class that holds itself is deeper.

bool tiled_read_project(Tiled *map, const char *path) {
    TextFile file;
    if (!text_file_open(map->packer, &file, path)) {
        return false;
    }
    if (word_trim(file.rest).size == 0) {
        return true;
    }
    const cJSON *project = json_parse(file);
    JSON_EACH(type, project, "propertyTypes") {
        if (json_get(type, "members") && *json_text(type, "name", "")) {
            *LIST_ADD(&map->classes) = type;
            *table_slot(&map->class_by_name, key_of(json_text(type, "name", ""))) =
                (uint32_t)map->classes.count;
        }
    }
    return project;
}

// Where properties go, and what comes before their names.
typedef struct {
    Tiled *map;
    MapSpan *list;
    const char *prefix;
    int class_depth;
} Target;

static void add_listed(Target to, const cJSON *properties);

// The first of a name stays, so these come after whatever may override them.
static void add_defaults(Target to, const char *class) {
    uint32_t known = table_get(&to.map->class_by_name, key_of(class));
    if (known && to.class_depth++ < MAX_CLASS_DEPTH) {
        add_listed(to, json_get(to.map->classes.items[known - 1], "members"));
    }
}

// Takes a property or an item of a list, which has a type and a value too. In XML, one of a class
// holds its members as properties of its own.
static void add_typed(Target to, const char *own_name, const cJSON *node) {
    MapWriter *writer = &to.map->writer;
    const cJSON *value = json_get(node, "value");
    const char *type = json_text(node, "type", "");
    char *name = heap_format("%s%s", to.prefix, own_name);
    char *prefix = heap_format("%s.", name);
    Target parts = {to.map, to.list, prefix, to.class_depth};
    writer->text_bytes += strlen(prefix);
    if (json_get(node, "properties")) {
        add_listed(parts, json_get(node, "properties"));
    } else if (!strcmp(type, "list")) {
        json_add_text(writer, to.list, name, heap_format("%d", cJSON_GetArraySize(value)));
        int index = 0;
        for (const cJSON *item = json_first(value); item && !map_is_full(writer);
             item = item->next) {
            char *number = heap_format("%d", index++);
            add_typed(parts, number, item);
            heap_free(number);
        }
    } else if (value) {
        json_add_property(writer, to.list, name, value);
    } else {
        json_add_text(writer, to.list, name, "");
    }
    // A map spells this key one way, and a project the other.
    add_defaults(parts, json_text(node, "propertytype", json_text(node, "propertyType", "")));
    heap_free(prefix);
    heap_free(name);
}

static void add_listed(Target to, const cJSON *properties) {
    for (const cJSON *property = json_first(properties); property && !map_is_full(&to.map->writer);
         property = property->next) {
        add_typed(to, json_text(property, "name", ""), property);
    }
}

void tiled_add_properties(Tiled *map, MapSpan *list, const cJSON *node) {
    const cJSON *properties = json_get(node, "properties");
    if (cJSON_IsObject(properties)) { // As JSON had them before Tiled 1.2.
        json_add_members(&map->writer, list, properties);
    } else {
        add_listed((Target){map, list, "", 0}, properties);
    }
}

void tiled_add_defaults(Tiled *map, MapSpan *list, const char *class) {
    add_defaults((Target){map, list, "", 0}, class);
}

// Tiled 1.9 alone called it `class`.
const char *tiled_class_of(const cJSON *node) {
    const char *name = json_text(node, "type", "");
    return *name ? name : json_text(node, "class", "");
}
