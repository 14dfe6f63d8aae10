// A mixture seldom meets an edge to the byte, or leaves a NaN only one way to be seen. A *drill*
// does: it is a short loop of nothing but accesses, or nothing but floats.
#include "kernel/vm/native/runtime.h"
#include "tests/support/engines/random_maker.h"

static struct {
    uint32_t param_count;
    ValueType drilled; // The type of its floats, or TYPE_I32 for one of accesses.
    uint32_t reach;    // Its accesses have about this offset.
} m;

// A drill's own locals follow the parameters.
enum { DRILL_FLOATS = 4, DRILL_TURNS = 32 };

static uint32_t drill_counter(void) {
    return m.param_count;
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
    uint32_t type = maker.function_types[import];
    for (uint32_t i = 0; i < maker.params[type].count; i++) {
        constant(maker.params[type].types[i]);
    }
    put_with(WASM_CALL, import);
    for (uint32_t i = 0; i < maker.results[type].count; i++) {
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
void random_drill(uint32_t type) {
    Row results = maker.results[type];
    m.param_count = maker.params[type].count;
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
