// Random modules that lean on what a compiler may get wrong and binaryen's seldom try: more values
// than registers, several accesses from one address, addresses at the edges, blocks and calls that
// carry several values, NaNs that travel, and deep recursion.
//
// Such a mixture seldom meets an edge to the byte, or leaves a NaN only one way to be seen. So half
// of the modules have *drills* instead: short loops of nothing but accesses, or nothing but floats.
#include "kernel/vm/instr.h"
#include "kernel/vm/native/runtime.h"
#include "tests/support/engines/compare.h"

enum { TYPES = 10, IMPORTS = 3, FUNCTIONS = 9, GLOBALS = 5, POINTERS = 2, MOST_VALUES = 7 };
enum { MOST_LOCALS = 120, MOST_LABELS = 40, EMPTY_BLOCK = 0x40 };

typedef struct {
    uint8_t types[MOST_VALUES];
    uint32_t count;
} Row;

typedef struct {
    Dice dice;
    uint8_t bytes[MIB];
    uint32_t size;
    Row params[TYPES], results[TYPES];
    uint32_t function_types[FUNCTIONS];
    uint32_t risk; // One in this many choices may trap.

    uint32_t function;
    uint8_t locals[MOST_LOCALS]; // The first two hold addresses.
    uint32_t local_count;
    Row labels[MOST_LABELS];
    uint32_t depth;
    int room; // For further operations.

    bool has_drills;
    ValueType drilled; // The type of a drill's floats, or TYPE_I32 for one of accesses.
    uint32_t reach;    // Its accesses have about this offset.
} Maker;

static Maker m;

static uint32_t below(uint32_t count) {
    return dice_below(&m.dice, count);
}

static bool one_in(uint32_t count) {
    return dice_one_in(&m.dice, count);
}

static void put(uint32_t byte) {
    ENSURE(m.size < sizeof m.bytes);
    m.bytes[m.size++] = (uint8_t)byte;
}

static void put_number(int64_t number) {
    for (; number < -64 || number > 63; number >>= 7) {
        put((uint32_t)number | 0x80);
    }
    put((uint32_t)number & 0x7F);
}

static void put_op(Opcode opcode) {
    if (opcode >= WASM_PREFIXED) {
        put(WASM_PREFIX);
    }
    put(opcode);
}

static void put_with(Opcode opcode, int64_t number) {
    put_op(opcode);
    put_number(number);
}

// Gives where a length is to be filled in.
static uint32_t begin_sized(void) {
    m.size += 3;
    return m.size;
}

static void end_sized(uint32_t start) {
    uint32_t size = m.size - start;
    memcpy(m.bytes + start - 3, (uint8_t[]){size | 0x80, size >> 7 | 0x80, size >> 14}, 3);
}

static ValueType any_type(void) {
    return one_in(3) ? TYPE_I32 : TYPE_I32 - below(4);
}

static void constant(ValueType type) {
    uint64_t bits = dice_value(&m.dice, type);
    put(WASM_I32_CONST + TYPE_I32 - type);
    if (!type_is_float(type)) {
        put_number(type == TYPE_I32 ? (int32_t)bits : (int64_t)bits);
    }
    for (int i = 0; type_is_float(type) && i < (type == TYPE_F32 ? 4 : 8); i++) {
        put((uint8_t)(bits >> 8 * i));
    }
}

// The last four are one of each type.
static uint32_t local_of(ValueType type) {
    uint32_t local = POINTERS + below(one_in(2) ? 4 : m.local_count - POINTERS);
    while (m.locals[local] != type) {
        local = local + 1 < m.local_count ? local + 1 : POINTERS;
    }
    return local;
}

static void value(ValueType type);
static void statements(void);

static void values(Row row) {
    for (uint32_t i = 0; i < row.count; i++) {
        value(row.types[i]);
    }
}

static void set_locals(Row row) {
    for (uint32_t i = row.count; i-- > 0;) {
        put_with(WASM_LOCAL_SET, local_of(row.types[i]));
    }
}

static void masked(uint32_t mask) {
    value(TYPE_I32);
    put_with(WASM_I32_CONST, mask);
    put(WASM_I32_AND);
}

// Gives the offset that goes with it.
static uint32_t address(void) {
    uint32_t choice = below(12);
    if (choice == 0) {
        put_with(WASM_I32_CONST, one_in(m.risk) ? (int32_t)dice_address(&m.dice) : 8200);
    } else if (choice == 1) {
        masked(255);
        return one_in(m.risk) ? dice_address(&m.dice) - below(256) : 8192;
    } else if (choice == 2 && one_in(m.risk)) {
        value(TYPE_I32);
    } else {
        put_with(WASM_LOCAL_GET, below(POINTERS));
    }
    if (one_in(3)) {
        int32_t far = one_in(m.risk) ? (int32_t)(dice_address(&m.dice) - 8192) : 5000;
        put_with(WASM_I32_CONST, one_in(6) ? far : (int32_t)below(64) - 24);
        put(WASM_I32_ADD);
        return 0;
    }
    return one_in(20 * m.risk) ? (uint32_t)dice_value(&m.dice, TYPE_I32) : below(40);
}

static void access(Opcode opcode) {
    uint32_t offset = address();
    if (!opcode_loads(opcode)) {
        value(OPCODE_SHAPES[opcode].types[1]);
    }
    put_with(opcode, 0);
    put_number(offset);
}

static bool may_trap(Opcode opcode) {
    return (opcode >= WASM_I32_DIV_S && opcode <= WASM_I32_REM_U) ||
           (opcode >= WASM_I64_DIV_S && opcode <= WASM_I64_REM_U) ||
           (opcode >= WASM_I32_TRUNC_F32_S && opcode <= WASM_I64_TRUNC_F64_U &&
            type_is_float(opcode_operand_type(opcode)));
}

static void operation(ValueType type, InstrForm form) {
    Opcode opcode = 0;
    while (OPCODE_SHAPES[opcode].form != form || opcode_result_type(opcode) != type ||
           (may_trap(opcode) && !one_in(1 + m.risk / 8))) {
        opcode = below(WASM_OPCODE_COUNT);
    }
    if (form == FORM_LOAD) {
        access(opcode);
        return;
    }
    for (int i = 0; i < OPCODE_SHAPES[opcode].param_count; i++) {
        value(opcode_operand_type(opcode));
    }
    put_op(opcode);
}

static void condition(void) {
    if (one_in(4)) {
        value(TYPE_I32);
    } else {
        operation(TYPE_I32, FORM_BINARY);
    }
    if (one_in(4)) {
        put(WASM_I32_EQZ);
    }
}

// The parameters are on the stack.
static void block(uint32_t block_type, Row params, Row results) {
    Opcode opcode = one_in(4) ? WASM_LOOP : one_in(2) ? WASM_IF : WASM_BLOCK;
    if (opcode == WASM_IF) {
        condition();
    }
    put(opcode);
    put(block_type);
    m.labels[m.depth++] = opcode == WASM_LOOP ? params : results;
    bool has_else = opcode == WASM_IF && (params.count || results.count || one_in(2));
    for (int arm = 0; arm <= has_else; arm++) {
        if (arm) {
            put(WASM_ELSE);
        }
        set_locals(params);
        statements();
        if (opcode == WASM_LOOP) { // Counts down, so that it often ends.
            uint32_t counter = local_of(TYPE_I32);
            values(params);
            put_with(WASM_LOCAL_GET, counter);
            put_with(WASM_I32_CONST, 1);
            put(WASM_I32_SUB);
            put_with(WASM_LOCAL_TEE, counter);
            put_with(WASM_I32_CONST, 3);
            put(WASM_I32_AND);
            put_with(WASM_BR_IF, 0);
            set_locals(params);
        }
        values(results);
    }
    m.depth--;
    put(WASM_END);
}

// Mostly of an earlier function, so that it comes back. Gives what it leaves.
static Row call(void) {
    uint32_t callee = below(one_in(m.risk) ? FUNCTIONS : m.function);
    uint32_t type = m.function_types[callee];
    for (uint32_t i = 0; i < m.params[type].count; i++) {
        if (i < POINTERS) {
            put_with(WASM_LOCAL_GET, below(POINTERS));
        } else {
            value(m.params[type].types[i]);
        }
    }
    if (!one_in(3)) {
        put_with(WASM_CALL, callee);
        return m.results[type];
    }
    if (one_in(m.risk)) {
        masked(15);
    } else {
        put_with(WASM_I32_CONST, callee);
    }
    put_with(WASM_CALL_INDIRECT, type);
    put(0);
    return m.results[type];
}

static void value_of_call(ValueType type) {
    Row results = call();
    for (; results.count && (results.count > 1 || results.types[0] != type); results.count--) {
        put_with(WASM_LOCAL_SET, local_of(results.types[results.count - 1]));
    }
    if (!results.count) {
        value(type);
    }
}

static void value(ValueType type) {
    uint32_t choice = m.room-- > 0 ? below(24) : below(7);
    if (m.room > 0 && !type_is_float(type) && one_in(24)) { // As when indexing, or hashing.
        value(type);
        constant(type);
        put((type == TYPE_I32 ? WASM_I32_SHL : WASM_I64_SHL) + below(3));
    } else if (choice < 2) {
        constant(type);
    } else if (choice < 8) {
        put_with(WASM_LOCAL_GET, local_of(type));
    } else if (choice < 17) {
        operation(type, choice < 12 ? FORM_BINARY : choice < 14 ? FORM_UNARY : FORM_LOAD);
    } else if (choice < 19) {
        value(type);
        put_with(WASM_LOCAL_TEE, local_of(type));
    } else if (choice == 19) {
        values((Row){{type, type}, 2});
        condition();
        put(WASM_SELECT);
    } else if (choice == 20) {
        put_with(WASM_GLOBAL_GET, 1 + TYPE_I32 - type);
    } else if (choice == 21) {
        value_of_call(type);
    } else if (choice == 22 && m.depth < MOST_LABELS) {
        block(type, (Row){0}, (Row){{type}, 1});
    } else {
        value(type);
        statements();
    }
}

static bool rows_equal(const Row *a, const Row *b) {
    return bytes_equal((Bytes){a->types, a->count}, (Bytes){b->types, b->count});
}

static void branch(void) {
    uint32_t label = below(one_in(2) ? m.depth : min_u32(m.depth, 2));
    Row carried = m.labels[m.depth - 1 - label];
    values(carried);
    if (!one_in(4)) {
        condition();
        put_with(WASM_BR_IF, label);
        set_locals(carried);
    } else if (one_in(3)) {
        put_with(WASM_BR, label);
    } else {
        uint32_t count = below(7);
        masked(one_in(4) ? UINT32_MAX >> 1 : 7);
        put_with(WASM_BR_TABLE, count);
        for (uint32_t i = 0; i <= count; i++) {
            uint32_t other = below(m.depth);
            put_number(rows_equal(&m.labels[m.depth - 1 - other], &carried) ? other : label);
        }
    }
}

static void move_pointer(void) {
    put_with(WASM_LOCAL_GET, below(POINTERS));
    put_with(WASM_I32_CONST,
             one_in(m.risk) ? (int32_t)(dice_address(&m.dice) - 8300) : (int32_t)below(32) - 12);
    put(WASM_I32_ADD);
    put_with(WASM_LOCAL_SET, below(POINTERS));
}

static void move_stack(void) {
    put_with(WASM_GLOBAL_GET, 0);
    put_with(WASM_I32_CONST,
             one_in(m.risk) ? (int32_t)dice_address(&m.dice) : 16 * (int32_t)below(8));
    put(one_in(m.risk) ? WASM_I32_ADD : WASM_I32_SUB);
    put_with(WASM_LOCAL_TEE, local_of(TYPE_I32));
    put_with(WASM_GLOBAL_SET, 0);
}

static void bulk(void) {
    bool copies = one_in(2);
    if (one_in(10)) {
        masked(1);
        put_with(WASM_MEMORY_GROW, 0);
        put_with(WASM_LOCAL_SET, local_of(TYPE_I32));
    } else if (one_in(5 * m.risk)) {
        masked(15);
        put_with(WASM_REF_FUNC, below(FUNCTIONS));
        put_with(WASM_TABLE_SET, 0);
    } else {
        address();
        address();
        masked(63);
        put_with(copies ? WASM_MEMORY_COPY : WASM_MEMORY_FILL, 0);
        m.bytes[m.size] = 0;
        m.size += copies;
    }
}

static void statement(void) {
    ValueType type = any_type();
    uint32_t choice = below(24);
    uint32_t block_type = below(TYPES);
    m.room--;
    if (choice < 7) {
        value(type);
        put_with(WASM_LOCAL_SET, local_of(type));
    } else if (choice < 11) {
        access(WASM_I32_STORE + below(WASM_I64_STORE32 - WASM_I32_STORE + 1));
    } else if (choice < 14 && m.depth < MOST_LABELS) {
        block(EMPTY_BLOCK, (Row){0}, (Row){0});
    } else if (choice == 14 && m.depth < MOST_LABELS) {
        values(m.params[block_type]);
        block(block_type, m.params[block_type], m.results[block_type]);
        set_locals(m.results[block_type]);
    } else if (choice < 17 && m.depth > 1) {
        branch();
    } else if (choice < 19) {
        set_locals(call());
    } else if (choice == 19) {
        value(type);
        put_with(WASM_GLOBAL_SET, 1 + TYPE_I32 - type);
    } else if (choice < 22) {
        move_pointer();
    } else if (choice == 22) {
        (one_in(2) ? bulk : move_stack)();
    } else if (m.depth > 1 && one_in(4)) {
        values(m.labels[0]);
        put(one_in(m.risk) ? WASM_UNREACHABLE : WASM_RETURN);
    } else {
        value(type);
        put(WASM_DROP);
    }
}

static void statements(void) {
    for (uint32_t count = below(5); count > 0 && m.room > 0; count--) {
        statement();
    }
}

// A drill's own locals follow the parameters.
enum { DRILL_FLOATS = 4, DRILL_TURNS = 32 };

static uint32_t drill_counter(void) {
    return m.local_count;
}

static uint32_t drill_float(void) {
    return drill_counter() + 1 + below(DRILL_FLOATS);
}

static void local_and(uint32_t local, uint32_t mask) {
    put_with(WASM_LOCAL_GET, local);
    put_with(WASM_I32_CONST, mask);
    put(WASM_I32_AND);
}

static void add_to_local(uint32_t local, int32_t amount) {
    put_with(WASM_LOCAL_GET, local);
    put_with(WASM_I32_CONST, amount);
    put(WASM_I32_ADD);
    put_with(WASM_LOCAL_SET, local);
}

static void drill_access(void) {
    bool loads = !one_in(3);
    Opcode opcode = loads ? WASM_I32_LOAD + below(WASM_I32_STORE - WASM_I32_LOAD)
                          : WASM_I32_STORE + below(WASM_I64_STORE32 - WASM_I32_STORE + 1);
    uint32_t offset = (one_in(6) ? 0 : m.reach) + below(5);
    if (one_in(40)) {
        put_with(WASM_I32_CONST, WASM_PAGE_BYTES - opcode_access_bytes(opcode) - offset + below(2));
    } else {
        put_with(WASM_LOCAL_GET, one_in(5));
    }
    if (one_in(6)) {
        put_with(WASM_I32_CONST, (int32_t)offset - 4);
        put(WASM_I32_ADD);
        offset = 0;
    }
    if (!loads) {
        constant(OPCODE_SHAPES[opcode].types[1]);
    }
    put_with(opcode, 0);
    put_number(offset);
    if (loads) {
        put_with(WASM_GLOBAL_SET, 1 + TYPE_I32 - opcode_result_type(opcode));
    }
}

static void drill_arithmetic(void) {
    static const Opcode OPCODES[] = {WASM_F32_ABS, WASM_F32_NEG, WASM_F32_SQRT,    WASM_F32_SUB,
                                     WASM_F32_DIV, WASM_F32_DIV, WASM_F32_COPYSIGN};
    put_with(WASM_LOCAL_GET, drill_float());
    if (one_in(8)) {
        put_with(WASM_GLOBAL_SET, 1 + TYPE_I32 - m.drilled);
        return;
    }
    if (!one_in(3)) {
        Opcode opcode = OPCODES[below(COUNT_OF(OPCODES))];
        if (OPCODE_SHAPES[opcode].form == FORM_BINARY) {
            put_with(WASM_LOCAL_GET, drill_float());
        }
        put(opcode + (m.drilled == TYPE_F64 ? WASM_F64_ABS - WASM_F32_ABS : 0));
    }
    put_with(WASM_LOCAL_SET, drill_float());
}

static void drill_call(void) {
    uint32_t import = below(IMPORTS);
    uint32_t type = m.function_types[import];
    for (uint32_t i = 0; i < m.params[type].count; i++) {
        constant(m.params[type].types[i]);
    }
    put_with(WASM_CALL, import);
    for (uint32_t i = 0; i < m.results[type].count; i++) {
        put(WASM_DROP);
    }
}

static void drill_statements(uint32_t most) {
    for (uint32_t count = 1 + below(most); count > 0; count--) {
        uint32_t choice = below(most > 2 ? 20 : 16);
        if (choice < 13) {
            (m.drilled == TYPE_I32 ? drill_access : drill_arithmetic)();
        } else if (choice < 15) {
            drill_call();
        } else if (choice == 15) { // Further than a compiler looks ahead.
            for (int i = 0; i < 32; i++) {
                add_to_local(drill_counter(), 0);
            }
        } else if (choice < 19) {
            local_and(one_in(2) ? drill_counter() : 1, 1U << below(3));
            put(WASM_IF);
            put(EMPTY_BLOCK);
            drill_statements(most / 2);
            if (!one_in(3)) {
                put(WASM_ELSE);
                drill_statements(most / 2);
            }
            put(WASM_END);
        } else {
            put(WASM_LOOP);
            put(EMPTY_BLOCK);
            drill_statements(most / 2);
            add_to_local(drill_counter(), DRILL_TURNS);
            local_and(drill_counter(), 7 * DRILL_TURNS);
            put_with(WASM_BR_IF, 0);
            put(WASM_END);
        }
    }
}

// The first pointer walks a byte at a time: down to a guard, up to the memory's end, or on from
// where it was, which is near the watch.
static void drill(Row results) {
    uint32_t way = below(4);
    m.drilled = one_in(4) ? TYPE_F32 - below(2) : TYPE_I32;
    m.reach = one_in(3) ? ACCESS_MARGIN - 4 : 0;
    put(2);
    put(1);
    put(TYPE_I32);
    put(DRILL_FLOATS);
    put(m.drilled);
    if (way < 3) {
        int32_t edge = way ? WASM_PAGE_BYTES - 44 : (one_in(4) ? 8 : 4100) + 16;
        local_and(0, 15);
        put_with(WASM_I32_CONST, edge - (int32_t)m.reach);
        put(WASM_I32_ADD);
        put_with(WASM_LOCAL_SET, 0);
    }
    drill_statements(3);
    put(WASM_LOOP);
    put(EMPTY_BLOCK);
    drill_statements(m.drilled == TYPE_I32 ? 7 : 14);
    add_to_local(0, way ? 1 : -1);
    add_to_local(drill_counter(), 1);
    local_and(drill_counter(), DRILL_TURNS - 1);
    put_with(WASM_BR_IF, 0);
    put(WASM_END);
    for (uint32_t i = 0; i < results.count; i++) {
        constant(results.types[i]);
    }
}

static void mixture(uint32_t type) {
    uint32_t extra = 4 + below(one_in(4) ? MOST_LOCALS - MOST_VALUES - 4 : 24);
    memcpy(m.locals, m.params[type].types, MOST_VALUES);
    put_number(extra);
    for (uint32_t left = extra; left > 0; left--) {
        put(1);
        put(m.locals[m.local_count++] = (uint8_t)(left <= 4 ? TYPE_I32 + 1 - left : any_type()));
    }
    m.labels[0] = m.results[type];
    m.depth = 1;
    if (one_in(40)) { // Recursion that nothing ends, with a frame of any size.
        values(m.params[type]);
        put_with(WASM_CALL, m.function);
        set_locals(m.results[type]);
    }
    for (uint32_t parts = 1 + below(one_in(4) ? 30 : 6); parts > 0; parts--) {
        m.room = (int)below(60);
        statement();
    }
    for (uint32_t local = POINTERS, skips = 1 + below(3); local < m.local_count; local += skips) {
        put_with(WASM_I32_CONST, 16384 + 8 * local);
        put_with(WASM_LOCAL_GET, local);
        put_with(WASM_I32_STORE + TYPE_I32 - m.locals[local], 0);
        put(0);
    }
    values(m.results[type]);
}

static void body(void) {
    uint32_t type = m.function_types[m.function];
    uint32_t start = begin_sized();
    m.local_count = m.params[type].count;
    if (m.has_drills) {
        drill(m.results[type]);
    } else {
        mixture(type);
    }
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
        m.params[i] = put_row(POINTERS, POINTERS + below(MOST_VALUES - POINTERS + 1));
        m.results[i] = put_row(0, below(one_in(3) ? MOST_VALUES : 2));
    }
    end_sized(start);
    start = begin_section(2, IMPORTS);
    for (int i = 0; i < FUNCTIONS; i++) {
        if (i == IMPORTS) {
            end_sized(start);
            start = begin_section(3, FUNCTIONS - IMPORTS);
        }
        put_all(i < IMPORTS ? BYTES_OF("\1m\1f\0") : BYTES_OF(""));
        put(m.function_types[i] = below(TYPES));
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
    m.dice = (Dice){seed * 0x2545F4914F6CDD1D};
    m.size = 0;
    m.risk = 4U << below(6);
    m.has_drills = one_in(2);
    put_all(BYTES_OF("\0asm\1\0\0\0"));
    declare_functions();
    declare_state();
    uint32_t start = begin_section(10, FUNCTIONS - IMPORTS);
    for (m.function = IMPORTS; m.function < FUNCTIONS; m.function++) {
        body();
    }
    end_sized(start);
    return (Bytes){m.bytes, m.size};
}
