#include "tools/pack/import/maps/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void *take(size_t size_bytes) {
    return heap_take(size_bytes, 1);
}

void json_use_heap(void) {
    cJSON_InitHooks(&(cJSON_Hooks){take, heap_free});
}

bool json_report_limits(Where where) {
    return report_error(where,
                        "a map's file may have %d values, nested %d deep. Split it, or store its "
                        "layers compressed.",
                        JSON_MAX_VALUES, JSON_MAX_NESTING);
}

// Before parsing, since a value of two bytes takes some hundred in the tree.
static bool is_within_limits(Bytes text) {
    uint32_t values = 0;
    int depth = 0;
    bool in_string = false;
    for (uint32_t i = 0; i < text.size && depth <= JSON_MAX_NESTING; i++) {
        uint8_t c = text.data[i];
        in_string ^= c == '"';
        if (in_string) {
            i += c == '\\';
        } else {
            depth += (c == '[' || c == '{') - (c == ']' || c == '}');
            values += c == ',' || c == '[' || c == '{';
        }
    }
    return values <= JSON_MAX_VALUES && depth <= JSON_MAX_NESTING;
}

static cJSON *parse_object(Bytes text, const char **end) {
    json_use_heap();
    cJSON *root = cJSON_ParseWithLengthOpts((const char *)text.data, text.size, end, false);
    return cJSON_IsObject(root) ? root : NULL;
}

cJSON *json_try_object(const char *text) {
    return is_within_limits(bytes_of_string(text)) ? parse_object(bytes_of_string(text), NULL)
                                                   : NULL;
}

cJSON *json_parse(TextFile file) {
    if (!is_within_limits(file.rest)) {
        json_report_limits(file.where);
        return NULL;
    }
    const char *end = (const char *)file.rest.data;
    cJSON *root = parse_object(file.rest, &end);
    if (!root) {
        do {
            line_take(&file.rest);
            file.where.line++;
        } while (file.rest.size && (const char *)file.rest.data <= end);
        report_error(file.where, "this is not a whole JSON object. Save it from its editor again.");
    }
    return root;
}

cJSON *json_load(Packer *packer, const char *path) {
    TextFile file;
    return text_file_open(packer, &file, path) ? json_parse(file) : NULL;
}

Where json_where(Where file, const cJSON *node) {
    return (Where){file.report, file.path, json_int(node, JSON_LINE, 0)};
}

const cJSON *json_get(const cJSON *node, const char *key) {
    const cJSON *member = cJSON_IsObject(node) ? node->child : NULL;
    for (int i = 0; member && i < JSON_MAX_MEMBERS; i++, member = member->next) {
        if (!strcmp(member->string, key)) {
            return cJSON_IsNull(member) ? NULL : member;
        }
    }
    return NULL;
}

const cJSON *json_at(const cJSON *node, const char *key, int index) {
    return cJSON_GetArrayItem(json_get(node, key), index);
}

const char *json_text(const cJSON *node, const char *key, const char *fallback) {
    const char *text = cJSON_GetStringValue(json_get(node, key));
    return text ? text : fallback;
}

double json_as_number(const cJSON *value, double fallback) {
    const char *text = cJSON_GetStringValue(value);
    char *end = NULL;
    double number = text ? strtod(text, &end) : cJSON_GetNumberValue(value);
    if (cJSON_IsBool(value) || (text && (!strcmp(text, "true") || !strcmp(text, "false")))) {
        return text ? *text == 't' : cJSON_IsTrue(value);
    }
    return isfinite(number) && (!text || end != text) ? fmin(fmax(number, -1e18), 1e18) : fallback;
}

double json_number(const cJSON *node, const char *key, double fallback) {
    return json_as_number(json_get(node, key), fallback);
}

int json_int(const cJSON *node, const char *key, int fallback) {
    return whole_within(json_number(node, key, fallback), JSON_MAX_INT);
}

Point json_point(const cJSON *node, const char *x_key, const char *y_key, Point fallback) {
    return (Point){json_int(node, x_key, fallback.x), json_int(node, y_key, fallback.y)};
}

void json_add_text(MapWriter *writer, MapSpan *list, const char *name, const char *text) {
    map_add_property(writer, list, bytes_of_string(name), bytes_of_string(text));
}

// With no name, under their own.
static void add_parts(MapWriter *writer, MapSpan *list, const char *name, const cJSON *value) {
    int index = 0;
    for (const cJSON *part = json_first(value); part && !map_is_full(writer); part = part->next) {
        const char *dot = *name ? "." : "";
        char *full = part->string ? heap_format("%s%s%s", name, dot, part->string)
                                  : heap_format("%s%s%d", name, dot, index++);
        writer->text_bytes += strlen(name);
        if (!part->string || part->string[0] != '#') {
            json_add_property(writer, list, full, part);
        }
        heap_free(full);
    }
}

void json_add_property(MapWriter *writer, MapSpan *list, const char *name, const cJSON *value) {
    char number[32];
    if (cJSON_IsNumber(value) || cJSON_IsArray(value)) {
        snprintf(number, sizeof number, "%.15g",
                 cJSON_IsArray(value) ? cJSON_GetArraySize(value) : value->valuedouble);
        json_add_text(writer, list, name, number);
    } else if (cJSON_IsBool(value)) {
        json_add_text(writer, list, name, cJSON_IsTrue(value) ? "true" : "false");
    } else if (cJSON_IsString(value)) {
        json_add_text(writer, list, name, value->valuestring);
    }
    add_parts(writer, list, name, value);
}

void json_add_members(MapWriter *writer, MapSpan *list, const cJSON *object) {
    add_parts(writer, list, "", object);
}
