// tools/pack/import/maps/json.h: trees of cJSON in the packer's heap, and lenient ways into them.
// Any node may be NULL, and a member that is missing, null or of another type gives the fallback.
#ifndef TOOLS_PACK_IMPORT_MAPS_JSON_H
#define TOOLS_PACK_IMPORT_MAPS_JSON_H

#include <cjson/cJSON.h>

#include "tools/pack/data/map_writer.h"
#include "tools/pack/files/source.h"

enum { JSON_MAX_VALUES = 8 * MIB, JSON_MAX_NESTING = 64, JSON_MAX_INT = 1 << 24 };

// Those after so many are not found by name. No editor writes nearly as many, and each search
// would go through them all.
enum { JSON_MAX_MEMBERS = 256 };

// A member that a tree made from XML has in each element.
#define JSON_LINE "#line"

// Call before making nodes.
void json_use_heap(void);

// NULL, with an error reported.
cJSON *json_parse(TextFile file);
cJSON *json_load(Packer *packer, const char *path);

// NULL unless the text is an object. Reports nothing.
cJSON *json_try_object(const char *text);

bool json_report_limits(Where where); // Returns false.
Where json_where(Where file, const cJSON *node);

const cJSON *json_get(const cJSON *node, const char *key);
const cJSON *json_at(const cJSON *node, const char *key, int index); // In an array.
const char *json_text(const cJSON *node, const char *key, const char *fallback);

// These also read strings and booleans, since XML has nothing else. Numbers are finite, and whole
// ones are rounded and kept within JSON_MAX_INT either side of zero.
double json_as_number(const cJSON *value, double fallback);
double json_number(const cJSON *node, const char *key, double fallback);
int json_int(const cJSON *node, const char *key, int fallback);
Point json_point(const cJSON *node, const char *x_key, const char *y_key, Point fallback);

static inline const cJSON *json_first(const cJSON *node) {
    return node ? node->child : NULL;
}

#define JSON_EACH(item, node, key) \
    for (const cJSON *item = json_first(json_get(node, key)); item; item = item->next)

// Adds a value to a map's properties. The members of an object become NAME.MEMBER; the items of an
// array NAME.0 and so on, and NAME is then their number.
void json_add_property(MapWriter *writer, MapSpan *list, const char *name, const cJSON *value);
void json_add_members(MapWriter *writer, MapSpan *list, const cJSON *object);
void json_add_text(MapWriter *writer, MapSpan *list, const char *name, const char *text);

#endif
