// The x86-64 back end: its encoding, moves, tests, jumps and calls.
#include "kernel/vm/native/x86_64.h"

// The Runtime and the globals are reached from the memory's register too.
enum { MEMORY = R15, FUEL = R14, SLOTS = RBP };

static const uint8_t INTEGERS[] = {RDX, RSI, RDI, R8, R9, R10, R11, RBX, R12, R13};
static const uint8_t FLOATS[] = {34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47};
static const uint8_t KEPT[] = {RBX, RBP, R12, R13, R14, R15};

static bool fits_byte(int32_t value) {
    return value == (int8_t)value;
}

static uint8_t *put_address(uint8_t *at, uint32_t reg, Place place) {
    uint32_t base = place.reg & 7;
    bool has_index = place.index != NO_REGISTER;
    uint32_t mode = !place.offset && base != RBP ? 0 : fits_byte(place.offset) ? 1 : 2;
    *at++ = (uint8_t)(mode << 6 | reg << 3 | (has_index ? RSP : base));
    if (has_index || base == RSP) {
        *at++ = (uint8_t)(place.scale << 6 | (has_index ? place.index & 7 : RSP) << 3 | base);
    }
    put_i32(at, place.offset);
    return at + (mode == 2 ? 4 : mode);
}

void x86_put(Assembler *a, uint32_t opcode, Register reg, Place other) {
    uint8_t *at = assembler_room(a);
    if (opcode >> 16) {
        *at++ = (uint8_t)(opcode >> 16);
    }
    uint32_t rex = (opcode & X_WIDE ? 8 : 0) | (reg & 8) >> 1;
    rex |= other.index == NO_REGISTER ? 0 : (other.index & 8) >> 2;
    rex |= other.kind == IS_CONSTANT ? 0 : (other.reg & 8) >> 3;
    if (rex || (opcode & X_BYTE)) {
        *at++ = (uint8_t)(0x40 | rex);
    }
    if (opcode & X_0F) {
        *at++ = 0x0F;
    }
    if (opcode & X_3A) {
        *at++ = 0x3A;
    }
    *at++ = (uint8_t)opcode;
    if (other.kind == IN_REGISTER) {
        *at++ = (uint8_t)(0xC0 | (reg & 7) << 3 | (other.reg & 7));
    } else if (other.kind == IN_MEMORY) {
        at = put_address(at, reg & 7, other);
    } else {
        *at = (uint8_t)((reg & 7) << 3 | RBP);
        at += 5;
    }
    a->length = (uint32_t)(at - a->code);
    if (other.kind == IS_CONSTANT) {
        label_link(a, assembler_literal(a, other.bits));
    }
}

// For the instructions that have their register in the opcode.
static void put_short(Assembler *a, uint8_t opcode, uint32_t wide, Register reg) {
    if (wide || reg >= R8) {
        assembler_put(a, 0x40 | (wide ? 8 : 0) | reg >> 3, 1);
    }
    assembler_put(a, opcode | (reg & 7), 1);
}

void x86_arithmetic(Assembler *a, X86Arithmetic operation, uint32_t wide, Place to, Place from) {
    if (x86_is_immediate(from, wide)) {
        bool is_short = fits_byte((int32_t)from.bits);
        x86_put(a, wide | (is_short ? 0x83 : 0x81), operation, to);
        assembler_put(a, from.bits, is_short ? 1 : 4);
    } else if (to.kind == IN_REGISTER) {
        x86_put(a, wide | operation << 3 | 3, to.reg, from);
    } else {
        x86_put(a, wide | operation << 3 | 1, from.reg, to);
    }
}

static void move_constant(Assembler *a, Register to, uint64_t bits) {
    if (!bits) {
        x86_put(a, 0x33, to, in_register(to));
    } else if ((int64_t)bits < 0 && x86_is_immediate(constant(bits), X_WIDE)) {
        x86_put(a, X_WIDE | 0xC7, 0, in_register(to));
        assembler_put(a, bits, 4);
    } else {
        put_short(a, 0xB8, bits > UINT32_MAX ? X_WIDE : 0, to);
        assembler_put(a, bits, bits > UINT32_MAX ? 8 : 4);
    }
}

static void move_to_memory(Assembler *a, ValueType type, Place to, Place from) {
    uint32_t wide = x86_wide(type);
    if (x86_is_immediate(from, wide)) {
        x86_put(a, wide | 0xC7, 0, to);
        assembler_put(a, from.bits, 4);
        return;
    }
    Register reg = place_register(a, type, from, RCX);
    x86_put(a, reg < FIRST_FLOAT ? wide | 0x89 : x86_scalar(wide ? TYPE_F64 : TYPE_F32) | 0x11, reg,
            to);
}

// Only a move of zero to an integer register changes the flags.
void x86_move(Assembler *a, ValueType type, Place to, Place from) {
    uint32_t wide = x86_wide(type);
    bool from_float = from.kind == IN_REGISTER && from.reg >= FIRST_FLOAT;
    if (to.kind == IN_MEMORY) {
        move_to_memory(a, type, to, from);
    } else if (to.reg < FIRST_FLOAT && from.kind == IS_CONSTANT) {
        move_constant(a, to.reg, from.bits);
    } else if (to.reg < FIRST_FLOAT && from_float) {
        x86_put(a, X_66 | X_0F | wide | 0x7E, from.reg, to);
    } else if (to.reg < FIRST_FLOAT) {
        x86_put(a, wide | 0x8B, to.reg, from);
    } else if (from_float) {
        x86_put(a, X_0F | 0x28, to.reg, from);
    } else if (from.kind == IN_REGISTER) {
        x86_put(a, X_66 | X_0F | wide | 0x6E, to.reg, from);
    } else if (from.kind == IS_CONSTANT && !from.bits) {
        x86_put(a, X_0F | 0x57, to.reg, to);
    } else {
        x86_put(a, x86_scalar(wide ? TYPE_F64 : TYPE_F32) | 0x10, to.reg, from);
    }
}

static void aim(Assembler *a, uint32_t link, uint32_t target) {
    put_u32(a->code + link - 4, target - link);
}

static uint32_t aimed_at(const Assembler *a, uint32_t link) {
    return link + get_u32(a->code + link - 4);
}

static void align(Assembler *a, uint32_t bytes) {
    static const uint64_t NOPS[] = {0,          0x90,         0x9066,       0x001F0F,  0x00401F0F,
                                    0x00441F0F, 0x00441F0F66, 0x0000801F0F, 0x00841F0F};
    for (uint32_t left = -a->length & (bytes - 1); left; left -= min_u32(left, 8)) {
        assembler_put(a, NOPS[min_u32(left, 8)], min_u32(left, 8));
    }
}

static Place fixed(const Assembler *a, const void *address) {
    intptr_t distance = (intptr_t)address - (intptr_t)a->memory;
    ENSURE(distance == (int32_t)distance);
    return in_memory(MEMORY, (int32_t)distance);
}

static Place entry(Assembler *a, const void *array, Register index, uint8_t scale) {
    Place place = fixed(a, array);
    place.index = index;
    place.scale = scale;
    return place;
}

static void access(Assembler *a, Opcode opcode, Place value, Register index, int32_t offset) {
    static const uint32_t OPCODES[] = {// The loads, in the order of access.def.
                                       0x8B,
                                       X_WIDE | 0x8B,
                                       X_F3 | X_0F | 0x10,
                                       X_F2 | X_0F | 0x10,
                                       X_0F | 0xBE,
                                       X_0F | 0xB6,
                                       X_0F | 0xBF,
                                       X_0F | 0xB7,
                                       X_WIDE | X_0F | 0xBE,
                                       X_0F | 0xB6,
                                       X_WIDE | X_0F | 0xBF,
                                       X_0F | 0xB7,
                                       X_WIDE | 0x63,
                                       0x8B};
    Place memory = {IN_MEMORY, MEMORY, index, 0, offset, 0};
    if (opcode_loads(opcode)) {
        x86_put(a, OPCODES[opcode - WASM_I32_LOAD], value.reg, memory);
        return;
    }
    uint32_t size = opcode_access_bytes(opcode);
    if (size == 8 && value.kind == IS_CONSTANT && !x86_is_immediate(value, X_WIDE)) {
        value = in_register(place_register(a, TYPE_I64, value, RAX));
    }
    if (size >= 4) {
        move_to_memory(a, size == 8 ? TYPE_I64 : TYPE_I32, memory, value);
    } else if (value.kind == IS_CONSTANT) {
        x86_put(a, size == 1 ? 0xC6 : X_66 | 0xC7, 0, memory);
        assembler_put(a, value.bits, size);
    } else {
        x86_put(a, size == 1 ? X_BYTE | 0x88 : X_66 | 0x89, value.reg, memory);
    }
}

// `which` counts from EQ. A NaN sets the flags as for "below and equal".
static Condition test_floats(Assembler *a, ValueType type, int which, Place x, Place y) {
    enum { EQ, NE, LT, GT, LE, GE };
    bool swaps = which == LT || which == LE;
    x86_compare_floats(a, type, place_register(a, type, swaps ? y : x, XMM1), swaps ? x : y);
    if (which > NE) {
        return which < LE ? IF_A : IF_AE;
    }
    assembler_put(a, 0xE908C5950FC19A0F, 8); // setp cl; setne ch; or cl, ch
    return which == EQ ? IF_E : IF_NE;
}

static Condition test(Assembler *a, Opcode opcode, Place x, Place y) {
    static const uint8_t ORDERS[] = {IF_E, IF_NE, IF_L,  IF_B,  IF_G,
                                     IF_A, IF_LE, IF_BE, IF_GE, IF_AE};
    if (opcode >= WASM_F32_EQ && opcode <= WASM_F64_GE) {
        bool is_double = opcode >= WASM_F64_EQ;
        return test_floats(a, is_double ? TYPE_F64 : TYPE_F32,
                           (int)opcode - (is_double ? WASM_F64_EQ : WASM_F32_EQ), x, y);
    }
    uint32_t wide = opcode >= WASM_I64_EQ && opcode <= WASM_I64_GE_U ? X_WIDE : 0;
    if (y.kind != IN_REGISTER && !x86_is_immediate(y, wide)) {
        x = in_register(place_register(a, wide ? TYPE_I64 : TYPE_I32, x, RCX));
    }
    if (opcode == WASM_I32_AND && y.kind == IS_CONSTANT) {
        x86_put(a, 0xF7, 0, x);
        assembler_put(a, y.bits, 4);
    } else if (opcode == WASM_I32_AND) {
        x86_put(a, 0x85, y.kind == IN_REGISTER ? y.reg : x.reg, y.kind == IN_REGISTER ? x : y);
    } else if (y.kind == IS_CONSTANT && !y.bits && x.kind == IN_REGISTER) {
        x86_put(a, wide | 0x85, x.reg, x);
    } else {
        x86_arithmetic(a, X_CMP, wide, x, y);
    }
    return opcode == WASM_I32_AND ? IF_NE : ORDERS[opcode - (wide ? WASM_I64_EQ : WASM_I32_EQ)];
}

static Condition test_nan(Assembler *a, ValueType type, Register x) {
    x86_compare_floats(a, type, x, in_register(x));
    return IF_P;
}

static Condition add_fuel(Assembler *a, int32_t amount) {
    x86_arithmetic(a, X_ADD, X_WIDE, in_register(FUEL), constant((uint64_t)amount));
    return IF_L;
}

// The register is cleared first, or setting a byte of it would wait for whatever it last held.
static void set(Assembler *a, Condition condition, Register d) {
    put_short(a, 0xB8, 0, d);
    assembler_put(a, 0, 4);
    x86_put(a, X_BYTE | X_0F | 0x90 | condition, 0, in_register(d));
}

// Compilers choose select for what is hard to predict, so even floats do not branch.
static void choose(Assembler *a, Condition condition, ValueType type, Register d, Place x,
                   Place y) {
    uint32_t opcode = x86_wide(type) | X_0F | 0x40;
    if (type_is_float(type)) {
        x86_move(a, type, in_register(RCX), x);
        x86_move(a, type, in_register(RAX), y);
        x86_put(a, opcode | condition, RAX, in_register(RCX));
        x86_move(a, type, in_register(d), in_register(RAX));
    } else if (is_register(x, d)) {
        x86_put(a, opcode | (condition ^ 1), d, y);
    } else {
        if (!is_register(y, d)) {
            x86_move(a, type, in_register(d), y);
        }
        x86_put(a, opcode | condition, d, x);
    }
}

void x86_jump(Assembler *a, Condition condition, Label *label) {
    int32_t short_way = (int32_t)(label->at - (a->length + 2));
    if (label->at && fits_byte(short_way)) {
        assembler_put(a, (condition == ALWAYS ? 0xEB : 0x70 | condition) | (uint32_t)short_way << 8,
                      2);
        return;
    }
    assembler_put(a, condition == ALWAYS ? 0xE9 : 0x800F | condition << 8,
                  condition == ALWAYS ? 5 : 6);
    label_link(a, label);
}

static void jump_by_table(Assembler *a, Register index, Label *addresses) {
    assembler_put(a, 0x0D8D48, 7); // lea rcx, [rip + ...]
    label_link(a, addresses);
    x86_put(a, 0xFF, 4, (Place){IN_MEMORY, RCX, index, 3, 0, 0});
}

static void call(Assembler *a, Label *label) {
    assembler_put(a, 0xE8, 5);
    label_link(a, label);
}

static void call_register(Assembler *a, Register address) {
    x86_put(a, 0xFF, 2, in_register(address));
}

static void leave_link(Assembler *a) {
    (void)a;
}

static void go_back(Assembler *a) {
    assembler_put(a, 0xC3, 1);
}

static void check_entry(Assembler *a, Label *otherwise) {
    const Runtime *runtime = a->runtime;
    x86_jump(a, test(a, WASM_I64_LT_U, in_register(RSP), fixed(a, &runtime->depth_limit)),
             otherwise);
    x86_jump(a, test(a, WASM_I64_GT_U, in_register(SLOTS), fixed(a, &runtime->slots_limit)),
             otherwise);
    x86_jump(a, test(a, WASM_I64_LT_S, in_register(FUEL), constant(0)), otherwise);
}

static void call_c(Assembler *a, ServiceFunction *function) {
    Place stack = fixed(a, &a->runtime->stack);
    x86_move(a, TYPE_I64, stack, in_register(RSP));
    x86_arithmetic(a, X_AND, X_WIDE, in_register(RSP), constant(-16ULL));
    move_constant(a, RDI, (uintptr_t)a->runtime);
    x86_move(a, TYPE_I64, in_register(RSI), in_register(RCX));
    x86_move(a, TYPE_I64, in_register(RDX), in_register(SLOTS));
    x86_move(a, TYPE_I64, in_register(RCX), in_register(FUEL));
    move_constant(a, RAX, (uintptr_t)function);
    call_register(a, RAX);
    x86_move(a, TYPE_I64, in_register(FUEL), in_register(RAX));
    x86_arithmetic(a, X_CMP, X_WIDE, in_register(RAX),
                   constant(1)); // Only SERVICE_STOPS overflows.
    x86_jump(a, IF_O, &a->leave);
    x86_move(a, TYPE_I64, in_register(RSP), stack);
}

static void begin_outermost(Assembler *a) {
    for (size_t i = 0; i < COUNT_OF(KEPT); i++) {
        put_short(a, 0x50, 0, KEPT[i]);
    }
    move_constant(a, MEMORY, (uintptr_t)a->memory);
    move_constant(a, SLOTS, (uintptr_t)a->vm->stack);
    x86_move(a, TYPE_I64, in_register(FUEL), fixed(a, &a->runtime->fuel));
    x86_move(a, TYPE_I64, fixed(a, &a->runtime->outer_stack), in_register(RSP));
    x86_put(a, X_WIDE | 0x8D, RAX, in_memory(RSP, -VM_CALL_DEPTH * X86_64.frame_bytes));
    x86_move(a, TYPE_I64, fixed(a, &a->runtime->depth_limit), in_register(RAX));
    call_register(a, RDI);
}

static void end_outermost(Assembler *a) {
    x86_move(a, TYPE_I64, in_register(RSP), fixed(a, &a->runtime->outer_stack));
    for (size_t i = COUNT_OF(KEPT); i-- > 0;) {
        put_short(a, 0x58, 0, KEPT[i]);
    }
    go_back(a);
}

const Machine X86_64 = {
    .integers = {INTEGERS, sizeof INTEGERS},
    .floats = {FLOATS, sizeof FLOATS},
    .kept_by_c = 1 << RBX | 1 << R12 | 1 << R13,
    .accumulator = RAX,
    .float_accumulator = XMM0,
    .scratch = RCX,
    .slots = SLOTS,
    .fuel = FUEL,
    .frame_bytes = 8,
    .loop_alignment = 16,
    .has_long_operands = true,
    .aim = aim,
    .aimed_at = aimed_at,
    .align = align,
    .fixed = fixed,
    .entry = entry,
    .move = x86_move,
    .unary = x86_unary,
    .binary = x86_binary,
    .binary_shifted = x86_binary_shifted,
    .access = access,
    .test = test,
    .test_nan = test_nan,
    .add_fuel = add_fuel,
    .set = set,
    .select = choose,
    .jump = x86_jump,
    .jump_by_table = jump_by_table,
    .call = call,
    .call_register = call_register,
    .push_link = leave_link,
    .pop_link = leave_link,
    .go_back = go_back,
    .check_entry = check_entry,
    .call_c = call_c,
    .begin_outermost = begin_outermost,
    .end_outermost = end_outermost,
};
