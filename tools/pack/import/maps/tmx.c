#include "tools/pack/import/maps/tmx.h"

#include <ctype.h>
#include <expat.h>
#include <iconv.h>

typedef enum {
    LISTED, // An object in its parent's array `key`.
    MEMBER, // An object, as its parent's `key`.
    MERGED, // Its attributes and children become its parent's.
} Placing;

typedef struct {
    const char *element;
    Placing placing;
    const char *key;
    const char *text_key; // Takes the text within it.
    const char *type;
} Rule;

// Any other element is skipped with all that it holds.
static const Rule RULES[] = {
    {"layer", LISTED, "layers", NULL, "tilelayer"},
    {"objectgroup", LISTED, "layers", NULL, "objectgroup"},
    {"imagelayer", LISTED, "layers", NULL, "imagelayer"},
    {"group", LISTED, "layers", NULL, "group"},
    {"tileset", LISTED, "tilesets", NULL, NULL},
    {"tile", LISTED, "tiles", NULL, NULL},
    {"object", LISTED, "objects", NULL, NULL},
    {"frame", LISTED, "animation", NULL, NULL},
    {"chunk", LISTED, "chunks", "data", NULL},
    {"property", LISTED, "properties", "value", NULL},
    {"item", LISTED, "value", "value", NULL},
    {"tileoffset", MEMBER, "tileoffset", NULL, NULL},
    {"polygon", MEMBER, "polygon", NULL, NULL},
    {"polyline", MEMBER, "polyline", NULL, NULL},
    {"ellipse", MEMBER, "ellipse", NULL, NULL},
    {"capsule", MEMBER, "capsule", NULL, NULL},
    {"point", MEMBER, "point", NULL, NULL},
    {"text", MEMBER, "text", "text", NULL},
    {"properties", MERGED, NULL, NULL, NULL},
    {"animation", MERGED, NULL, NULL, NULL},
    {"image", MERGED, NULL, NULL, NULL},
    {"data", MERGED, NULL, "data", NULL},
};

static const Rule ROOT = {"", MEMBER, NULL, NULL, NULL};

typedef struct {
    const Rule *rule; // NULL while skipping.
    cJSON *node;
    Buffer text;
} Element;

typedef struct {
    XML_Parser parser;
    Element open[JSON_MAX_NESTING];
    int depth;
    int lines_before;
    cJSON *root;
    uint32_t values;
    bool is_over_limits;
    bool defines_entities;
} Converter;

static const Rule *rule_for(const char *element) {
    for (const Rule *rule = RULES; rule < RULES + COUNT_OF(RULES); rule++) {
        if (!strcmp(rule->element, element)) {
            return rule;
        }
    }
    return NULL;
}

static cJSON *set_member(cJSON *node, const char *key, cJSON *value) {
    cJSON *old = cJSON_GetObjectItemCaseSensitive(node, key);
    cJSON_Delete(cJSON_DetachItemViaPointer(node, old));
    cJSON_AddItemToObject(node, key, value);
    return value;
}

static cJSON *place(const Rule *rule, cJSON *parent) {
    if (rule->placing != LISTED) {
        return rule->placing == MERGED ? parent
                                       : set_member(parent, rule->key, cJSON_CreateObject());
    }
    cJSON *list = cJSON_GetObjectItemCaseSensitive(parent, rule->key);
    cJSON *node = cJSON_CreateObject();
    cJSON_AddItemToArray(
        cJSON_IsArray(list) ? list : set_member(parent, rule->key, cJSON_CreateArray()), node);
    return node;
}

// NULL for one that is not wanted.
static const char *key_for(const Rule *rule, const char *attribute) {
    if (strcmp(rule->element, "image") != 0) {
        return attribute;
    }
    return !strcmp(attribute, "source")  ? "image"
           : !strcmp(attribute, "trans") ? "transparentcolor"
                                         : NULL;
}

static void take_attributes(Converter *c, const Element *element, const char **attributes) {
    for (int room = JSON_MAX_MEMBERS / 2 - cJSON_GetArraySize(element->node);
         *attributes && room > 0; attributes += 2, room--, c->values++) {
        const char *key = key_for(element->rule, attributes[0]);
        if (key) {
            set_member(element->node, key, cJSON_CreateString(attributes[1]));
        }
    }
    if (element->rule->type) {
        set_member(element->node, "type", cJSON_CreateString(element->rule->type));
    }
    if (element->rule->placing != MERGED) {
        set_member(
            element->node, JSON_LINE,
            cJSON_CreateNumber(c->lines_before + (double)XML_GetCurrentLineNumber(c->parser)));
    }
    c->values += 3;
}

// The oldest encoding, an element for each cell, is turned into CSV.
static void take_cell(Element *data, const char **attributes) {
    while (*attributes && strcmp(*attributes, "gid") != 0) {
        attributes += 2;
    }
    buffer_format(&data->text, "%s,", *attributes ? attributes[1] : "0");
}

static void start_element(void *user, const char *name, const char **attributes) {
    Converter *c = user;
    c->is_over_limits |= c->depth == JSON_MAX_NESTING || c->values > JSON_MAX_VALUES;
    if (c->is_over_limits) {
        XML_StopParser(c->parser, false);
        return;
    }
    Element *parent = c->depth > 0 ? &c->open[c->depth - 1] : NULL;
    Element *element = &c->open[c->depth++];
    *element = (Element){.rule = !parent ? &ROOT : parent->rule ? rule_for(name) : NULL};
    if (!element->rule) {
        return;
    }
    if (parent && parent->rule->text_key && !strcmp(name, "tile")) {
        take_cell(parent, attributes);
        element->rule = NULL;
        return;
    }
    element->node = parent ? place(element->rule, parent->node) : c->root;
    take_attributes(c, element, attributes);
}

static void take_text(void *user, const char *text, int size) {
    Converter *c = user;
    Element *element = c->depth > 0 ? &c->open[c->depth - 1] : NULL;
    if (element && element->rule && element->rule->text_key) {
        buffer_add(&element->text, text, (size_t)size);
    }
}

static void end_element(void *user, const char *name) {
    (void)name;
    Converter *c = user;
    Element *element = c->is_over_limits ? NULL : &c->open[--c->depth];
    if (element && element->text.size) {
        if (!json_get(element->node, element->rule->text_key)) {
            set_member(element->node, element->rule->text_key,
                       cJSON_CreateString(buffer_string(&element->text)));
        }
        heap_free(element->text.data);
    }
}

// Expat knows Unicode and Latin-1. This teaches it any other encoding of one byte to a character.
static int describe_encoding(void *user, const char *name, XML_Encoding *encoding) {
    (void)user;
    iconv_t converter = iconv_open("UTF-32LE", name);
    if ((intptr_t)converter == -1) {
        return XML_STATUS_ERROR;
    }
    for (size_t i = 0; i < COUNT_OF(encoding->map); i++) {
        char byte = (char)i;
        uint8_t wide[4];
        size_t room = sizeof wide;
        char *out = (char *)wide;
        iconv(converter, &(char *){&byte}, &(size_t){1}, &out, &room);
        iconv(converter, NULL, NULL, &out, &room); // It may be waiting for an accent.
        encoding->map[i] = room == 0 ? (int)get_u32(wide) : -1;
    }
    iconv_close(converter);
    return XML_STATUS_OK;
}

static void refuse_entity(void *user, const char *name, int is_parameter, const char *value,
                          int length, const char *base, const char *system_id,
                          const char *public_id, const char *notation) {
    (void)name, (void)is_parameter, (void)value, (void)length;
    (void)base, (void)system_id, (void)public_id, (void)notation;
    Converter *c = user;
    c->defines_entities = true;
    XML_StopParser(c->parser, false);
}

static cJSON *convert(TextFile file) {
    json_use_heap();
    Converter c = {.parser = XML_ParserCreate(NULL),
                   .lines_before = file.where.line,
                   .root = cJSON_CreateObject()};
    if (!c.parser) {
        report_error(file.where, "out of memory. Use smaller assets.");
        return NULL;
    }
    XML_SetUserData(c.parser, &c);
    XML_SetUnknownEncodingHandler(c.parser, describe_encoding, NULL);
    XML_SetEntityDeclHandler(c.parser, refuse_entity);
    XML_SetElementHandler(c.parser, start_element, end_element);
    XML_SetCharacterDataHandler(c.parser, take_text);
    bool ok = XML_Parse(c.parser, (const char *)file.rest.data, (int)file.rest.size, true);
    file.where.line += (int)XML_GetCurrentLineNumber(c.parser);
    if (c.is_over_limits) {
        json_report_limits(file.where);
    } else if (c.defines_entities) {
        report_error(file.where, "the XML defines entities, which can grow without limit. Save it "
                                 "from Tiled again.");
    } else if (!ok) {
        report_error(file.where, "the XML is damaged: %s. Save the map again, as UTF-8.",
                     XML_ErrorString(XML_GetErrorCode(c.parser)));
    }
    XML_ParserFree(c.parser);
    return ok ? c.root : NULL;
}

// In any encoding, only a byte order mark, zeros and white space come before the first `<`.
static bool is_xml(Bytes text) {
    uint32_t at = 0;
    while (at < text.size && (!text.data[at] || text.data[at] >= 0xFE || isspace(text.data[at]))) {
        at++;
    }
    return at < text.size && text.data[at] == '<';
}

const cJSON *tmx_load(Packer *packer, const char *path) {
    Buffer content;
    if (!source_read_text(packer, path, &content)) {
        return NULL;
    }
    TextFile file = {packer_where(packer, path), text_after_mark(buffer_bytes(&content))};
    Bytes text = word_trim(file.rest);
    if (text.size == 0) {
        report_error(file.where, "the file is empty. Save it from Tiled again.");
        return NULL;
    }
    if (!is_xml(text)) {
        return text_file_begin(&file, file.where, file.rest) ? json_parse(file) : NULL;
    }
    // An XML declaration must come first, so the blank lines above it are only counted. The end
    // stays, since half a character of UTF-16 can look like white space.
    Bytes xml = {text.data, file.rest.size - (uint32_t)(text.data - file.rest.data)};
    while (!word_trim(line_take(&file.rest)).size) {
        file.where.line++;
    }
    return convert((TextFile){file.where, xml});
}
