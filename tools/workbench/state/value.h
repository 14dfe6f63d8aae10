// tools/workbench/state/value.h: one element of a field, read and written by its type.
#ifndef TOOLS_WORKBENCH_STATE_VALUE_H
#define TOOLS_WORKBENCH_STATE_VALUE_H

#include "tools/workbench/state/declared.h"

static inline bool field_is_reference(const Field *field) {
    return field->type >= FIELD_FUNCTION && field->type <= FIELD_NEEDED;
}

static inline bool field_is_struct(const Field *field) {
    return field->type >= CT_FIELD_STRUCT;
}

static inline bool field_is_number(const Field *field) {
    return field->type >= CT_FIELD_INT && field->type <= CT_FIELD_TEXT;
}

// A whole number, widened to 64 bits by its sign.
bool field_is_whole(const Field *field);
bool field_is_signed(const Field *field);
uint64_t value_bits(const Field *field, const uint8_t *at);

// For numbers. What does not fit becomes the nearest that does.
double value_get(const Field *field, const uint8_t *at);
void value_set(const Field *field, uint8_t *at, double value);

#endif
