#include "kernel/cart/lines.h"

typedef struct {
    uint32_t row_count;
    uint32_t place_count;
    const uint8_t *rows;
    const uint8_t *places;
    Bytes strings;
} Parts;

static Parts parts_of(Bytes table) {
    if (table.size < LINES_HEADER_BYTES) {
        return (Parts){0};
    }
    uint32_t row_count = get_u32(table.data);
    uint32_t place_count = get_u32(table.data + 4);
    uint64_t places_at = LINES_HEADER_BYTES + (uint64_t)row_count * LINES_ROW_BYTES;
    uint64_t strings_at = places_at + (uint64_t)place_count * LINES_PLACE_BYTES;
    if (strings_at > table.size) {
        return (Parts){0};
    }
    return (Parts){row_count, place_count, table.data + LINES_HEADER_BYTES, table.data + places_at,
                   bytes_slice(table, (uint32_t)strings_at, table.size - (uint32_t)strings_at)};
}

// A length byte, then the characters.
static Bytes string_at(Bytes strings, uint32_t offset) {
    bool fits = offset < strings.size && range_fits(offset + 1, strings.data[offset], strings.size);
    return fits ? bytes_slice(strings, offset + 1, strings.data[offset]) : BYTES_OF("");
}

uint32_t lines_find(Bytes table, uint32_t site) {
    Parts parts = parts_of(table);
    uint32_t place = 0;
    for (uint32_t low = 0, high = parts.row_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        const uint8_t *row = parts.rows + (size_t)middle * LINES_ROW_BYTES;
        if (get_u32(row) <= site) {
            place = get_u32(row + 4);
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return place;
}

bool lines_place(Bytes table, uint32_t number, Place *place) {
    Parts parts = parts_of(table);
    if (number == 0 || number > parts.place_count) {
        return false;
    }
    const uint8_t *row = parts.places + (size_t)(number - 1) * LINES_PLACE_BYTES;
    *place =
        (Place){string_at(parts.strings, get_u32(row)), string_at(parts.strings, get_u32(row + 4)),
                get_u32(row + 8), get_u32(row + 12)};
    return place->inlined_at < number;
}
