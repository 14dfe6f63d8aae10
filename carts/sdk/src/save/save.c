// The form is in docs/stored-files.md.
#include <cartty/save.h>
#include <string.h>

#include "convert.h"
#include "nested.h"

static const char MAGIC[4] = "CTF1";

enum { AT_TYPE, AT_SIZE, AT_COUNT, HEAD_BYTES = 4, MOST_BYTES = 64 * 1024 };

// One field in the save.
typedef struct {
    const char *owner; // Its struct's name, which it starts with.
    CtField field;
    const char *bytes;
    const char *end;
} Entry;

static const char *after_string(const char *at, const char *end) {
    const char *zero = at ? memchr(at, 0, (size_t)(end - at)) : NULL;
    return zero ? zero + 1 : NULL;
}

// A save that is not by field has no entries.
static Entry before_first(const char *save, uint32_t size) {
    bool is_ours = size >= sizeof MAGIC && !memcmp(save, MAGIC, sizeof MAGIC);
    return (Entry){.end = save + (is_ours ? sizeof MAGIC : size)};
}

static bool next_entry(Entry *entry, const char *end) {
    const char *owner = entry->end;
    const char *name = after_string(owner, end);
    const uint8_t *head = (const uint8_t *)after_string(name, end);
    if (!head || end - (const char *)head < HEAD_BYTES) {
        return false;
    }
    CtField field = {name, head[AT_TYPE], 0, head[AT_SIZE],
                     head[AT_COUNT] | head[AT_COUNT + 1] << 8};
    const char *bytes = (const char *)head + HEAD_BYTES;
    if (field.size * field.count > (uint32_t)(end - bytes)) {
        return false;
    }
    *entry = (Entry){owner, field, bytes, bytes + field.size * field.count};
    return true;
}

static bool is_called(const Entry *entry, const char *owner, const char *name) {
    const char *dot = strchr(name, '.');
    size_t length = dot ? (size_t)(dot - name) : strlen(owner);
    return !strncmp(entry->owner, dot ? name : owner, length) && !entry->owner[length] &&
           !strcmp(entry->field.name, dot ? dot + 1 : name);
}

static bool load_field(const char *save, uint32_t size, const CtLayout *layout,
                       const CtField *field, const char *name, char *value,
                       const CtRename *renames) {
    for (Entry entry = before_first(save, size); next_entry(&entry, save + size);) {
        if (is_called(&entry, layout->name, name)) {
            return entry.field.type == SAVED_AS_NESTED
                       ? ct_nested_load(field, value + field->offset, entry.bytes, entry.end,
                                        renames)
                       : ct_convert_field(field, value + field->offset, &entry.field, entry.bytes);
        }
    }
    return false;
}

bool ct_load_layout(const CtLayout *layout, void *value, const CtRename *renames) {
    char *save = __builtin_alloca(ct_save_size() + 1);
    uint32_t size = ct_load(save, ct_save_size());
    bool has_any = false;
    for (const CtField *field = layout->fields; field < layout->fields + layout->field_count;
         field++) {
        bool found = load_field(save, size, layout, field, field->name, value, renames);
        for (const CtRename *rename = renames; !found && rename->field; rename++) {
            found = !strcmp(rename->field, field->name) &&
                    load_field(save, size, layout, field, rename->old, value, renames);
        }
        has_any |= found;
    }
    return has_any;
}

// Closes the gaps that this struct's entries leave, and returns the end of what stays.
static char *keep_others(char *save, uint32_t size, const CtLayout *layout) {
    char *to = save + sizeof MAGIC;
    for (Entry entry = before_first(save, size); next_entry(&entry, save + size);) {
        if (strcmp(entry.owner, layout->name) != 0) {
            size_t length = (size_t)(entry.end - entry.owner);
            to = (char *)memmove(to, entry.owner, length) + length;
        }
    }
    memcpy(save, MAGIC, sizeof MAGIC);
    return to;
}

static uint32_t size_of_entries(const CtLayout *layout) {
    uint32_t size = 0;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const CtField *field = &layout->fields[i];
        size += strlen(layout->name) + strlen(field->name) + 2 + HEAD_BYTES +
                (is_nested(field) ? ct_nested_size(field) : field->size * field->count);
    }
    return size;
}

static char *put(char *at, const void *bytes, size_t size) {
    return (char *)memcpy(at, bytes, size) + size;
}

bool ct_save_layout(const CtLayout *layout, const void *value) {
    uint32_t own_size = size_of_entries(layout);
    if (own_size > MOST_BYTES) {
        return false;
    }
    uint32_t room = sizeof MAGIC + ct_save_size() + own_size;
    room = room < MOST_BYTES ? room : MOST_BYTES;
    char *save = __builtin_alloca(room);
    char *at = keep_others(save, ct_load(save, room), layout);
    if (own_size > (uint32_t)(save + room - at)) {
        return false;
    }
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const CtField *field = &layout->fields[i];
        const char *bytes = (const char *)value + field->offset;
        CtField stored =
            is_nested(field)
                ? (CtField){.type = SAVED_AS_NESTED, .size = 1, .count = ct_nested_size(field)}
                : *field;
        const uint8_t head[HEAD_BYTES] = {stored.type, stored.size, stored.count,
                                          stored.count >> 8};
        at = put(at, layout->name, strlen(layout->name) + 1);
        at = put(at, field->name, strlen(field->name) + 1);
        at = put(at, head, sizeof head);
        at = is_nested(field) ? ct_nested_put(at, field, bytes)
                              : put(at, bytes, field->size * field->count);
    }
    return ct_save(save, (uint32_t)(at - save));
}
