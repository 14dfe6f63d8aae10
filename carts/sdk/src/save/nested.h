// A field that is a struct, or an array of them, in a save: a description, and then its bytes as
// they lie in memory. So a long array names its fields once.
#ifndef CARTTY_SRC_NESTED_H
#define CARTTY_SRC_NESTED_H

#include <cartty/save.h>

enum { SAVED_AS_NESTED = 9 }; // In place of a CtFieldType.

static inline bool is_nested(const CtField *field) {
    return field->type >= CT_FIELD_STRUCT;
}

uint32_t ct_nested_size(const CtField *field);
char *ct_nested_put(char *at, const CtField *field, const void *value); // Returns the end.

// False, with nothing changed, if none of it suits the field.
bool ct_nested_load(const CtField *field, void *value, const char *bytes, const char *end,
                    const CtRename *renames);

#endif
