#include "kernel/world/layout.h"

#include "kernel/cart/constants.h"

// CtLayout and CtField, in words.
enum { LAYOUT_NAME, LAYOUT_SIZE, LAYOUT_FIELD_COUNT, LAYOUT_FIELDS, LAYOUT_WORDS };
enum { FIELD_NAME, FIELD_TYPE, FIELD_OFFSET, FIELD_SIZE, FIELD_COUNT, FIELD_WORDS };

bool vm_read_words(Vm *vm, uint64_t address, uint32_t *words, uint32_t count) {
    const uint8_t *in = vm_bytes(vm, address, count * sizeof *words);
    if (in) {
        memcpy(words, in, count * sizeof *words);
    }
    return in;
}

bool vm_read_name(Vm *vm, uint64_t address, char *name, int capacity) {
    for (int i = 0; i < capacity && (i == 0 || name[i - 1]); i++) {
        const uint8_t *in = vm_bytes(vm, address + (uint64_t)i, 1);
        if (!in) {
            return false;
        }
        name[i] = (char)*in;
    }
    return true;
}

bool layout_read(Layout *layout, Vm *vm, uint32_t address) {
    uint32_t head[LAYOUT_WORDS];
    if (!vm_read_words(vm, address, head, LAYOUT_WORDS) ||
        !vm_read_name(vm, head[LAYOUT_NAME], layout->name, NAME_BYTES)) {
        return false;
    }
    layout->size_bytes = head[LAYOUT_SIZE];
    layout->field_count = head[LAYOUT_FIELD_COUNT];
    for (uint32_t i = 0; i < min_u32(layout->field_count, SET_MAX_FIELDS); i++) {
        uint32_t row[FIELD_WORDS];
        if (!vm_read_words(vm, head[LAYOUT_FIELDS] + (uint64_t)i * sizeof row, row, FIELD_WORDS)) {
            return false;
        }
        layout->fields[i] =
            (Field){"", row[FIELD_TYPE], row[FIELD_OFFSET], row[FIELD_SIZE], row[FIELD_COUNT]};
        if (!vm_read_name(vm, row[FIELD_NAME], layout->fields[i].name, NAME_BYTES)) {
            return false;
        }
    }
    return true;
}

bool field_is_valid(const Field *field, uint32_t item_bytes) {
    uint32_t size = field->size_bytes;
    bool is_whole = size == 1 || size == 2 || size == 4 || size == 8;
    bool suits_type = field->type >= CT_FIELD_STRUCT                                    ? size > 0
                      : field->type == CT_FIELD_INT || field->type == CT_FIELD_UNSIGNED ? is_whole
                      : field->type == CT_FIELD_FLOAT ? size == 4 || size == 8
                      : field->type == CT_FIELD_BOOL || field->type == CT_FIELD_TEXT ? size == 1
                      : field->type == CT_FIELD_ENTITY || field->type == CT_FIELD_ASSET
                          ? size == 4
                          : field->type == CT_FIELD_VEC && size == 2 * sizeof(float);
    return suits_type && !field->name[NAME_BYTES - 1] &&
           range_fits(field->offset, (uint64_t)size * field->count, item_bytes);
}
