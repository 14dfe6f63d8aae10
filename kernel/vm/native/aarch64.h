// kernel/vm/native/aarch64.h: how AArch64 instructions are spelt, for the two files of that back
// end. It needs only ARMv8.0.
#ifndef KERNEL_VM_NATIVE_AARCH64_H
#define KERNEL_VM_NATIVE_AARCH64_H

#include "kernel/vm/native/machine.h"

// The first operand is brought to X16 or V1 if it is not in a register, and the second to X17 or
// V2.
enum { X0 = 0, X16 = 16, X17, ZERO = 31, SP = 31, V0 = FIRST_FLOAT, V1, V2 };

enum {
    IF_EQ,
    IF_NE,
    IF_HS,
    IF_LO,
    IF_MI,
    IF_PL,
    IF_VS,
    IF_HI = 8,
    IF_LS,
    IF_GE,
    IF_LT,
    IF_GT,
    IF_LE
};

// Bits that choose the form of an instruction.
static const uint32_t A_WIDE = 1U << 31;
enum { A_DOUBLE = 1 << 22, A_SUBTRACTS = 1 << 30, A_SETS_FLAGS = 1 << 29 };

// With the registers in their usual fields. One that the instruction lacks is given as 0.
static inline void arm_put(Assembler *a, uint32_t opcode, Register d, Register n, Register m) {
    assembler_put(a, opcode | (m & 31U) << 16 | (n & 31U) << 5 | (d & 31U), 4);
}

static inline uint32_t arm_wide(ValueType type) {
    return type_is_wide(type) ? A_WIDE : 0;
}

static inline uint32_t arm_double(ValueType type) {
    return type_is_wide(type) ? A_DOUBLE : 0;
}

static inline Register arm_first(Assembler *a, ValueType type, Place x) {
    return place_register(a, type, x, type_is_float(type) ? V1 : X16);
}

static inline Register arm_second(Assembler *a, ValueType type, Place y) {
    return place_register(a, type, y, type_is_float(type) ? V2 : X17);
}

static inline void arm_compare_floats(Assembler *a, ValueType type, Register x, Register y) {
    arm_put(a, 0x1E202000 | arm_double(type), 0, x, y);
}

void arm_move(Assembler *a, ValueType type, Place to, Place from);
void arm_jump(Assembler *a, Condition condition, Label *label);

// d = x + y, or as `form` says with A_SUBTRACTS and A_SETS_FLAGS.
void arm_add(Assembler *a, uint32_t form, ValueType type, Register d, Register x, Place y);

// AND, ORR, EOR and ANDS are 0 to 3.
void arm_logical(Assembler *a, uint32_t which, ValueType type, Register d, Register x, Place y);

bool arm_unary(Assembler *a, Opcode opcode, Register d, Place x);
bool arm_binary_shifted(Assembler *a, Opcode opcode, Register d, Register x, Shifted y);
bool arm_binary(Assembler *a, Opcode opcode, Register d, Place x, Place y);

#endif
