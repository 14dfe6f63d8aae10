#include "kernel/vm/instr.h"

const OpcodeShape OPCODE_SHAPES[WASM_OPCODE_COUNT] = {
#define UNARY(code, name, in, out, meaning) \
    [code] = {FORM_UNARY, 1, 1, {TYPE_##in, TYPE_##out}, 0, false},
#define BINARY(code, name, in, out, swaps, meaning) \
    [code] = {FORM_BINARY, 2, 1, {TYPE_##in, TYPE_##in, TYPE_##out}, 0, swaps},
#include "kernel/vm/numeric.def"
#define LOAD(code, name, type, stored) \
    [code] = {FORM_LOAD, 1, 1, {TYPE_I32, TYPE_##type}, sizeof(stored), false},
#define STORE(code, name, type, stored) \
    [code] = {FORM_STORE, 2, 0, {TYPE_I32, TYPE_##type}, sizeof(stored), false},
#include "kernel/vm/access.def"
    [WASM_I32_CONST] = {FORM_CONST, 0, 1, {TYPE_I32}, 0, false},
    [WASM_I64_CONST] = {FORM_CONST, 0, 1, {TYPE_I64}, 0, false},
    [WASM_F32_CONST] = {FORM_CONST, 0, 1, {TYPE_F32}, 0, false},
    [WASM_F64_CONST] = {FORM_CONST, 0, 1, {TYPE_F64}, 0, false},
    [WASM_REF_NULL] = {FORM_CONST, 0, 1, {TYPE_UNKNOWN}, 0, false},
    [WASM_REF_FUNC] = {FORM_CONST, 0, 1, {TYPE_FUNCREF}, 0, false},
    [WASM_MEMORY_SIZE] = {FORM_BULK, 0, 1, {TYPE_I32}, 0, false},
    [WASM_MEMORY_GROW] = {FORM_BULK, 1, 1, {TYPE_I32, TYPE_I32}, 0, false},
    [WASM_MEMORY_INIT] = {FORM_BULK, 3, 0, {TYPE_I32, TYPE_I32, TYPE_I32}, 0, false},
    [WASM_MEMORY_COPY] = {FORM_BULK, 3, 0, {TYPE_I32, TYPE_I32, TYPE_I32}, 0, false},
    [WASM_MEMORY_FILL] = {FORM_BULK, 3, 0, {TYPE_I32, TYPE_I32, TYPE_I32}, 0, false},
    [WASM_TABLE_INIT] = {FORM_BULK, 3, 0, {TYPE_I32, TYPE_I32, TYPE_I32}, 0, false},
    [WASM_TABLE_COPY] = {FORM_BULK, 3, 0, {TYPE_I32, TYPE_I32, TYPE_I32}, 0, false},
    [WASM_DATA_DROP] = {FORM_BULK, 0, 0, {0}, 0, false},
    [WASM_ELEM_DROP] = {FORM_BULK, 0, 0, {0}, 0, false},
    // TYPE_UNKNOWN stands for the table's own type.
    [WASM_TABLE_GET] = {FORM_BULK, 1, 1, {TYPE_I32, TYPE_UNKNOWN}, 0, false},
    [WASM_TABLE_SET] = {FORM_BULK, 2, 0, {TYPE_I32, TYPE_UNKNOWN}, 0, false},
    [WASM_TABLE_GROW] = {FORM_BULK, 2, 1, {TYPE_UNKNOWN, TYPE_I32, TYPE_I32}, 0, false},
    [WASM_TABLE_SIZE] = {FORM_BULK, 0, 1, {TYPE_I32}, 0, false},
    [WASM_TABLE_FILL] = {FORM_BULK, 3, 0, {TYPE_I32, TYPE_UNKNOWN, TYPE_I32}, 0, false},
};

static void take_type(Instr *instr, Reader *reader, const Module *module, uint32_t type) {
    if (reader_ok(reader)) {
        instr->params = module->types[type].params;
        instr->results = module->types[type].results;
    }
}

static void take_one_result(Instr *instr, ValueType type) {
    instr->own_types[0] = (uint8_t)type;
    instr->results = (Bytes){instr->own_types, 1};
}

static void read_block_type(Instr *instr, Reader *reader, const Module *module) {
    enum { EMPTY_BLOCK = 0x40 };
    uint8_t first = reader_left(reader) ? *reader->at : 0;
    if (first == EMPTY_BLOCK) {
        read_byte(reader);
    } else if (first > EMPTY_BLOCK && first < 0x80) {
        instr->results = (Bytes){reader->at, 1};
        read_value_type(reader);
    } else {
        int64_t type = read_signed(reader, 33);
        reader_require(reader, type >= 0 && type < module->type_count, "unknown type");
        take_type(instr, reader, module, (uint32_t)type);
    }
}

static void read_labels(Instr *instr, Reader *reader) {
    instr->index = read_count(reader, UINT32_MAX, "labels");
    instr->labels = *reader;
    for (uint32_t i = 0; i <= instr->index; i++) {
        read_u32(reader);
    }
}

static ValueType read_table(Instr *instr, Reader *reader, const Module *module) {
    instr->table = read_index(reader, module->table_count, "unknown table");
    ValueType type = module->tables[instr->table].type;
    for (uint32_t i = 0; i < COUNT_OF(instr->own_types); i++) {
        if (instr->own_types[i] == TYPE_UNKNOWN) {
            instr->own_types[i] = (uint8_t)type;
        }
    }
    return type;
}

static void read_memory(Reader *reader, const Module *module) {
    reader_require(reader, read_byte(reader) == 0 && module->memory_count, "unknown memory");
}

static void read_access(Instr *instr, Reader *reader, const Module *module) {
    uint32_t align = read_u32(reader);
    reader_require(reader, align < 4 && 1U << align <= OPCODE_SHAPES[instr->opcode].access_bytes,
                   "alignment is larger than natural");
    reader_require(reader, module->memory_count > 0, "unknown memory");
    instr->index = read_u32(reader);
}

static void read_bulk(Instr *instr, Reader *reader, const Module *module) {
    switch (instr->opcode) {
    case WASM_MEMORY_INIT:
    case WASM_DATA_DROP:
        reader_require(reader, module->has_data_count, "the data count section is missing");
        instr->index = read_index(reader, module->data_count, "unknown data segment");
        if (instr->opcode == WASM_MEMORY_INIT) {
            read_memory(reader, module);
        }
        break;
    case WASM_MEMORY_COPY: read_memory(reader, module); __attribute__((fallthrough));
    case WASM_MEMORY_SIZE:
    case WASM_MEMORY_GROW:
    case WASM_MEMORY_FILL: read_memory(reader, module); break;
    case WASM_TABLE_INIT:
    case WASM_ELEM_DROP:
        instr->index = read_index(reader, module->element_count, "unknown element segment");
        if (instr->opcode == WASM_TABLE_INIT && reader_ok(reader)) {
            ValueType type = read_table(instr, reader, module);
            reader_require(reader, type == module->elements[instr->index].type, "type mismatch");
        }
        break;
    case WASM_TABLE_COPY: {
        ValueType type = read_table(instr, reader, module);
        instr->index = read_index(reader, module->table_count, "unknown table");
        reader_require(reader, type == module->tables[instr->index].type, "type mismatch");
        break;
    }
    default: read_table(instr, reader, module); break;
    }
}

static void read_constant(Instr *instr, Reader *reader, const Module *module) {
    switch (instr->opcode) {
    case WASM_I64_CONST: instr->bits = (uint64_t)read_signed(reader, 64); break;
    case WASM_REF_NULL: take_one_result(instr, read_reference_type(reader)); break;
    case WASM_REF_FUNC:
        instr->index = read_index(reader, module->function_count, "unknown function");
        instr->bits = instr->index + 1;
        break;
    default: {
        Bytes raw = read_bytes(reader, instr->opcode == WASM_F32_CONST ? 4 : 8);
        memcpy(&instr->bits, raw.data, raw.size);
    }
    }
}

static void read_other(Instr *instr, Reader *reader, const Module *module) {
    switch (instr->opcode) {
    case WASM_UNREACHABLE:
    case WASM_NOP:
    case WASM_ELSE:
    case WASM_END:
    case WASM_RETURN:
    case WASM_DROP:
    case WASM_SELECT:
    case WASM_REF_IS_NULL: break;
    case WASM_BLOCK:
    case WASM_LOOP:
    case WASM_IF: read_block_type(instr, reader, module); break;
    case WASM_BR:
    case WASM_BR_IF: instr->index = read_u32(reader); break;
    case WASM_BR_TABLE: read_labels(instr, reader); break;
    case WASM_GLOBAL_GET:
    case WASM_GLOBAL_SET:
        instr->index = read_index(reader, module->global_count, "unknown global");
        break;
    case WASM_CALL:
        instr->index = read_index(reader, module->function_count, "unknown function");
        if (reader_ok(reader)) {
            take_type(instr, reader, module, module->functions[instr->index].type);
        }
        break;
    case WASM_CALL_INDIRECT:
        instr->index = read_index(reader, module->type_count, "unknown type");
        reader_require(reader, read_table(instr, reader, module) == TYPE_FUNCREF, "type mismatch");
        take_type(instr, reader, module, instr->index);
        break;
    case WASM_SELECT_TYPED:
        reader_require(reader, read_u32(reader) == 1, "select takes one type");
        take_one_result(instr, read_value_type(reader));
        break;
    default: reader_require(reader, false, "unknown instruction");
    }
}

static Opcode read_opcode(Reader *reader) {
    uint8_t first = read_byte(reader);
    if (first != WASM_PREFIX) {
        return first;
    }
    return WASM_PREFIXED +
           read_index(reader, WASM_OPCODE_COUNT - WASM_PREFIXED, "unknown instruction");
}

// Apart, so that the usual instructions do not pay for the registers that these need.
static __attribute__((noinline)) bool read_rest(Instr *instr, Reader *reader,
                                                const Module *module) {
    switch (instr->form) {
    case FORM_CONST: read_constant(instr, reader, module); break;
    case FORM_LOAD:
    case FORM_STORE: read_access(instr, reader, module); break;
    case FORM_BULK: read_bulk(instr, reader, module); break;
    default: read_other(instr, reader, module); break;
    }
    return reader_ok(reader);
}

bool instr_read(Instr *instr, Reader *reader, const Module *module) {
    Opcode opcode = read_opcode(reader);
    const OpcodeShape *shape = &OPCODE_SHAPES[opcode];
    // Field by field, since clearing all of it would be a third of the work of checking a module.
    instr->opcode = opcode;
    instr->form = shape->form;
    instr->index = instr->table = 0;
    instr->bits = 0;
    instr->params = (Bytes){instr->own_types, shape->param_count};
    instr->results = (Bytes){instr->own_types + shape->param_count, shape->result_count};
    memcpy(instr->own_types, shape->types, sizeof shape->types);
    if (opcode >= WASM_LOCAL_GET && opcode <= WASM_LOCAL_TEE) {
        instr->index = read_u32(reader);
    } else if (opcode == WASM_I32_CONST) {
        instr->bits = (uint32_t)read_signed(reader, 32);
    } else if (shape->form != FORM_UNARY && shape->form != FORM_BINARY) {
        return read_rest(instr, reader, module);
    }
    return reader_ok(reader);
}

uint32_t locals_read(Reader *reader, Bytes params, uint8_t types[WASM_MAX_LOCALS]) {
    memcpy(types, params.data, params.size);
    uint32_t total = params.size;
    for (uint32_t groups = read_count(reader, UINT32_MAX, "groups"); groups > 0; groups--) {
        uint32_t count = read_u32(reader);
        ValueType type = read_value_type(reader);
        if (!reader_limit(reader, (uint64_t)total + count, WASM_MAX_LOCALS,
                          "locals in one function")) {
            break;
        }
        memset(types + total, (int)type, count);
        total += count;
    }
    return total;
}
