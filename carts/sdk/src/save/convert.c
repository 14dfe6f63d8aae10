#include "convert.h"

#include <string.h>

// Holds every value of every type exactly: one of the two is zero.
typedef struct {
    __int128 whole;
    double real;
} Number;

static bool is_number(const CtField *field) {
    uint32_t size = field->size;
    if (field->type == CT_FIELD_FLOAT) {
        return size == sizeof(float) || size == sizeof(double);
    }
    return (field->type == CT_FIELD_INT || field->type == CT_FIELD_UNSIGNED ||
            field->type == CT_FIELD_BOOL) &&
           (size == 1 || size == 2 || size == 4 || size == 8);
}

static Number get_number(const CtField *field, const char *at) {
    union {
        uint64_t bits;
        float narrow;
        double wide;
    } raw = {0};
    memcpy(&raw, at, field->size);
    if (field->type == CT_FIELD_FLOAT) {
        return (Number){.real = field->size == sizeof(float) ? raw.narrow : raw.wide};
    }
    uint32_t spare = 64 - 8 * field->size;
    return field->type == CT_FIELD_INT ? (Number){.whole = (int64_t)(raw.bits << spare) >> spare}
                                       : (Number){.whole = raw.bits};
}

// NaN is zero.
static __int128 whole_of(Number number) {
    double real = __builtin_round(number.real);
    return real >= 0x1p64    ? (__int128)UINT64_MAX
           : real <= -0x1p63 ? INT64_MIN
           : real > 0        ? (__int128)(uint64_t)real
           : real < 0        ? (__int128)(int64_t)real
                             : number.whole;
}

static void put_number(const CtField *field, char *at, Number number) {
    __int128 whole = whole_of(number);
    if (field->type == CT_FIELD_FLOAT) {
        double wide = number.whole > 0   ? (double)(uint64_t)whole
                      : number.whole < 0 ? (double)(int64_t)whole
                                         : number.real;
        float narrow = (float)wide;
        memcpy(at, field->size == sizeof narrow ? (void *)&narrow : &wide, field->size);
        return;
    }
    bool is_signed = field->type == CT_FIELD_INT;
    __int128 most = UINT64_MAX >> (64 - 8 * field->size + is_signed);
    __int128 least = is_signed ? -most - 1 : 0;
    whole = field->type == CT_FIELD_BOOL ? whole || number.real != 0
            : whole > most               ? most
            : whole < least              ? least
                                         : whole;
    memcpy(at, &whole, field->size);
}

// A string that has to be cut still ends, and not within a character.
static void copy_text(char *into, uint32_t room, const char *text, uint32_t size) {
    if (size > room && room > 1 && !memchr(text, 0, room)) {
        for (size = room - 1; size > 0 && (text[size] & 0xC0) == 0x80;) {
            size--;
        }
    }
    memset(into, 0, room);
    memcpy(into, text, size < room ? size : room);
}

bool ct_convert_field(const CtField *to, void *into, const CtField *from, const void *bytes) {
    uint32_t count = to->count < from->count ? to->count : from->count;
    bool is_same = to->type == from->type && to->size == from->size;
    if (is_same && to->type == CT_FIELD_TEXT) {
        copy_text(into, to->count, bytes, from->count);
    } else if (is_same && to->type != CT_FIELD_BOOL) {
        memcpy(into, bytes, count * to->size);
    } else if (is_number(to) && is_number(from)) {
        for (uint32_t i = 0; i < count; i++) {
            put_number(to, (char *)into + i * to->size,
                       get_number(from, (const char *)bytes + i * from->size));
        }
    } else {
        return false;
    }
    return true;
}
