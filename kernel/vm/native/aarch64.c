// The AArch64 back end: moves, tests, jumps and calls. A conditional jump reaches 1 MiB, so that is
// the limit of one function's code.
#include "kernel/vm/native/aarch64.h"

enum {
    POINTER = 14, // MEMORY + the Assembler's last_base.
    MEMORY,
    RUNTIME = 19,
    PAST_GUARD,
    SLOTS,
    FUEL,
    LOAD_LIMIT,
    STORE_LIMIT,
    SLOTS_LIMIT,
    DEPTH_LIMIT,
    GLOBALS = 29,
    LINK,
};

static const uint8_t INTEGERS[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 27, 28};
static const uint8_t FLOATS[] = {35, 36, 37, 38, 39, 48, 49, 50, 51, 52, 53,
                                 54, 55, 56, 57, 58, 59, 60, 61, 62, 63};

// A test against zero is put off, since a jump can make it. Its register follows these bits.
enum { ZERO_TEST = 1 << 4, ZERO_TEST_WIDE = 1 << 5, ZERO_TEST_SHIFT = 6 };

// What a load or a store does, besides its size: bits 22, 23 and 26.
enum {
    STORES = 0,
    LOADS = 1 << 22,
    EXTENDS_64 = 2 << 22,
    EXTENDS_32 = 3 << 22,
    OF_FLOAT = 1 << 26
};

static void move_constant(Assembler *a, Register to, uint64_t bits) {
    enum { MOVN = 0x12800000, MOVZ = 0x52800000, MOVK = 0x72800000 };
    uint32_t wide = bits > UINT32_MAX ? A_WIDE : 0;
    uint32_t count = wide ? 4 : 2;
    int ones = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint16_t part = (uint16_t)(bits >> 16 * i);
        ones += (part == 0xFFFF) - (part == 0);
    }
    uint16_t blank = ones > 0 ? 0xFFFF : 0;
    bool has_begun = false;
    for (uint32_t i = 0; i < count; i++) {
        uint16_t part = (uint16_t)(bits >> 16 * i);
        if (part != blank || (!has_begun && i == count - 1)) {
            uint32_t opcode = has_begun ? MOVK : blank ? MOVN : MOVZ;
            uint32_t field = has_begun ? part : part ^ blank;
            arm_put(a, wide | opcode | i << 21 | field << 5, to, 0, 0);
            has_begun = true;
        }
    }
}

static void transfer(Assembler *a, uint32_t what, uint32_t log_size, Register reg, Place memory) {
    uint32_t opcode = log_size << 30 | what;
    uint32_t units = (uint32_t)memory.offset >> log_size;
    if (memory.index == NO_REGISTER && units < 4096) {
        arm_put(a, opcode | 0x39000000 | units << 10, reg, memory.reg, 0);
        return;
    }
    if (memory.index == NO_REGISTER) {
        move_constant(a, X17, (uint64_t)memory.offset);
        memory.index = X17;
    }
    arm_put(a, opcode | 0x38206800 | (memory.scale ? 1 << 12 : 0), reg, memory.reg, memory.index);
}

void arm_move(Assembler *a, ValueType type, Place to, Place from) {
    uint32_t log_size = type_is_wide(type) ? 3 : 2;
    uint32_t across = 0x1E260000 | arm_wide(type) | arm_double(type); // fmov, from a float.
    bool is_zero = from.kind == IS_CONSTANT && !from.bits;
    bool to_float = to.reg >= FIRST_FLOAT;
    if (to.kind == IN_MEMORY) {
        Register reg = is_zero ? ZERO : place_register(a, type, from, X16);
        transfer(a, STORES | (reg >= FIRST_FLOAT ? OF_FLOAT : 0), log_size, reg, to);
    } else if (from.kind == IN_MEMORY) {
        transfer(a, LOADS | (to_float ? OF_FLOAT : 0), log_size, to.reg, from);
    } else if (from.kind == IS_CONSTANT && !to_float) {
        move_constant(a, to.reg, from.bits);
    } else if (from.kind == IS_CONSTANT && !is_zero) {
        arm_put(a, type_is_wide(type) ? 0x5C000000 : 0x1C000000, to.reg, 0, 0);
        label_link(a, assembler_literal(a, from.bits));
    } else if (is_zero || from.reg < FIRST_FLOAT) {
        Register reg = is_zero ? ZERO : from.reg;
        if (to_float) {
            arm_put(a, across | 1 << 16, to.reg, reg, 0);
        } else {
            arm_put(a, arm_wide(type) | 0x2A000000, to.reg, ZERO, reg);
        }
    } else {
        arm_put(a, to_float ? 0x1E204000 | arm_double(type) : across, to.reg, from.reg, 0);
    }
}

// b and bl have 26 bits for the distance, and all other links 19.
static bool is_long_link(uint32_t instruction) {
    return (instruction & 0x7C000000) == 0x14000000;
}

static void aim(Assembler *a, uint32_t link, uint32_t target) {
    uint32_t instruction = get_u32(a->code + link - 4);
    int32_t words = (int32_t)(target - (link - 4)) / 4;
    int32_t reach = is_long_link(instruction) ? 1 << 25 : 1 << 18;
    uint32_t shift = is_long_link(instruction) ? 0 : 5;
    uint32_t field = (2 * (uint32_t)reach - 1) << shift;
    a->has_failed |= words < -reach || words >= reach;
    put_u32(a->code + link - 4, (instruction & ~field) | ((uint32_t)words << shift & field));
}

static uint32_t aimed_at(const Assembler *a, uint32_t link) {
    uint32_t instruction = get_u32(a->code + link - 4);
    int32_t words = is_long_link(instruction) ? (int32_t)(instruction << 6) >> 6
                                              : (int32_t)(instruction << 8) >> 13;
    return link - 4 + 4 * (uint32_t)words;
}

static void align(Assembler *a, uint32_t bytes) {
    for (uint32_t left = -a->length & (bytes - 1); left; left -= 4) {
        assembler_put(a, 0xD503201F, 4);
    }
}

static Place field_of(const Assembler *a, const void *address) {
    return in_memory(RUNTIME, (int32_t)((intptr_t)address - (intptr_t)a->runtime));
}

static Place fixed(const Assembler *a, const void *address) {
    uintptr_t past_globals = (uintptr_t)address - (uintptr_t)a->vm->globals;
    return address == &a->runtime->load_limit    ? in_register(LOAD_LIMIT)
           : address == &a->runtime->store_limit ? in_register(STORE_LIMIT)
           : past_globals < a->vm->module->global_count * sizeof(uint64_t)
               ? in_memory(GLOBALS, (int32_t)past_globals)
               : field_of(a, address);
}

static Place entry(Assembler *a, const void *array, Register index, uint8_t scale) {
    arm_add(a, 0, TYPE_I64, X17, RUNTIME, constant((uintptr_t)array - (uintptr_t)a->runtime));
    return (Place){IN_MEMORY, X17, index, scale, 0, 0};
}

static void access(Assembler *a, Opcode opcode, Place value, Register index, int32_t offset) {
    // In the order of access.def.
    static const uint32_t LOAD_KINDS[] = {LOADS,      LOADS, LOADS,      LOADS, EXTENDS_32, LOADS,
                                          EXTENDS_32, LOADS, EXTENDS_64, LOADS, EXTENDS_64, LOADS,
                                          EXTENDS_64, LOADS};
    Place memory = {IN_MEMORY, offset ? MEMORY : PAST_GUARD, index, 0, 0, 0};
    int32_t from_base = offset + (int32_t)a->vm->desc.guard_bytes;
    if (index == NO_REGISTER) {
        int32_t low = offset % (int32_t)opcode_access_bytes(opcode) ? 0 : offset & 0xFFF;
        arm_add(a, 0, TYPE_I64, X16, PAST_GUARD, constant((uint64_t)(offset - low)));
        memory = in_memory(X16, low);
    } else if (offset && from_base) {
        if (a->last_base != index) {
            arm_add(a, 0, TYPE_I64, POINTER, MEMORY, in_register(index));
        }
        a->last_base = index;
        memory = in_memory(POINTER, from_base);
        if (from_base % (int32_t)opcode_access_bytes(opcode)) {
            arm_add(a, 0, TYPE_I64, X16, POINTER, constant((uint64_t)from_base));
            memory = in_memory(X16, 0);
        }
    }
    Register reg = value.kind == IS_CONSTANT && !value.bits ? ZERO : arm_second(a, TYPE_I64, value);
    uint32_t what = opcode_loads(opcode) ? LOAD_KINDS[opcode - WASM_I32_LOAD] : STORES;
    transfer(a, what | (reg >= FIRST_FLOAT ? OF_FLOAT : 0),
             (uint32_t)__builtin_ctz(opcode_access_bytes(opcode)), reg, memory);
}

static Condition test(Assembler *a, Opcode opcode, Place x, Place y) {
    static const uint8_t ORDERS[] = {IF_EQ, IF_NE, IF_LT, IF_LO, IF_GT,
                                     IF_HI, IF_LE, IF_LS, IF_GE, IF_HS};
    static const uint8_t FLOAT_ORDERS[] = {IF_EQ, IF_NE, IF_MI, IF_GT, IF_LS, IF_GE};
    ValueType type = opcode_operand_type(opcode);
    Register first = arm_first(a, type, x);
    bool with_zero = y.kind == IS_CONSTANT && !y.bits;
    if (type_is_float(type)) {
        if (with_zero) {
            arm_put(a, 0x1E202008 | arm_double(type), 0, first, 0);
        } else {
            arm_compare_floats(a, type, first, arm_second(a, type, y));
        }
        return FLOAT_ORDERS[opcode - (type == TYPE_F32 ? WASM_F32_EQ : WASM_F64_EQ)];
    }
    if (opcode == WASM_I32_AND) {
        arm_logical(a, 3, type, ZERO, first, y);
        return IF_NE;
    }
    Condition order = ORDERS[opcode - (type == TYPE_I32 ? WASM_I32_EQ : WASM_I64_EQ)];
    if (with_zero && order <= IF_NE) {
        return order | ZERO_TEST | (type == TYPE_I64 ? ZERO_TEST_WIDE : 0) |
               (Condition)first << ZERO_TEST_SHIFT;
    }
    arm_add(a, A_SUBTRACTS | A_SETS_FLAGS, type, ZERO, first, y);
    return order;
}

static Condition in_flags(Assembler *a, Condition condition) {
    if (condition & ZERO_TEST) {
        arm_add(a, A_SUBTRACTS | A_SETS_FLAGS, condition & ZERO_TEST_WIDE ? TYPE_I64 : TYPE_I32,
                ZERO, (Register)(condition >> ZERO_TEST_SHIFT), constant(0));
    }
    return condition & 15;
}

static Condition test_nan(Assembler *a, ValueType type, Register x) {
    arm_compare_floats(a, type, x, x);
    return IF_VS;
}

static Condition add_fuel(Assembler *a, int32_t amount) {
    arm_add(a, A_SETS_FLAGS, TYPE_I64, FUEL, FUEL, constant((uint64_t)amount));
    return IF_MI;
}

static void set(Assembler *a, Condition condition, Register d) {
    arm_put(a, 0x1A800400 | (in_flags(a, condition) ^ 1) << 12, d, ZERO, ZERO);
}

static void choose(Assembler *a, Condition condition, ValueType type, Register d, Place x,
                   Place y) {
    uint32_t opcode =
        type_is_float(type) ? 0x1E200C00 | arm_double(type) : 0x1A800000 | arm_wide(type);
    opcode |= in_flags(a, condition) << 12;
    Register first = arm_first(a, type, x);
    arm_put(a, opcode, d, first, arm_second(a, type, y));
}

void arm_jump(Assembler *a, Condition condition, Label *label) {
    if (condition == ALWAYS) {
        assembler_put(a, 0x14000000, 4);
    } else if (condition & ZERO_TEST) {
        arm_put(a, 0x34000000 | (condition & 1) << 24 | (condition & ZERO_TEST_WIDE ? A_WIDE : 0),
                (Register)(condition >> ZERO_TEST_SHIFT), 0, 0);
    } else {
        assembler_put(a, 0x54000000 | condition, 4);
    }
    label_link(a, label);
}

static void jump_by_table(Assembler *a, Register index, Label *addresses) {
    arm_put(a, 0x10000000, X17, 0, 0); // adr, whose field counts words when it is aimed at one.
    label_link(a, addresses);
    transfer(a, LOADS, 3, X17, (Place){IN_MEMORY, X17, index, 3, 0, 0});
    arm_put(a, 0xD61F0000, 0, X17, 0);
}

static void call(Assembler *a, Label *label) {
    assembler_put(a, 0x94000000, 4);
    label_link(a, label);
}

static void call_register(Assembler *a, Register address) {
    arm_put(a, 0xD63F0000, 0, address, 0);
}

static void push_link(Assembler *a) {
    arm_put(a, 0xF81F0C00, LINK, SP, 0); // str x30, [sp, #-16]!
}

static void pop_link(Assembler *a) {
    arm_put(a, 0xF8410400, LINK, SP, 0); // ldr x30, [sp], #16
}

static void go_back(Assembler *a) {
    arm_put(a, 0xD65F0000, 0, LINK, 0);
}

// Each comparison is made only if the last has passed, and otherwise sets the flags to fail.
static void check_entry(Assembler *a, Label *otherwise) {
    enum { NEGATIVE = 8 };
    arm_put(a, 0xEB206000, ZERO, SP, DEPTH_LIMIT);               // cmp
    arm_put(a, 0xFA400000 | IF_HI << 12, 0, SLOTS_LIMIT, SLOTS); // ccmp
    arm_put(a, 0xFA400800 | IF_HS << 12, NEGATIVE, FUEL, 0);     // ccmp with zero
    arm_jump(a, IF_MI, otherwise);
}

static void copy_stack_pointer(Assembler *a, Register to, Register from) {
    arm_put(a, 0x91000000, to, from, 0);
}

// What C may have changed.
static void load_limits(Assembler *a) {
    arm_add(a, A_SUBTRACTS, TYPE_I64, MEMORY, PAST_GUARD, constant(a->vm->desc.guard_bytes));
    arm_move(a, TYPE_I64, in_register(LOAD_LIMIT), field_of(a, &a->runtime->load_limit));
    arm_move(a, TYPE_I64, in_register(STORE_LIMIT), field_of(a, &a->runtime->store_limit));
}

static void call_c(Assembler *a, ServiceFunction *function) {
    Place pointer = field_of(a, &a->runtime->saved[POINTER]);
    arm_move(a, TYPE_I64, pointer, in_register(POINTER));
    copy_stack_pointer(a, X17, SP);
    arm_move(a, TYPE_I64, field_of(a, &a->runtime->stack), in_register(X17));
    arm_move(a, TYPE_I64, in_register(0), in_register(RUNTIME));
    arm_move(a, TYPE_I64, in_register(1), in_register(X16));
    arm_move(a, TYPE_I64, in_register(2), in_register(SLOTS));
    arm_move(a, TYPE_I64, in_register(3), in_register(FUEL));
    move_constant(a, X17, (uintptr_t)function);
    call_register(a, X17);
    arm_add(a, A_SUBTRACTS | A_SETS_FLAGS, TYPE_I64, ZERO, X0, constant(1));
    arm_jump(a, IF_VS, &a->leave); // Only SERVICE_STOPS overflows.
    arm_move(a, TYPE_I64, in_register(FUEL), in_register(X0));
    arm_move(a, TYPE_I64, in_register(POINTER), pointer);
    load_limits(a);
}

static void begin_outermost(Assembler *a) {
    const Runtime *runtime = a->runtime;
    for (uint32_t reg = RUNTIME; reg < LINK; reg += 2) {
        arm_put(a, 0xA9BF0000 | (reg + 1) << 10, (Register)reg, SP, 0); // stp ..., [sp, #-16]!
    }
    move_constant(a, RUNTIME, (uintptr_t)runtime);
    move_constant(a, PAST_GUARD, (uintptr_t)a->memory);
    move_constant(a, SLOTS, (uintptr_t)a->vm->stack);
    move_constant(a, GLOBALS, (uintptr_t)a->vm->globals);
    arm_move(a, TYPE_I64, in_register(FUEL), field_of(a, &runtime->fuel));
    arm_move(a, TYPE_I64, in_register(SLOTS_LIMIT), field_of(a, &runtime->slots_limit));
    load_limits(a);
    copy_stack_pointer(a, X16, SP);
    arm_move(a, TYPE_I64, field_of(a, &runtime->outer_stack), in_register(X16));
    arm_add(a, A_SUBTRACTS, TYPE_I64, DEPTH_LIMIT, X16,
            constant((uint64_t)VM_CALL_DEPTH * AARCH64.frame_bytes));
    call_register(a, X0);
}

static void end_outermost(Assembler *a) {
    arm_move(a, TYPE_I64, in_register(X16), field_of(a, &a->runtime->outer_stack));
    copy_stack_pointer(a, SP, X16);
    for (Register reg = LINK - 1; reg >= RUNTIME; reg -= 2) {
        arm_put(a, 0xA8C10000 | (reg + 1U) << 10, reg, SP, 0); // ldp ..., [sp], #16
    }
    go_back(a);
}

const Machine AARCH64 = {
    .integers = {INTEGERS, sizeof INTEGERS},
    .floats = {FLOATS, sizeof FLOATS},
    .kept_by_c = 1 << 27 | 1 << 28,
    .accumulator = X0,
    .float_accumulator = V0,
    .scratch = X16,
    .slots = SLOTS,
    .fuel = FUEL,
    .frame_bytes = 16,
    .loop_alignment = 4,
    .has_long_operands = false,
    .aim = aim,
    .aimed_at = aimed_at,
    .align = align,
    .fixed = fixed,
    .entry = entry,
    .move = arm_move,
    .unary = arm_unary,
    .binary = arm_binary,
    .binary_shifted = arm_binary_shifted,
    .access = access,
    .test = test,
    .test_nan = test_nan,
    .add_fuel = add_fuel,
    .set = set,
    .select = choose,
    .jump = arm_jump,
    .jump_by_table = jump_by_table,
    .call = call,
    .call_register = call_register,
    .push_link = push_link,
    .pop_link = pop_link,
    .go_back = go_back,
    .check_entry = check_entry,
    .call_c = call_c,
    .begin_outermost = begin_outermost,
    .end_outermost = end_outermost,
};
