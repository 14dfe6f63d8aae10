#include "kernel/vm/module.h"

#include "kernel/base/hash.h"
#include "kernel/vm/instr.h"
#include "kernel/vm/validate.h"

enum {
    SECTION_CUSTOM,
    SECTION_TYPE,
    SECTION_IMPORT,
    SECTION_FUNCTION,
    SECTION_TABLE,
    SECTION_MEMORY,
    SECTION_GLOBAL,
    SECTION_EXPORT,
    SECTION_START,
    SECTION_ELEMENT,
    SECTION_CODE,
    SECTION_DATA,
    SECTION_DATA_COUNT,
    SECTION_KINDS,
};

enum { SEEN_SLOTS = 8192, MAX_PAGES = 65536 };
_Static_assert(SEEN_SLOTS >= 2 * WASM_MAX_TYPES && SEEN_SLOTS >= 2 * WASM_MAX_EXPORTS, "");

typedef struct {
    Module *module;
    Arena *arena;
    Reader reader; // Over the section at hand.
    Bytes names;
    uint32_t bodies;
    uint32_t data_segments;
    uint16_t seen[SEEN_SLOTS]; // A hash set of indices plus one.
} Decoder;

static void *take(Decoder *d, size_t size_bytes, uint32_t count) {
    void *piece = arena_take(d->arena, "module", (uint64_t)size_bytes * count);
    if (reader_ok(&d->reader)) {
        arena_check(d->arena, d->reader.err);
    }
    return piece;
}

// Returns the first index that `same` finds equal to `index`, which may be `index` itself.
static uint32_t first_equal(Decoder *d, uint32_t index, uint64_t hash,
                            bool (*same)(const Module *, uint32_t, uint32_t)) {
    for (;; hash++) {
        uint16_t *slot = &d->seen[hash % SEEN_SLOTS];
        if (*slot == 0) {
            *slot = (uint16_t)(index + 1);
            return index;
        }
        if (same(d->module, *slot - 1U, index)) {
            return *slot - 1U;
        }
    }
}

static bool same_type(const Module *module, uint32_t a, uint32_t b) {
    return bytes_equal(module->types[a].params, module->types[b].params) &&
           bytes_equal(module->types[a].results, module->types[b].results);
}

static bool same_export_name(const Module *module, uint32_t a, uint32_t b) {
    return bytes_equal(module->exports[a].name, module->exports[b].name);
}

static Bytes read_value_types(Reader *r) {
    uint32_t count = read_count(r, WASM_MAX_ARITY, "parameters or results in one type");
    Bytes types = {r->at, count};
    for (uint32_t i = 0; i < count; i++) {
        read_value_type(r);
    }
    return types;
}

static void read_types(Decoder *d, Reader *r, Module *m) {
    m->type_count = read_count(r, WASM_MAX_TYPES, "types");
    m->types = take(d, sizeof(FunctionType), m->type_count);
    for (uint32_t i = 0; i < m->type_count && reader_ok(r); i++) {
        FunctionType *type = &m->types[i];
        reader_require(r, read_byte(r) == 0x60, "unknown form of type");
        type->params = read_value_types(r);
        type->results = read_value_types(r);
        uint64_t hash = hash_bytes(type->params.data, type->params.size, 0);
        hash = hash_bytes(type->results.data, type->results.size, hash);
        type->id = first_equal(d, i, hash, same_type);
    }
}

static Limits read_limits(Reader *r, uint32_t largest) {
    uint8_t has_max = read_byte(r);
    reader_require(r, has_max <= 1, "unknown kind of limits");
    Limits limits = {.min = read_u32(r)};
    limits.max = has_max ? read_u32(r) : largest;
    reader_require(r, limits.min <= limits.max && limits.max <= largest, "impossible limits");
    return limits;
}

static void add_table(Reader *r, Module *m) {
    TableType table = {.type = read_reference_type(r)};
    table.limits = read_limits(r, UINT32_MAX);
    if (reader_limit(r, m->table_count + 1, WASM_MAX_TABLES, "tables")) {
        m->tables[m->table_count++] = table;
    }
}

static void add_memory(Reader *r, Module *m) {
    m->memory = read_limits(r, MAX_PAGES);
    reader_require(r, ++m->memory_count == 1, "more than one memory");
}

static Global read_global_type(Reader *r) {
    Global global = {.type = read_value_type(r)};
    global.is_mutable = read_byte(r) == 1;
    reader_require(r, !reader_ok(r) || r->at[-1] <= 1, "unknown mutability");
    return global;
}

static void read_imports(Decoder *d, Reader *r, Module *m) {
    m->import_count = read_count(r, WASM_MAX_IMPORTS, "imports");
    m->imports = take(d, sizeof(Import), m->import_count);
    m->functions = take(d, sizeof(Function), m->import_count);
    m->globals = take(d, sizeof(Global), m->import_count);
    for (uint32_t i = 0; i < m->import_count && reader_ok(r); i++) {
        Import *import = &m->imports[i];
        import->provider = read_name(r);
        import->name = read_name(r);
        import->kind = read_byte(r);
        switch (import->kind) {
        case EXTERN_FUNCTION:
            m->functions[m->function_count++] = (Function){
                .type = read_index(r, m->type_count, "unknown type"), .name = import->name};
            break;
        case EXTERN_TABLE: add_table(r, m); break;
        case EXTERN_MEMORY: add_memory(r, m); break;
        case EXTERN_GLOBAL: m->globals[m->global_count++] = read_global_type(r); break;
        default: reader_require(r, false, "unknown kind of import");
        }
    }
    m->imported_functions = m->function_count;
    m->imported_globals = m->global_count;
}

// The imported entries of an index space, with room for `more` after them.
static void *extend(Decoder *d, const void *imported, size_t size_bytes, uint32_t count,
                    uint32_t more) {
    void *all = take(d, size_bytes, count + more);
    if (all && count) {
        memcpy(all, imported, size_bytes * count);
    }
    return all;
}

static void read_functions(Decoder *d, Reader *r, Module *m) {
    uint32_t count = read_count(r, WASM_MAX_FUNCTIONS, "functions");
    m->functions = extend(d, m->functions, sizeof(Function), m->function_count, count);
    for (; count > 0 && reader_ok(r); count--) {
        m->functions[m->function_count++].type = read_index(r, m->type_count, "unknown type");
    }
}

static uint64_t read_constant_expression(Reader *r, Module *m, ValueType expected) {
    Instr instr;
    if (!instr_read(&instr, r, m)) {
        return 0;
    }
    ValueType type = instr.form == FORM_CONST ? instr.results.data[0] : TYPE_UNKNOWN;
    if (instr.opcode == WASM_REF_FUNC) {
        m->functions[instr.index].declared = true;
    } else if (instr.opcode == WASM_GLOBAL_GET && instr.index < m->imported_globals &&
               !m->globals[instr.index].is_mutable) {
        type = m->globals[instr.index].type; // Valid, though no such import can be linked.
    }
    reader_require(r, type == expected && read_byte(r) == WASM_END, "bad constant expression");
    return instr.bits;
}

static void read_globals(Decoder *d, Reader *r, Module *m) {
    uint32_t count = read_count(r, WASM_MAX_GLOBALS, "globals");
    m->globals = extend(d, m->globals, sizeof(Global), m->global_count, count);
    for (; count > 0 && reader_ok(r); count--) {
        Global global = read_global_type(r);
        global.initial = read_constant_expression(r, m, global.type);
        m->globals[m->global_count++] = global;
    }
}

static void read_exports(Decoder *d, Reader *r, Module *m) {
    const uint32_t counts[] = {m->function_count, m->table_count, m->memory_count, m->global_count};
    memset(d->seen, 0, sizeof d->seen);
    m->export_count = read_count(r, WASM_MAX_EXPORTS, "exports");
    m->exports = take(d, sizeof(Export), m->export_count);
    for (uint32_t i = 0; i < m->export_count && reader_ok(r); i++) {
        Export *export = &m->exports[i];
        export->name = read_name(r);
        export->kind = read_byte(r);
        uint32_t count = export->kind < COUNT_OF(counts) ? counts[export->kind] : 0;
        export->index = read_index(r, count, "export of something unknown");
        uint64_t hash = hash_bytes(export->name.data, export->name.size, 0);
        reader_require(r, first_equal(d, i, hash, same_export_name) == i, "duplicate export");
        if (reader_ok(r) && export->kind == EXTERN_FUNCTION) {
            m->functions[export->index].declared = true;
            m->functions[export->index].name = export->name;
        }
    }
}

static void read_start(Reader *r, Module *m) {
    uint32_t function = read_index(r, m->function_count, "unknown start function");
    if (reader_ok(r)) {
        const FunctionType *type = module_function_type(m, function);
        reader_require(r, !type->params.size && !type->results.size, "bad start function");
        m->start = function + 1;
    }
}

static uint32_t read_function_reference(Reader *r, Module *m) {
    uint32_t function = read_index(r, m->function_count, "unknown function");
    if (reader_ok(r)) {
        m->functions[function].declared = true;
    }
    return function + 1;
}

static void read_element(Decoder *d, Reader *r, Module *m, ElementSegment *segment) {
    enum { INACTIVE = 1, EXPLICIT = 2, EXPRESSIONS = 4 };
    uint32_t flags = read_index(r, 8, "unknown kind of element segment");
    if (flags & INACTIVE) {
        segment->mode = flags & EXPLICIT ? SEGMENT_DECLARATIVE : SEGMENT_PASSIVE;
    } else {
        segment->table = flags & EXPLICIT ? read_u32(r) : 0;
        reader_require(r, segment->table < m->table_count, "unknown table");
        segment->offset = (uint32_t)read_constant_expression(r, m, TYPE_I32);
    }
    segment->type = TYPE_FUNCREF;
    if (flags & (INACTIVE | EXPLICIT)) {
        if (flags & EXPRESSIONS) {
            segment->type = read_reference_type(r);
        } else {
            reader_require(r, read_byte(r) == 0, "unknown kind of element");
        }
    }
    if (segment->mode == SEGMENT_ACTIVE && reader_ok(r)) {
        reader_require(r, m->tables[segment->table].type == segment->type, "type mismatch");
    }
    segment->count = read_count(r, WASM_MAX_TABLE_ENTRIES, "entries in one element segment");
    segment->references = take(d, sizeof(uint32_t), segment->count);
    for (uint32_t i = 0; i < segment->count && reader_ok(r); i++) {
        segment->references[i] = flags & EXPRESSIONS
                                     ? (uint32_t)read_constant_expression(r, m, segment->type)
                                     : read_function_reference(r, m);
    }
}

static void read_elements(Decoder *d, Reader *r, Module *m) {
    m->element_count = read_count(r, WASM_MAX_SEGMENTS, "element segments");
    m->elements = take(d, sizeof(ElementSegment), m->element_count);
    for (uint32_t i = 0; i < m->element_count && reader_ok(r); i++) {
        read_element(d, r, m, &m->elements[i]);
    }
}

static void read_code(Decoder *d, Reader *r, Module *m) {
    m->code_section = (Bytes){r->at, reader_left(r)};
    d->bodies = read_u32(r);
    reader_require(r, d->bodies == m->function_count - m->imported_functions,
                   "functions and bodies differ in number");
    for (uint32_t i = m->imported_functions; i < m->function_count && reader_ok(r); i++) {
        m->functions[i].body = read_sized(r);
    }
}

static void read_data(Decoder *d, Reader *r, Module *m) {
    enum { PASSIVE = 1, EXPLICIT = 2 };
    d->data_segments = read_count(r, WASM_MAX_SEGMENTS, "data segments");
    m->data = take(d, sizeof(DataSegment), d->data_segments);
    for (uint32_t i = 0; i < d->data_segments && reader_ok(r); i++) {
        DataSegment *segment = &m->data[i];
        uint32_t kind = read_index(r, 3, "unknown kind of data segment");
        if (kind == PASSIVE) {
            segment->mode = SEGMENT_PASSIVE;
        } else {
            uint32_t memory = kind == EXPLICIT ? read_u32(r) : 0;
            reader_require(r, memory < m->memory_count, "unknown memory");
            segment->offset = (uint32_t)read_constant_expression(r, m, TYPE_I32);
        }
        segment->bytes = read_sized(r);
    }
}

static void read_each(Reader *r, Module *m, void (*add)(Reader *, Module *)) {
    for (uint32_t count = read_u32(r); count > 0 && reader_ok(r); count--) {
        add(r, m);
    }
}

static void read_section(Decoder *d, uint32_t id) {
    Reader *r = &d->reader;
    Module *m = d->module;
    switch (id) {
    case SECTION_TYPE: read_types(d, r, m); break;
    case SECTION_IMPORT: read_imports(d, r, m); break;
    case SECTION_FUNCTION: read_functions(d, r, m); break;
    case SECTION_TABLE: read_each(r, m, add_table); break;
    case SECTION_MEMORY: read_each(r, m, add_memory); break;
    case SECTION_GLOBAL: read_globals(d, r, m); break;
    case SECTION_EXPORT: read_exports(d, r, m); break;
    case SECTION_START: read_start(r, m); break;
    case SECTION_ELEMENT: read_elements(d, r, m); break;
    case SECTION_CODE: read_code(d, r, m); break;
    case SECTION_DATA: read_data(d, r, m); break;
    case SECTION_DATA_COUNT:
        m->data_count = read_u32(r);
        m->has_data_count = true;
        break;
    default: {
        bool is_names = bytes_equal(read_name(r), BYTES_OF("name"));
        Bytes content = read_bytes(r, reader_left(r));
        d->names = is_names ? content : d->names;
    }
    }
    reader_require(r, r->at == r->end, "a section is longer than its content");
}

// The specification says that a faulty name section must not spoil the module.
static void read_function_names(Module *m, Bytes section) {
    enum { FUNCTION_NAMES = 1 };
    Error ignored = {0};
    Reader r = reader_over(section, section.data, &ignored);
    while (reader_left(&r)) {
        uint8_t id = read_byte(&r);
        Reader part = reader_over(read_sized(&r), section.data, &ignored);
        uint32_t count = id == FUNCTION_NAMES ? read_u32(&part) : 0;
        for (; count > 0 && reader_ok(&part); count--) {
            uint32_t function = read_index(&part, m->function_count, "");
            Bytes name = read_sized(&part);
            if (reader_ok(&part)) {
                m->functions[function].name = name;
            }
        }
    }
}

// Sections come in the order of their ids, but that the data count precedes the code.
static uint32_t section_rank(uint32_t id) {
    return id == SECTION_DATA_COUNT ? 2 * SECTION_CODE - 1 : 2 * id;
}

bool module_decode(Module *module, Bytes binary, Arena *arena, Error *err) {
    *module = (Module){.binary = binary, .code_section = {binary.data, 0}};
    err->code = ERR_NONE;
    Decoder d = {.module = module, .arena = arena};
    Reader file = reader_over(binary, binary.data, err);
    reader_limit(&file, binary.size, WASM_MAX_MODULE_BYTES, "bytes");
    reader_require(&file, bytes_equal(read_bytes(&file, 8), BYTES_OF("\0asm\1\0\0\0")),
                   "wrong magic or version");
    for (uint32_t rank = 0; reader_left(&file);) {
        uint32_t id = read_byte(&file);
        if (id != SECTION_CUSTOM) {
            reader_require(&file, id < SECTION_KINDS && section_rank(id) > rank,
                           "a section is unknown or out of order");
            rank = section_rank(id);
        }
        d.reader = reader_over(read_sized(&file), binary.data, err);
        if (reader_ok(&file)) {
            read_section(&d, id);
        }
    }
    reader_require(&file, d.bodies == module->function_count - module->imported_functions,
                   "the code section is missing");
    reader_require(&file, !module->has_data_count || module->data_count == d.data_segments,
                   "the data count is wrong");
    module->data_count = d.data_segments;
    if (!reader_ok(&file)) {
        return false;
    }
    if (d.names.size) {
        read_function_names(module, d.names);
    }
    return validate_bodies(module, arena, err);
}

const Export *module_export(const Module *module, Bytes name, ExternKind kind) {
    for (uint32_t i = 0; i < module->export_count; i++) {
        if (module->exports[i].kind == kind && bytes_equal(module->exports[i].name, name)) {
            return &module->exports[i];
        }
    }
    return NULL;
}
