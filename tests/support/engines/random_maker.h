// tests/support/engines/random_maker.h: what the parts of random_module share: the dice, the bytes
// that have been written, and what the module has declared.
#ifndef TESTS_SUPPORT_ENGINES_RANDOM_MAKER_H
#define TESTS_SUPPORT_ENGINES_RANDOM_MAKER_H

#include "kernel/vm/instr.h"
#include "tests/support/engines/compare.h"

enum { TYPES = 10, IMPORTS = 3, FUNCTIONS = 9, GLOBALS = 5, POINTERS = 2, MOST_VALUES = 7 };
enum { EMPTY_BLOCK = 0x40 };

typedef struct {
    uint8_t types[MOST_VALUES];
    uint32_t count;
} Row;

typedef struct {
    Dice dice;
    uint8_t bytes[MIB];
    uint32_t size;
    Row params[TYPES], results[TYPES]; // The first POINTERS parameters hold addresses.
    uint32_t function_types[FUNCTIONS];
    uint32_t risk; // One in this many choices may trap.
    uint32_t function;
} Maker;

extern Maker maker;

// Each writes the locals and the code of the function at hand, but for its last `end`.
void random_mixture(uint32_t type);
void random_drill(uint32_t type);

static inline uint32_t below(uint32_t count) {
    return dice_below(&maker.dice, count);
}

static inline bool one_in(uint32_t count) {
    return dice_one_in(&maker.dice, count);
}

static inline void put(uint32_t byte) {
    ENSURE(maker.size < sizeof maker.bytes);
    maker.bytes[maker.size++] = (uint8_t)byte;
}

static inline void put_number(int64_t number) {
    for (; number < -64 || number > 63; number >>= 7) {
        put((uint32_t)number | 0x80);
    }
    put((uint32_t)number & 0x7F);
}

static inline void put_op(Opcode opcode) {
    if (opcode >= WASM_PREFIXED) {
        put(WASM_PREFIX);
    }
    put(opcode);
}

static inline void put_with(Opcode opcode, int64_t number) {
    put_op(opcode);
    put_number(number);
}

static inline ValueType any_type(void) {
    return one_in(3) ? TYPE_I32 : TYPE_I32 - below(4);
}

static inline void constant(ValueType type) {
    uint64_t bits = dice_value(&maker.dice, type);
    put(WASM_I32_CONST + TYPE_I32 - type);
    if (!type_is_float(type)) {
        put_number(type == TYPE_I32 ? (int32_t)bits : (int64_t)bits);
    }
    for (int i = 0; type_is_float(type) && i < (type == TYPE_F32 ? 4 : 8); i++) {
        put((uint8_t)(bits >> 8 * i));
    }
}

#endif
