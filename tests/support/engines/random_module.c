// Random modules that lean on what a compiler may get wrong and binaryen's seldom try. This writes
// their sections. Their functions are mixtures in half of them, and drills in the rest.
#include "tests/support/engines/random_maker.h"

Maker maker;

// Gives where a length is to be filled in.
static uint32_t begin_sized(void) {
    maker.size += 3;
    return maker.size;
}

static void end_sized(uint32_t start) {
    uint32_t size = maker.size - start;
    memcpy(maker.bytes + start - 3, (uint8_t[]){size | 0x80, size >> 7 | 0x80, size >> 14}, 3);
}

static void body(void (*write)(uint32_t type)) {
    uint32_t start = begin_sized();
    write(maker.function_types[maker.function]);
    put(WASM_END);
    end_sized(start);
}

static uint32_t begin_section(uint32_t id, uint32_t count) {
    put(id);
    uint32_t start = begin_sized();
    put_number(count);
    return start;
}

static void put_all(Bytes bytes) {
    for (uint32_t i = 0; i < bytes.size; i++) {
        put(bytes.data[i]);
    }
}

static Row put_row(uint32_t pointers, uint32_t count) {
    Row row = {.count = count};
    put(count);
    for (uint32_t i = 0; i < count; i++) {
        put(row.types[i] = (uint8_t)(i < pointers ? TYPE_I32 : any_type()));
    }
    return row;
}

static void declare_functions(void) {
    uint32_t start = begin_section(1, TYPES);
    for (int i = 0; i < TYPES; i++) {
        put(0x60);
        maker.params[i] = put_row(POINTERS, POINTERS + below(MOST_VALUES - POINTERS + 1));
        maker.results[i] = put_row(0, below(one_in(3) ? MOST_VALUES : 2));
    }
    end_sized(start);
    start = begin_section(2, IMPORTS);
    for (int i = 0; i < FUNCTIONS; i++) {
        if (i == IMPORTS) {
            end_sized(start);
            start = begin_section(3, FUNCTIONS - IMPORTS);
        }
        put_all(i < IMPORTS ? BYTES_OF("\1m\1f\0") : BYTES_OF(""));
        put(maker.function_types[i] = below(TYPES));
    }
    end_sized(start);
}

static void declare_state(void) {
    put_all(BYTES_OF("\x04\x05\x01\x70\x01\x0C\x0C")); // A table of 12.
    put_all(BYTES_OF("\x05\x04\x01\x01\x01"));         // A memory of one page,
    put(1 + below(2));                                 // which may grow.
    uint32_t start = begin_section(6, GLOBALS);
    put_all(BYTES_OF("\x7F\x01\x41\x80\xC0\x00\x0B")); // The stack pointer, at 8192.
    for (ValueType type = TYPE_I32; type >= TYPE_F64; type--) {
        put(type);
        put(1);
        constant(type);
        put(WASM_END);
    }
    end_sized(start);
    start = begin_section(7, FUNCTIONS);
    for (int i = 0; i < FUNCTIONS; i++) {
        put_all((Bytes){(uint8_t[]){1, 'a' + i, EXTERN_FUNCTION, i}, 4});
    }
    end_sized(start);
    start = begin_section(9, 1);
    put_all(BYTES_OF("\0\x41\0\x0B"));
    put(FUNCTIONS);
    for (uint32_t i = 0; i < FUNCTIONS; i++) {
        put(i);
    }
    end_sized(start);
}

Bytes random_module(uint64_t seed) {
    maker.dice = (Dice){seed * 0x2545F4914F6CDD1D};
    maker.size = 0;
    maker.risk = 4U << below(6);
    bool has_drills = one_in(2);
    put_all(BYTES_OF("\0asm\1\0\0\0"));
    declare_functions();
    declare_state();
    uint32_t start = begin_section(10, FUNCTIONS - IMPORTS);
    for (maker.function = IMPORTS; maker.function < FUNCTIONS; maker.function++) {
        body(has_drills ? random_drill : random_mixture);
    }
    end_sized(start);
    return (Bytes){maker.bytes, maker.size};
}
