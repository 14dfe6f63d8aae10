// The x86-64 back end: arithmetic and conversions.
#include "kernel/vm/native/x86_64.h"

typedef enum { X_ROL, X_ROR, X_SHL = 4, X_SHR, X_SAR = 7 } Shift;

static void copy(Assembler *a, ValueType type, Register to, Place from) {
    if (!is_register(from, to)) {
        x86_move(a, type, in_register(to), from);
    }
}

// Puts x in d, for an instruction that writes over its first operand, and gives the second.
static Place overlay(Assembler *a, Opcode opcode, ValueType type, Register d, Place x, Place y) {
    if (is_register(y, d) && opcode_swaps(opcode)) {
        return x;
    }
    if (is_register(y, d) && !is_register(x, d)) {
        Register spare = type_is_float(type) ? XMM1 : RCX;
        copy(a, type, spare, y);
        y = in_register(spare);
    }
    copy(a, type, d, x);
    return y;
}

static void shift_by(Assembler *a, Shift shift, uint32_t wide, Register d, uint64_t count) {
    x86_put(a, wide | 0xC1, shift, in_register(d));
    assembler_put(a, count, 1);
}

static void shift_value(Assembler *a, Shift shift, ValueType type, Register d, Place x, Place y) {
    if (y.kind == IS_CONSTANT) {
        copy(a, type, d, x);
        shift_by(a, shift, x86_wide(type), d, y.bits);
    } else {
        copy(a, type, RCX, y);
        copy(a, type, d, x);
        x86_put(a, x86_wide(type) | 0xD3, shift, in_register(d));
    }
}

static void add(Assembler *a, ValueType type, Register d, Place x, Place y) {
    uint32_t wide = x86_wide(type);
    bool is_apart = x.kind == IN_REGISTER && x.reg != d && !is_register(y, d);
    if (is_apart && x86_is_immediate(y, wide)) {
        x86_put(a, wide | 0x8D, d, in_memory(x.reg, (int32_t)y.bits));
    } else if (is_apart && y.kind == IN_REGISTER) {
        x86_put(a, wide | 0x8D, d, (Place){IN_MEMORY, x.reg, y.reg, 0, 0, 0});
    } else {
        x86_arithmetic(a, X_ADD, wide, in_register(d), overlay(a, WASM_I32_ADD, type, d, x, y));
    }
}

static void multiply(Assembler *a, ValueType type, Register d, Place x, Place y) {
    uint32_t wide = x86_wide(type);
    if (x86_is_immediate(y, wide)) {
        x86_put(a, wide | 0x69, d, x);
        assembler_put(a, y.bits, 4);
    } else {
        x86_put(a, wide | X_0F | 0xAF, d, overlay(a, WASM_I32_MUL, type, d, x, y));
    }
}

// Multiplies by the reciprocal of `divisor`, which is from 2 to INT32_MAX. With s the logarithm of
// the divisor rounded up, 2^(31 + s) / divisor + 1 is exact enough for every signed dividend, and
// one bit more for every unsigned one. That bit is 2^32, so the dividend is added instead.
static void divide_by_constant(Assembler *a, Opcode opcode, Register d, Place x, uint32_t divisor) {
    bool is_signed = opcode == WASM_I32_DIV_S || opcode == WASM_I32_REM_S;
    uint32_t log = 32 - (uint32_t)__builtin_clz(divisor - 1);
    Place rax = in_register(RAX);
    Place rcx = in_register(RCX);
    x86_put(a, is_signed ? X_WIDE | 0x63 : 0x8B, RCX, x);
    x86_move(a, TYPE_I32, rax,
             constant((uint32_t)((1ULL << (32 - is_signed + log)) / divisor + 1)));
    multiply(a, TYPE_I64, RAX, rax, rcx);
    if (is_signed) {
        shift_by(a, X_SAR, X_WIDE, RAX, 31 + log);
        x86_put(a, X_0F | 0xBA, 4, rcx); // bt: a negative quotient is one too low.
        assembler_put(a, 31, 1);
        x86_arithmetic(a, X_ADC, 0, rax, constant(0));
    } else {
        shift_by(a, X_SHR, X_WIDE, RAX, 32);
        add(a, TYPE_I64, RAX, rax, rcx);
        shift_by(a, X_SHR, X_WIDE, RAX, log);
    }
    if (opcode >= WASM_I32_REM_S) {
        multiply(a, TYPE_I32, RAX, rax, constant(divisor));
        x86_arithmetic(a, X_SUB, 0, rcx, rax);
    }
    copy(a, TYPE_I32, d, opcode >= WASM_I32_REM_S ? rcx : rax);
}

// `opcode` is the 32-bit form.
static void divide(Assembler *a, Opcode opcode, ValueType type, Register d, Place x, Place y) {
    uint32_t wide = x86_wide(type);
    bool is_signed = opcode == WASM_I32_DIV_S || opcode == WASM_I32_REM_S;
    if (!wide && y.kind == IS_CONSTANT && y.bits >= 2 && y.bits <= INT32_MAX) {
        divide_by_constant(a, opcode, d, x, (uint32_t)y.bits);
        return;
    }
    Place rcx = in_register(RCX);
    copy(a, type, RCX, y);
    x86_put(a, wide | 0x85, RCX, rcx);
    x86_jump(a, IF_E, &a->slow);
    if (is_signed) {
        x86_arithmetic(a, X_CMP, wide, rcx, constant(UINT64_MAX));
        x86_jump(a, IF_E, &a->slow);
    }
    copy(a, type, RAX, x);
    copy(a, TYPE_I64, XMM1, in_register(RDX)); // Which may hold a variable.
    if (is_signed) {
        assembler_put(a, wide ? 0x9948 : 0x99, wide ? 2 : 1); // cqo, cdq
    } else {
        copy(a, TYPE_I32, RDX, constant(0));
    }
    x86_put(a, wide | 0xF7, is_signed ? 7 : 6, rcx);
    copy(a, type, d, in_register(opcode >= WASM_I32_REM_S ? RDX : RAX));
    if (d != RDX) {
        copy(a, TYPE_I64, RDX, in_register(XMM1));
    }
}

// `opcode` is the 32-bit form.
static void integer_binary(Assembler *a, Opcode opcode, ValueType type, Register d, Place x,
                           Place y) {
    X86Arithmetic operation = X_SUB;
    switch (opcode) {
    case WASM_I32_ADD: add(a, type, d, x, y); return;
    case WASM_I32_MUL: multiply(a, type, d, x, y); return;
    case WASM_I32_SHL: shift_value(a, X_SHL, type, d, x, y); return;
    case WASM_I32_SHR_S: shift_value(a, X_SAR, type, d, x, y); return;
    case WASM_I32_SHR_U: shift_value(a, X_SHR, type, d, x, y); return;
    case WASM_I32_ROTL: shift_value(a, X_ROL, type, d, x, y); return;
    case WASM_I32_ROTR: shift_value(a, X_ROR, type, d, x, y); return;
    case WASM_I32_SUB: break;
    case WASM_I32_AND: operation = X_AND; break;
    case WASM_I32_OR: operation = X_OR; break;
    case WASM_I32_XOR: operation = X_XOR; break;
    default: divide(a, opcode, type, d, x, y); return;
    }
    x86_arithmetic(a, operation, x86_wide(type), in_register(d), overlay(a, opcode, type, d, x, y));
}

static void shift_float(Assembler *a, ValueType type, Register d, bool is_left, uint32_t count) {
    x86_put(a, X_66 | X_0F | (type == TYPE_F32 ? 0x72 : 0x73), is_left ? 6 : 2, in_register(d));
    assembler_put(a, count, 1);
}

static void clear_sign(Assembler *a, ValueType type, Register d) {
    shift_float(a, type, d, true, 1);
    shift_float(a, type, d, false, 1);
}

// The CPU's own gives its second operand for equal ones, so zeros' signs are combined first.
static void extreme(Assembler *a, bool is_max, ValueType type, Register d, Place x, Place y) {
    Label unequal = {0};
    copy(a, type, XMM1, y);
    x86_compare_floats(a, type, XMM1, x);
    x86_jump(a, IF_P, &a->slow);
    copy(a, type, d, x);
    x86_jump(a, IF_NE, &unequal);
    x86_put(a, X_0F | (is_max ? 0x54 : 0x56), XMM1, in_register(d));
    label_bind(a, &unequal);
    x86_put(a, x86_scalar(type) | (is_max ? 0x5F : 0x5D), d, in_register(XMM1));
}

// `opcode` is the 32-bit form.
static void float_binary(Assembler *a, Opcode opcode, ValueType type, Register d, Place x,
                         Place y) {
    static const uint8_t OPCODES[] = {0x58, 0x5C, 0x59, 0x5E};
    if (opcode <= WASM_F32_DIV) {
        x86_put(a, x86_scalar(type) | OPCODES[opcode - WASM_F32_ADD], d,
                overlay(a, opcode, type, d, x, y));
    } else if (opcode <= WASM_F32_MAX) {
        extreme(a, opcode == WASM_F32_MAX, type, d, x, y);
    } else {
        uint32_t sign_bit = type == TYPE_F32 ? 31 : 63;
        copy(a, type, XMM1, y);
        shift_float(a, type, XMM1, false, sign_bit);
        shift_float(a, type, XMM1, true, sign_bit);
        copy(a, type, d, x);
        clear_sign(a, type, d);
        x86_put(a, X_0F | 0x56, d, in_register(XMM1));
    }
}

bool x86_binary(Assembler *a, Opcode opcode, Register d, Place x, Place y) {
    ValueType type = opcode_operand_type(opcode);
    (type_is_float(type) ? float_binary : integer_binary)(a, opcode_narrow(opcode), type, d, x, y);
    return true;
}

bool x86_binary_shifted(Assembler *a, Opcode opcode, Register d, Register x, Shifted y) {
    bool fits = opcode_narrow(opcode) == WASM_I32_ADD && y.shift == WASM_I32_SHL && y.count <= 3;
    if (fits) {
        x86_put(a, x86_wide(opcode_operand_type(opcode)) | 0x8D, d,
                (Place){IN_MEMORY, x, y.reg, (uint8_t)y.count, 0, 0});
    }
    return fits;
}

// bsr and bsf give nothing for zero.
static void count_zeros(Assembler *a, bool leading, ValueType type, Register d, Place x) {
    uint32_t bits = type == TYPE_I64 ? 64 : 32;
    copy(a, TYPE_I32, RCX, constant(leading ? 2 * bits - 1 : bits));
    x86_put(a, x86_wide(type) | X_0F | (leading ? 0xBD : 0xBC), d, x);
    x86_put(a, X_0F | 0x40 | IF_E, d, in_register(RCX));
    if (leading) {
        x86_arithmetic(a, X_XOR, 0, in_register(d), constant(bits - 1));
    }
}

// An instruction that writes part of d would wait for whatever last wrote the rest.
static void fresh_float(Assembler *a, uint32_t opcode, Register d, Place x) {
    if (!is_register(x, d)) {
        copy(a, TYPE_F64, d, constant(0));
    }
    x86_put(a, opcode, d, x);
}

// What does not fit comes out as the lowest integer, and C looks at it again.
static void to_integer(Assembler *a, Opcode opcode, Register d, Place x) {
    bool is_signed = !opcode_is_unsigned_conversion(opcode);
    uint32_t wide = x86_wide(opcode_result_type(opcode));
    Place result = in_register(d);
    x86_put(a, x86_scalar(opcode_operand_type(opcode)) | (is_signed ? wide : X_WIDE) | 0x2C, d, x);
    if (is_signed) {
        x86_arithmetic(a, X_CMP, wide, result, constant(1));
    } else {
        copy(a, TYPE_I64, RCX, result);
        shift_by(a, X_SHR, X_WIDE, RCX, wide ? 63 : 32);
    }
    x86_jump(a, is_signed ? IF_O : IF_NE, &a->slow);
}

static void to_float(Assembler *a, Opcode opcode, Register d, Place x) {
    ValueType from = opcode_operand_type(opcode);
    uint32_t wide = x86_wide(from);
    if (opcode_is_unsigned_conversion(opcode)) {
        x = in_register(place_register(a, from, x, RCX));
        if (wide) {
            x86_put(a, X_WIDE | 0x85, x.reg, x);
            x86_jump(a, IF_S, &a->slow);
        }
        wide = X_WIDE;
    }
    fresh_float(a, x86_scalar(opcode_result_type(opcode)) | wide | 0x2A, d, x);
}

static bool round_float(Assembler *a, ValueType type, uint8_t mode, Register d, Place x) {
    if (a->has_sse4) {
        fresh_float(a, X_66 | X_0F | X_3A | (type == TYPE_F32 ? 0x0A : 0x0B), d, x);
        assembler_put(a, mode, 1);
    }
    return a->has_sse4;
}

bool x86_unary(Assembler *a, Opcode opcode, Register d, Place x) {
    ValueType type = opcode_operand_type(opcode);
    switch (opcode_narrow(opcode)) {
    case WASM_I32_CLZ: count_zeros(a, true, type, d, x); break;
    case WASM_I32_CTZ: count_zeros(a, false, type, d, x); break;
    case WASM_I32_POPCNT:
        if (a->has_sse4) {
            x86_put(a, X_F3 | X_0F | x86_wide(type) | 0xB8, d, x);
        }
        return a->has_sse4;
    case WASM_F32_ABS:
        copy(a, type, d, x);
        clear_sign(a, type, d);
        break;
    case WASM_F32_NEG:
        copy(a, type, XMM1, constant(1ULL << (type == TYPE_F32 ? 31 : 63)));
        copy(a, type, d, x);
        x86_put(a, X_0F | 0x57, d, in_register(XMM1));
        break;
    case WASM_F32_NEAREST: return round_float(a, type, 0, d, x);
    case WASM_F32_FLOOR: return round_float(a, type, 1, d, x);
    case WASM_F32_CEIL: return round_float(a, type, 2, d, x);
    case WASM_F32_TRUNC: return round_float(a, type, 3, d, x);
    case WASM_F32_SQRT: fresh_float(a, x86_scalar(type) | 0x51, d, x); break;
    case WASM_F32_DEMOTE_F64:
    case WASM_F64_PROMOTE_F32: fresh_float(a, x86_scalar(type) | 0x5A, d, x); break;
    case WASM_I32_EXTEND8_S:
    case WASM_I64_EXTEND8_S: x86_put(a, x86_wide(type) | X_BYTE | X_0F | 0xBE, d, x); break;
    case WASM_I32_EXTEND16_S:
    case WASM_I64_EXTEND16_S: x86_put(a, x86_wide(type) | X_0F | 0xBF, d, x); break;
    case WASM_I64_EXTEND_I32_S:
    case WASM_I64_EXTEND32_S: x86_put(a, X_WIDE | 0x63, d, x); break;
    default: (type_is_float(type) ? to_integer : to_float)(a, opcode, d, x);
    }
    return true;
}
