// kernel/vm/module.h: a decoded and validated WebAssembly 2.0 module (all of it but SIMD).
// A Module points into the binary and into the arena, and lives as long as both.
#ifndef KERNEL_VM_MODULE_H
#define KERNEL_VM_MODULE_H

#include "kernel/base/arena.h"

// Each limit is refused by name, before any work that depends on it.
enum {
    WASM_MAX_MODULE_BYTES = 4 * MIB,
    WASM_MAX_TYPES = 4096,
    WASM_MAX_IMPORTS = 1024,
    WASM_MAX_FUNCTIONS = 65536,
    WASM_MAX_TABLES = 16,
    WASM_MAX_TABLE_ENTRIES = 65536,
    WASM_MAX_GLOBALS = 4096,
    WASM_MAX_EXPORTS = 4096,
    WASM_MAX_SEGMENTS = 4096,
    WASM_MAX_ARITY = 128, // Parameters, or results, of one function or block.
    WASM_MAX_LOCALS = 8192,
    WASM_MAX_OPERANDS = 8192,
    WASM_MAX_NESTING = 2048,
    WASM_PAGE_BYTES = 64 * KIB,
};

typedef enum {
    TYPE_UNKNOWN = 0,
    TYPE_EXTERNREF = 0x6F,
    TYPE_FUNCREF = 0x70,
    TYPE_F64 = 0x7C,
    TYPE_F32 = 0x7D,
    TYPE_I64 = 0x7E,
    TYPE_I32 = 0x7F,
} ValueType;

typedef enum { EXTERN_FUNCTION, EXTERN_TABLE, EXTERN_MEMORY, EXTERN_GLOBAL } ExternKind;

typedef struct {
    Bytes params; // A ValueType a byte.
    Bytes results;
    uint32_t id; // Equal for equal types.
} FunctionType;

typedef struct {
    Bytes provider; // What WebAssembly calls the import's module name.
    Bytes name;
    ExternKind kind;
} Import;

typedef struct {
    uint32_t type;
    Bytes body;        // Empty for an import.
    Bytes name;        // From the name section: untrusted, and may be empty.
    bool declared;     // May be named by ref.func.
    bool calls_others; // Than imports.
} Function;

typedef struct {
    uint32_t min;
    uint32_t max;
} Limits;

typedef struct {
    ValueType type;
    Limits limits;
} TableType;

typedef struct {
    ValueType type;
    bool is_mutable;
    uint64_t initial; // A reference is its function's index plus one; null is zero.
} Global;

typedef struct {
    Bytes name;
    ExternKind kind;
    uint32_t index;
} Export;

typedef enum { SEGMENT_ACTIVE, SEGMENT_PASSIVE, SEGMENT_DECLARATIVE } SegmentMode;

typedef struct {
    SegmentMode mode;
    ValueType type;
    uint32_t table;
    uint32_t offset;
    uint32_t count;
    uint32_t *references;
} ElementSegment;

typedef struct {
    SegmentMode mode;
    uint32_t offset;
    Bytes bytes;
} DataSegment;

typedef struct {
    Bytes binary;
    Bytes code_section; // Sites count from its start.
    FunctionType *types;
    Import *imports;
    Function *functions;
    Global *globals;
    Export *exports;
    ElementSegment *elements;
    DataSegment *data;
    TableType tables[WASM_MAX_TABLES];
    Limits memory; // In pages.
    uint32_t type_count, import_count, function_count, table_count, memory_count, global_count;
    uint32_t export_count, element_count, data_count;
    uint32_t imported_functions, imported_globals;
    uint32_t start; // A function's index plus one, or zero.
    bool has_data_count;
} Module;

bool module_decode(Module *module, Bytes binary, Arena *arena, Error *err);

// NULL when there is none.
const Export *module_export(const Module *module, Bytes name, ExternKind kind);

static inline const FunctionType *module_function_type(const Module *module, uint32_t function) {
    return &module->types[module->functions[function].type];
}

static inline bool type_is_wide(ValueType type) {
    return type == TYPE_I64 || type == TYPE_F64;
}

static inline bool type_is_float(ValueType type) {
    return type == TYPE_F32 || type == TYPE_F64;
}

static inline bool type_is_reference(ValueType type) {
    return type == TYPE_FUNCREF || type == TYPE_EXTERNREF;
}

#endif
