// A function with some of everything: more values than registers, several accesses from one
// address, addresses at the edges, blocks and calls that carry several values, NaNs that travel,
// and deep recursion.
#include "tests/support/engines/random_maker.h"

enum { MOST_LOCALS = 120, MOST_LABELS = 40 };

static struct {
    uint8_t locals[MOST_LOCALS];
    uint32_t local_count;
    Row labels[MOST_LABELS];
    uint32_t depth;
    int room; // For further operations.
} m;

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
        put_with(WASM_I32_CONST, one_in(maker.risk) ? (int32_t)dice_address(&maker.dice) : 8200);
    } else if (choice == 1) {
        masked(255);
        return one_in(maker.risk) ? dice_address(&maker.dice) - below(256) : 8192;
    } else if (choice == 2 && one_in(maker.risk)) {
        value(TYPE_I32);
    } else {
        put_with(WASM_LOCAL_GET, below(POINTERS));
    }
    if (one_in(3)) {
        int32_t far = one_in(maker.risk) ? (int32_t)(dice_address(&maker.dice) - 8192) : 5000;
        put_with(WASM_I32_CONST, one_in(6) ? far : (int32_t)below(64) - 24);
        put(WASM_I32_ADD);
        return 0;
    }
    return one_in(20 * maker.risk) ? (uint32_t)dice_value(&maker.dice, TYPE_I32) : below(40);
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
           (may_trap(opcode) && !one_in(1 + maker.risk / 8))) {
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
    uint32_t callee = below(one_in(maker.risk) ? FUNCTIONS : maker.function);
    uint32_t type = maker.function_types[callee];
    for (uint32_t i = 0; i < maker.params[type].count; i++) {
        if (i < POINTERS) {
            put_with(WASM_LOCAL_GET, below(POINTERS));
        } else {
            value(maker.params[type].types[i]);
        }
    }
    if (!one_in(3)) {
        put_with(WASM_CALL, callee);
        return maker.results[type];
    }
    if (one_in(maker.risk)) {
        masked(15);
    } else {
        put_with(WASM_I32_CONST, callee);
    }
    put_with(WASM_CALL_INDIRECT, type);
    put(0);
    return maker.results[type];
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
    put_with(WASM_I32_CONST, one_in(maker.risk) ? (int32_t)(dice_address(&maker.dice) - 8300)
                                                : (int32_t)below(32) - 12);
    put(WASM_I32_ADD);
    put_with(WASM_LOCAL_SET, below(POINTERS));
}

static void move_stack(void) {
    put_with(WASM_GLOBAL_GET, 0);
    put_with(WASM_I32_CONST,
             one_in(maker.risk) ? (int32_t)dice_address(&maker.dice) : 16 * (int32_t)below(8));
    put(one_in(maker.risk) ? WASM_I32_ADD : WASM_I32_SUB);
    put_with(WASM_LOCAL_TEE, local_of(TYPE_I32));
    put_with(WASM_GLOBAL_SET, 0);
}

static void bulk(void) {
    bool copies = one_in(2);
    if (one_in(10)) {
        masked(1);
        put_with(WASM_MEMORY_GROW, 0);
        put_with(WASM_LOCAL_SET, local_of(TYPE_I32));
    } else if (one_in(5 * maker.risk)) {
        masked(15);
        put_with(WASM_REF_FUNC, below(FUNCTIONS));
        put_with(WASM_TABLE_SET, 0);
    } else {
        address();
        address();
        masked(63);
        put_with(copies ? WASM_MEMORY_COPY : WASM_MEMORY_FILL, 0);
        maker.bytes[maker.size] = 0;
        maker.size += copies;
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
        values(maker.params[block_type]);
        block(block_type, maker.params[block_type], maker.results[block_type]);
        set_locals(maker.results[block_type]);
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
        put(one_in(maker.risk) ? WASM_UNREACHABLE : WASM_RETURN);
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

void random_mixture(uint32_t type) {
    m.local_count = maker.params[type].count;
    uint32_t extra = 4 + below(one_in(4) ? MOST_LOCALS - MOST_VALUES - 4 : 24);
    memcpy(m.locals, maker.params[type].types, MOST_VALUES);
    put_number(extra);
    for (uint32_t left = extra; left > 0; left--) {
        put(1);
        put(m.locals[m.local_count++] = (uint8_t)(left <= 4 ? TYPE_I32 + 1 - left : any_type()));
    }
    m.labels[0] = maker.results[type];
    m.depth = 1;
    if (one_in(40)) { // Recursion that nothing ends, with a frame of any size.
        values(maker.params[type]);
        put_with(WASM_CALL, maker.function);
        set_locals(maker.results[type]);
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
    values(maker.results[type]);
}
