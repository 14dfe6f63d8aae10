#include "tools/workbench/state/value.h"

#include <math.h>

bool field_is_whole(const Field *field) {
    return field_is_signed(field) || field->type == CT_FIELD_UNSIGNED;
}

bool field_is_signed(const Field *field) {
    return field->type == CT_FIELD_INT || field->type == CT_FIELD_TEXT;
}

uint64_t value_bits(const Field *field, const uint8_t *at) {
    uint64_t bits = 0;
    memcpy(&bits, at, field->size_bytes);
    uint32_t unused = 64 - 8 * field->size_bytes;
    return field_is_signed(field) ? (uint64_t)((int64_t)(bits << unused) >> unused) : bits;
}

double value_get(const Field *field, const uint8_t *at) {
    if (field->type == CT_FIELD_FLOAT) {
        return field->size_bytes == sizeof(float) ? get_f32(at) : get_f64(at);
    }
    uint64_t bits = value_bits(field, at);
    return field_is_signed(field) ? (double)(int64_t)bits : (double)bits;
}

void value_set(const Field *field, uint8_t *at, double value) {
    value = isnan(value) ? 0 : value;
    if (field->type == CT_FIELD_FLOAT && field->size_bytes == sizeof(float)) {
        put_f32(at, (float)value);
    } else if (field->type == CT_FIELD_FLOAT) {
        put_f64(at, value);
    } else if (field->type == CT_FIELD_BOOL) {
        *at = value != 0;
    } else {
        value = round(value); // As the SDK converts a save.
        uint64_t most = UINT64_MAX >> (64 - 8 * field->size_bytes + field_is_signed(field));
        uint64_t least = field_is_signed(field) ? ~most : 0;
        uint64_t bits = value >= (double)most             ? most
                        : value <= (double)(int64_t)least ? least
                        : value < 0                       ? (uint64_t)(int64_t)value
                                                          : (uint64_t)value;
        memcpy(at, &bits, field->size_bytes);
    }
}
