// kernel/vm/native/x86_64.h: how x86-64 instructions are spelt, for the two files of that back end.
// It needs only SSE2. The calling convention is System V's.
#ifndef KERNEL_VM_NATIVE_X86_64_H
#define KERNEL_VM_NATIVE_X86_64_H

#include "kernel/vm/native/machine.h"

enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15 };
enum { XMM0 = FIRST_FLOAT, XMM1 };

// An opcode is its last byte, with any of these.
enum {
    X_0F = 1 << 8,
    X_3A = 1 << 9, // After 0F.
    X_WIDE = 1 << 10,
    X_BYTE = 1 << 11, // Its registers are bytes.
    X_66 = 0x66 << 16,
    X_F2 = 0xF2 << 16,
    X_F3 = 0xF3 << 16,
};

// The operations that share a form, by their number in it.
typedef enum { X_ADD, X_OR, X_ADC, X_SBB, X_AND, X_SUB, X_XOR, X_CMP } X86Arithmetic;

enum {
    IF_O,
    IF_B = 2,
    IF_AE,
    IF_E,
    IF_NE,
    IF_BE,
    IF_A,
    IF_S,
    IF_P = 10,
    IF_L = 12,
    IF_GE,
    IF_LE,
    IF_G
};

// `reg` may be an extension of the opcode. A constant as `other` is a literal, and then no
// immediate may follow.
void x86_put(Assembler *a, uint32_t opcode, Register reg, Place other);

// to = to (operation) from. They are not both in memory.
void x86_arithmetic(Assembler *a, X86Arithmetic operation, uint32_t wide, Place to, Place from);

void x86_move(Assembler *a, ValueType type, Place to, Place from);
void x86_jump(Assembler *a, Condition condition, Label *label);

bool x86_unary(Assembler *a, Opcode opcode, Register d, Place x);
bool x86_binary_shifted(Assembler *a, Opcode opcode, Register d, Register x, Shifted y);
bool x86_binary(Assembler *a, Opcode opcode, Register d, Place x, Place y);

static inline uint32_t x86_wide(ValueType type) {
    return type_is_wide(type) ? X_WIDE : 0;
}

// The prefix of an operation on one float.
static inline uint32_t x86_scalar(ValueType type) {
    return (type == TYPE_F32 ? X_F3 : X_F2) | X_0F;
}

static inline void x86_compare_floats(Assembler *a, ValueType type, Register x, Place y) {
    x86_put(a, (type == TYPE_F32 ? 0 : X_66) | X_0F | 0x2E, x, y);
}

// Whether it can be the immediate of an operation of that width.
static inline bool x86_is_immediate(Place place, uint32_t wide) {
    return place.kind == IS_CONSTANT && (!wide || (int64_t)place.bits == (int32_t)place.bits);
}

#endif
