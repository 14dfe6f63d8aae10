// kernel/vm/instr.h: one WebAssembly instruction, decoded with its indices checked. The validator
// and the engines all read code through this, so they cannot disagree on where an instruction ends
// or what it takes.
#ifndef KERNEL_VM_INSTR_H
#define KERNEL_VM_INSTR_H

#include "kernel/vm/reader.h"

typedef enum {
    WASM_UNREACHABLE = 0x00,
    WASM_NOP = 0x01,
    WASM_BLOCK = 0x02,
    WASM_LOOP = 0x03,
    WASM_IF = 0x04,
    WASM_ELSE = 0x05,
    WASM_END = 0x0B,
    WASM_BR = 0x0C,
    WASM_BR_IF = 0x0D,
    WASM_BR_TABLE = 0x0E,
    WASM_RETURN = 0x0F,
    WASM_CALL = 0x10,
    WASM_CALL_INDIRECT = 0x11,
    WASM_DROP = 0x1A,
    WASM_SELECT = 0x1B,
    WASM_SELECT_TYPED = 0x1C,
    WASM_LOCAL_GET = 0x20,
    WASM_LOCAL_SET = 0x21,
    WASM_LOCAL_TEE = 0x22,
    WASM_GLOBAL_GET = 0x23,
    WASM_GLOBAL_SET = 0x24,
    WASM_TABLE_GET = 0x25,
    WASM_TABLE_SET = 0x26,
    WASM_MEMORY_SIZE = 0x3F,
    WASM_MEMORY_GROW = 0x40,
    WASM_I32_CONST = 0x41,
    WASM_I64_CONST = 0x42,
    WASM_F32_CONST = 0x43,
    WASM_F64_CONST = 0x44,
    WASM_REF_NULL = 0xD0,
    WASM_REF_IS_NULL = 0xD1,
    WASM_REF_FUNC = 0xD2,
    WASM_PREFIX = 0xFC,
    WASM_PREFIXED = 0x100,
    WASM_MEMORY_INIT = 0x108,
    WASM_DATA_DROP,
    WASM_MEMORY_COPY,
    WASM_MEMORY_FILL,
    WASM_TABLE_INIT,
    WASM_ELEM_DROP,
    WASM_TABLE_COPY,
    WASM_TABLE_GROW,
    WASM_TABLE_SIZE,
    WASM_TABLE_FILL,
    WASM_OPCODE_COUNT,
#define UNARY(code, name, ...) WASM_##name = (code),
#define BINARY UNARY
#include "kernel/vm/numeric.def"
#define LOAD(code, name, ...) WASM_##name = (code),
#define STORE LOAD
#include "kernel/vm/access.def"
} Opcode;

typedef enum {
    FORM_OTHER,
    FORM_CONST,
    FORM_UNARY,
    FORM_BINARY,
    FORM_LOAD,
    FORM_STORE,
    FORM_BULK, // Works on a memory or table as a whole; see bulk.h.
} InstrForm;

typedef struct {
    Opcode opcode;
    InstrForm form;
    uint32_t index; // A label, local, global, function, type, segment or table; a memory offset.
    uint32_t table; // Of call_indirect and the table instructions; table.copy's source is `index`.
    uint64_t bits;  // A constant.
    Reader labels;  // br_table's labels, then its default: `index` + 1 of them.
    // What the instruction pops and pushes, for every form but FORM_OTHER; also the type of a
    // block, a call or a typed select. May point into this struct.
    Bytes params;
    Bytes results;
    uint8_t own_types[3];
} Instr;

// What is known of an instruction from its opcode alone.
typedef struct {
    uint8_t form;
    uint8_t param_count;
    uint8_t result_count;
    uint8_t types[3]; // Parameters, then the result.
    uint8_t access_bytes;
    bool swaps; // Its operands may change places.
} OpcodeShape;

extern const OpcodeShape OPCODE_SHAPES[WASM_OPCODE_COUNT];

static inline ValueType opcode_operand_type(Opcode opcode) {
    return OPCODE_SHAPES[opcode].types[0];
}

static inline ValueType opcode_result_type(Opcode opcode) {
    return OPCODE_SHAPES[opcode].types[OPCODE_SHAPES[opcode].param_count];
}

static inline uint32_t opcode_access_bytes(Opcode opcode) {
    return OPCODE_SHAPES[opcode].access_bytes;
}

static inline bool opcode_swaps(Opcode opcode) {
    return OPCODE_SHAPES[opcode].swaps;
}

static inline bool opcode_loads(Opcode opcode) {
    return OPCODE_SHAPES[opcode].form == FORM_LOAD;
}

static inline bool opcode_compares(Opcode opcode) {
    return opcode >= WASM_I32_EQ && opcode <= WASM_F64_GE && opcode != WASM_I64_EQZ;
}

// Labels and locals are left for the caller to check.
bool instr_read(Instr *instr, Reader *reader, const Module *module);

// Reads a function's local declarations into `types`, after its parameters. Returns the total.
uint32_t locals_read(Reader *reader, Bytes params, uint8_t types[WASM_MAX_LOCALS]);

#endif
