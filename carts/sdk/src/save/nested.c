// The form is in docs/stored-files.md.
#include "nested.h"

#include <string.h>

#include "convert.h"

enum { AT_TYPE, AT_OFFSET, AT_SIZE, AT_COUNT, AT_PARTS_SIZE, HEAD_NUMBERS };

// The description of one field. Those of its own fields lie from `parts` to `end`.
typedef struct {
    CtField field;
    const char *parts;
    const char *end;
} Node;

static const CtLayout *layout_of(const CtField *field) {
    static const CtLayout PLAIN = {0};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): such a type is an address.
    return is_nested(field) ? (const CtLayout *)(uintptr_t)field->type : &PLAIN;
}

static uint32_t size_of_description(const CtField *field) {
    uint32_t size = strlen(field->name) + 1 + HEAD_NUMBERS * sizeof(uint16_t);
    for (uint32_t i = 0; i < layout_of(field)->field_count; i++) {
        size += size_of_description(&layout_of(field)->fields[i]);
    }
    return size;
}

uint32_t ct_nested_size(const CtField *field) {
    return size_of_description(field) + field->size * field->count;
}

static char *describe(char *at, const CtField *field, uint32_t offset) {
    uint16_t head[HEAD_NUMBERS] = {is_nested(field) ? SAVED_AS_NESTED : field->type, offset,
                                   field->size, field->count};
    char *head_at = stpcpy(at, field->name) + 1;
    at = head_at + sizeof head;
    for (uint32_t i = 0; i < layout_of(field)->field_count; i++) {
        const CtField *part = &layout_of(field)->fields[i];
        at = describe(at, part, part->offset);
    }
    head[AT_PARTS_SIZE] = at - head_at - sizeof head;
    memcpy(head_at, head, sizeof head);
    return at;
}

char *ct_nested_put(char *at, const CtField *field, const void *value) {
    return mempcpy(describe(at, field, 0), value, field->size * field->count);
}

static bool read_node(Node *node, const char *at, const char *end) {
    uint16_t head[HEAD_NUMBERS];
    const char *zero = memchr(at, 0, (size_t)(end - at));
    if (!zero || (size_t)(end - zero) <= sizeof head) {
        return false;
    }
    memcpy(head, zero + 1, sizeof head);
    node->field = (CtField){at, head[AT_TYPE], head[AT_OFFSET], head[AT_SIZE], head[AT_COUNT]};
    node->parts = zero + 1 + sizeof head;
    node->end = node->parts + head[AT_PARTS_SIZE];
    return head[AT_PARTS_SIZE] <= end - node->parts;
}

static bool fits_in(const CtField *field, uint32_t size) {
    return field->offset + (uint64_t)field->size * field->count <= size;
}

static bool find_part(Node *part, const Node *whole, const char *name) {
    for (part->end = whole->parts; read_node(part, part->end, whole->end);) {
        if (!strcmp(part->field.name, name)) {
            return fits_in(&part->field, whole->field.size);
        }
    }
    return false;
}

static bool find_renamed(Node *part, const Node *whole, const char *name, const CtRename *renames) {
    bool found = find_part(part, whole, name);
    for (const CtRename *rename = renames; !found && rename->field; rename++) {
        const char *dot = strrchr(rename->field, '.');
        found = dot && !strcmp(dot + 1, name) && find_part(part, whole, rename->old);
    }
    return found;
}

static bool load(const CtField *field, char *value, const Node *old, const char *bytes,
                 const CtRename *renames) {
    if (!is_nested(field) || old->field.type != SAVED_AS_NESTED) {
        return !is_nested(field) && ct_convert_field(field, value, &old->field, bytes);
    }
    bool has_any = false;
    for (uint32_t i = 0; i < layout_of(field)->field_count; i++) {
        const CtField *fresh = &layout_of(field)->fields[i];
        Node part;
        bool found = find_renamed(&part, old, fresh->name, renames);
        for (uint32_t item = 0; found && item < field->count && item < old->field.count; item++) {
            has_any |= load(fresh, value + item * field->size + fresh->offset, &part,
                            bytes + item * old->field.size + part.field.offset, renames);
        }
    }
    return has_any;
}

bool ct_nested_load(const CtField *field, void *value, const char *bytes, const char *end,
                    const CtRename *renames) {
    Node whole;
    return read_node(&whole, bytes, end) && fits_in(&whole.field, (uint32_t)(end - whole.end)) &&
           load(field, value, &whole, whole.end, renames);
}
