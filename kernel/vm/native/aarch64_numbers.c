// The AArch64 back end: arithmetic and conversions.
#include "kernel/vm/native/aarch64.h"

enum { SBFM = 0x13000000, UBFM = 0x53000000, BFM = 0x33000000 };

void arm_add(Assembler *a, uint32_t form, ValueType type, Register d, Register x, Place y) {
    enum { IMMEDIATE = 0x11000000, TIMES_4096 = 1 << 22 };
    form |= arm_wide(type);
    int64_t amount = type == TYPE_I32 ? (int32_t)y.bits : (int64_t)y.bits;
    if (y.kind == IS_CONSTANT && amount > -(1 << 24) && amount < 1 << 24) {
        uint32_t opcode = IMMEDIATE | (amount < 0 ? form ^ A_SUBTRACTS : form);
        uint32_t high = (uint32_t)abs_int((int)amount) >> 12;
        uint32_t low = (uint32_t)abs_int((int)amount) & 0xFFF;
        // The flags of two additions would not be those of one.
        if (!high || !low || !(form & A_SETS_FLAGS)) {
            if (high) {
                arm_put(a, opcode | TIMES_4096 | high << 10, d, x, 0);
            }
            if (low || !high) {
                arm_put(a, opcode | low << 10, d, high ? d : x, 0);
            }
            return;
        }
    }
    arm_put(a, 0x0B000000 | form, d, x, arm_second(a, type, y));
}

// The fields of a logical instruction's immediate, for one run of ones, which may wrap round.
// Patterns that repeat are left to a register.
static bool encode_mask(ValueType type, uint64_t bits, uint32_t *fields) {
    uint32_t width = type == TYPE_I64 ? 64 : 32;
    uint64_t all = UINT64_MAX >> (64 - width);
    uint64_t starts = bits & ~(bits << 1 | bits >> (width - 1)) & all;
    if (!starts || (starts & (starts - 1))) {
        return false;
    }
    uint64_t ends = bits & ~(bits >> 1 | bits << (width - 1)) & all;
    uint32_t start = (uint32_t)__builtin_ctzll(starts);
    uint32_t length_less_one = ((uint32_t)__builtin_ctzll(ends) - start) & (width - 1);
    *fields = (width == 64 ? 1U << 22 : 0) | (-start & (width - 1)) << 16 | length_less_one << 10;
    return true;
}

void arm_logical(Assembler *a, uint32_t which, ValueType type, Register d, Register x, Place y) {
    uint32_t fields = 0;
    if (y.kind == IS_CONSTANT && encode_mask(type, y.bits, &fields)) {
        arm_put(a, 0x12000000 | arm_wide(type) | which << 29 | fields, d, x, 0);
    } else {
        arm_put(a, 0x0A000000 | arm_wide(type) | which << 29, d, x, arm_second(a, type, y));
    }
}

static void bit_field(Assembler *a, uint32_t opcode, ValueType type, Register d, Register x,
                      uint32_t rotation, uint32_t top) {
    arm_put(a, opcode | arm_wide(type) | arm_double(type) | rotation << 16 | top << 10, d, x, 0);
}

// `opcode` is the 32-bit form.
static void shift(Assembler *a, Opcode opcode, ValueType type, Register d, Register x, Place y) {
    static const uint32_t BY_REGISTER[] = {0x2000, 0x2800, 0x2400, 0x2C00, 0x2C00};
    uint32_t top = type == TYPE_I64 ? 63 : 31;
    uint32_t count = (uint32_t)y.bits & top;
    if (y.kind != IS_CONSTANT) {
        Register by = arm_second(a, type, y);
        if (opcode == WASM_I32_ROTL) {
            arm_put(a, 0x4B000000, X17, ZERO, by); // neg
            by = X17;
        }
        arm_put(a, 0x1AC00000 | arm_wide(type) | BY_REGISTER[opcode - WASM_I32_SHL], d, x, by);
    } else if (opcode == WASM_I32_SHL) {
        bit_field(a, UBFM, type, d, x, -count & top, top - count);
    } else if (opcode <= WASM_I32_SHR_U) {
        bit_field(a, opcode == WASM_I32_SHR_S ? SBFM : UBFM, type, d, x, count, top);
    } else {
        uint32_t rightward = opcode == WASM_I32_ROTL ? -count & top : count;
        arm_put(a, 0x13800000 | arm_wide(type) | arm_double(type) | rightward << 10, d, x,
                x); // extr
    }
}

// `opcode` is the 32-bit form. The CPU never traps, and has the right remainder by -1.
static void divide(Assembler *a, Opcode opcode, ValueType type, Register d, Register x, Place y) {
    const Machine *m = a->machine;
    bool is_signed = opcode == WASM_I32_DIV_S || opcode == WASM_I32_REM_S;
    Register by = arm_second(a, type, y);
    if (y.kind != IS_CONSTANT || !y.bits || y.bits > INT32_MAX) {
        Opcode equals = type == TYPE_I32 ? WASM_I32_EQ : WASM_I64_EQ;
        arm_jump(a, m->test(a, equals, in_register(by), constant(0)), &a->slow);
        if (opcode == WASM_I32_DIV_S) {
            arm_jump(a, m->test(a, equals, in_register(by), constant(UINT64_MAX)), &a->slow);
        }
    }
    uint32_t division = arm_wide(type) | (is_signed ? 0x1AC00C00 : 0x1AC00800);
    if (opcode <= WASM_I32_DIV_U) {
        arm_put(a, division, d, x, by);
        return;
    }
    Register quotient = x == X0 ? X16 : by == X0 ? X17 : X0;
    arm_put(a, division, quotient, x, by);
    arm_put(a, 0x1B008000 | arm_wide(type) | (uint32_t)x << 10, d, quotient, by); // msub
}

static void copy_sign(Assembler *a, ValueType type, Register d, Place x, Place y) {
    arm_move(a, type, in_register(X16), x);
    arm_move(a, type, in_register(X17), y);
    bit_field(a, BFM, type, X17, X16, 0, type == TYPE_F32 ? 30 : 62);
    arm_move(a, type, in_register(d), in_register(X17));
}

bool arm_binary(Assembler *a, Opcode opcode, Register d, Place x, Place y) {
    static const uint32_t ON_FLOATS[] = {0x2800, 0x3800, 0x0800, 0x1800, 0x5800, 0x4800};
    ValueType type = opcode_operand_type(opcode);
    opcode = opcode_narrow(opcode);
    if (opcode == WASM_F32_COPYSIGN) {
        copy_sign(a, type, d, x, y);
        return true;
    }
    Register first = arm_first(a, type, x);
    if (type_is_float(type)) {
        arm_put(a, 0x1E200000 | arm_double(type) | ON_FLOATS[opcode - WASM_F32_ADD], d, first,
                arm_second(a, type, y));
    } else if (opcode <= WASM_I32_SUB) {
        arm_add(a, opcode == WASM_I32_SUB ? A_SUBTRACTS : 0, type, d, first, y);
    } else if (opcode == WASM_I32_MUL) {
        arm_put(a, 0x1B007C00 | arm_wide(type), d, first, arm_second(a, type, y));
    } else if (opcode <= WASM_I32_REM_U) {
        divide(a, opcode, type, d, first, y);
    } else if (opcode <= WASM_I32_XOR) {
        arm_logical(a, opcode - WASM_I32_AND, type, d, first, y);
    } else {
        shift(a, opcode, type, d, first, y);
    }
    return true;
}

bool arm_binary_shifted(Assembler *a, Opcode opcode, Register d, Register x, Shifted y) {
    static const uint32_t SHIFTS[] = {0, 2 << 22, 1 << 22};
    uint32_t form =
        arm_wide(opcode_operand_type(opcode)) | SHIFTS[y.shift - WASM_I32_SHL] | y.count << 10;
    opcode = opcode_narrow(opcode);
    if (opcode == WASM_I32_ADD || opcode == WASM_I32_SUB) {
        arm_put(a, 0x0B000000 | form | (opcode == WASM_I32_SUB ? A_SUBTRACTS : 0), d, x, y.reg);
        return true;
    }
    bool is_logical = opcode >= WASM_I32_AND && opcode <= WASM_I32_XOR;
    if (is_logical) {
        arm_put(a, 0x0A000000 | form | (uint32_t)(opcode - WASM_I32_AND) << 29, d, x, y.reg);
    }
    return is_logical;
}

// The CPU saturates, as the newer instructions do. For those that trap, C looks at all that is not
// plainly in range.
static void to_integer(Assembler *a, Opcode opcode, Register d, Register x) {
    ValueType from = opcode_operand_type(opcode);
    ValueType to = opcode_result_type(opcode);
    bool is_unsigned = opcode_is_unsigned_conversion(opcode);
    if (opcode < WASM_PREFIXED) {
        arm_compare_floats(a, from, x, x);
        arm_jump(a, IF_VS, &a->slow);
    }
    bool only_saturates = opcode >= WASM_PREFIXED;
    uint32_t convert = 0x1E380000 | arm_wide(to) | arm_double(from);
    arm_put(a, convert | (only_saturates && is_unsigned ? 1 << 16 : 0), d, x, 0);
    if (!only_saturates) {
        // Adding one overflows at the highest, and taking one at the lowest.
        arm_add(a, A_SETS_FLAGS, to, ZERO, d, constant(1));
        arm_jump(a, IF_VS, &a->slow);
        arm_add(a, A_SUBTRACTS | A_SETS_FLAGS, to, ZERO, d, constant(!is_unsigned));
        arm_jump(a, is_unsigned ? IF_MI : IF_VS, &a->slow);
    }
}

static void count_ones(Assembler *a, ValueType type, Register d, Register x) {
    arm_move(a, type, in_register(V1), in_register(x));
    arm_put(a, 0x0E205800, V1, V1, 0); // cnt
    arm_put(a, 0x0E31B800, V1, V1, 0); // addv
    arm_move(a, TYPE_I32, in_register(d), in_register(V1));
}

bool arm_unary(Assembler *a, Opcode opcode, Register d, Place from) {
    // abs, neg, ceil, floor, trunc, nearest and sqrt.
    static const uint32_t ON_FLOATS[] = {0x0C000, 0x14000, 0x4C000, 0x54000,
                                         0x5C000, 0x44000, 0x1C000};
    enum { CLZ = 0x5AC01000, RBIT = 0x5AC00000 };
    ValueType type = opcode_operand_type(opcode);
    Register x = arm_first(a, type, from);
    Opcode narrow = opcode_narrow(opcode);
    switch (narrow) {
    case WASM_I32_CLZ: arm_put(a, CLZ | arm_wide(type), d, x, 0); break;
    case WASM_I32_CTZ:
        arm_put(a, RBIT | arm_wide(type), d, x, 0);
        arm_put(a, CLZ | arm_wide(type), d, d, 0);
        break;
    case WASM_I32_POPCNT: count_ones(a, type, d, x); break;
    case WASM_F32_ABS ... WASM_F32_SQRT:
        arm_put(a, 0x1E200000 | arm_double(type) | ON_FLOATS[narrow - WASM_F32_ABS], d, x, 0);
        break;
    case WASM_F32_DEMOTE_F64: arm_put(a, 0x1E624000, d, x, 0); break;
    case WASM_F64_PROMOTE_F32: arm_put(a, 0x1E22C000, d, x, 0); break;
    case WASM_I32_EXTEND8_S:
    case WASM_I64_EXTEND8_S: bit_field(a, SBFM, type, d, x, 0, 7); break;
    case WASM_I32_EXTEND16_S:
    case WASM_I64_EXTEND16_S: bit_field(a, SBFM, type, d, x, 0, 15); break;
    case WASM_I64_EXTEND_I32_S:
    case WASM_I64_EXTEND32_S: bit_field(a, SBFM, TYPE_I64, d, x, 0, 31); break;
    default:
        if (type_is_float(type)) {
            to_integer(a, opcode, d, x);
        } else {
            uint32_t form = arm_wide(type) | arm_double(opcode_result_type(opcode));
            arm_put(a, 0x1E220000 | form | (uint32_t)opcode_is_unsigned_conversion(opcode) << 16, d,
                    x, 0);
        }
    }
    return true;
}
