#include "kernel/vm/validate.h"

#include "kernel/vm/instr.h"

typedef struct {
    Opcode opcode;
    Bytes params;
    Bytes results;
    uint32_t height;
    bool unreachable; // Then anything may be popped from below `height`.
} Block;

typedef struct {
    const Module *module;
    Function *function;
    Reader reader;
    uint32_t local_count;
    uint32_t height;
    uint32_t depth;
    uint8_t locals[WASM_MAX_LOCALS];
    uint8_t stack[WASM_MAX_OPERANDS];
    Block blocks[WASM_MAX_NESTING];
} Validator;

static bool require(Validator *v, bool condition, const char *otherwise) {
    return reader_require(&v->reader, condition, otherwise);
}

static Block *innermost(Validator *v) {
    return &v->blocks[v->depth - 1];
}

static void push_all(Validator *v, Bytes types) {
    if (reader_limit(&v->reader, v->height + types.size, WASM_MAX_OPERANDS, "operands at once")) {
        for (uint32_t i = 0; i < types.size; i++) {
            v->stack[v->height++] = types.data[i];
        }
    }
}

ALWAYS_INLINE void push(Validator *v, ValueType type) {
    if (reader_limit(&v->reader, v->height + 1, WASM_MAX_OPERANDS, "operands at once")) {
        v->stack[v->height++] = (uint8_t)type;
    }
}

static void expect_on_top(Validator *v, Bytes types) {
    const Block *block = innermost(v);
    uint32_t present = min_u32(types.size, v->height - block->height);
    bool fits = present == types.size || block->unreachable;
    for (uint32_t i = 1; i <= present; i++) {
        uint8_t actual = v->stack[v->height - i];
        fits &= actual == types.data[types.size - i] || actual == TYPE_UNKNOWN;
    }
    require(v, fits, "type mismatch");
}

static void pop_all(Validator *v, Bytes types) {
    expect_on_top(v, types);
    v->height -= min_u32(types.size, v->height - innermost(v)->height);
}

ALWAYS_INLINE ValueType pop_any(Validator *v) {
    if (v->height > innermost(v)->height) {
        return v->stack[--v->height];
    }
    require(v, innermost(v)->unreachable, "type mismatch");
    return TYPE_UNKNOWN;
}

ALWAYS_INLINE void pop(Validator *v, ValueType type) {
    ValueType actual = pop_any(v);
    require(v, actual == type || actual == TYPE_UNKNOWN, "type mismatch");
}

static void end_of_flow(Validator *v) {
    v->height = innermost(v)->height;
    innermost(v)->unreachable = true;
}

static Bytes label_types(Validator *v, uint32_t label) {
    const Block *block =
        &v->blocks[require(v, label < v->depth, "unknown label") ? v->depth - 1 - label : 0];
    return block->opcode == WASM_LOOP ? block->params : block->results;
}

static void open_block(Validator *v, const Instr *instr) {
    if (instr->opcode == WASM_IF) {
        pop(v, TYPE_I32);
    }
    pop_all(v, instr->params);
    if (reader_limit(&v->reader, v->depth + 1, WASM_MAX_NESTING, "nested blocks")) {
        // An empty list may point into the instruction, which does not last.
        Bytes none = BYTES_OF("");
        v->blocks[v->depth++] =
            (Block){instr->opcode, instr->params.size ? instr->params : none,
                    instr->results.size ? instr->results : none, v->height, false};
        push_all(v, instr->params);
    }
}

static void close_arm(Validator *v, Opcode closer) {
    Block *block = innermost(v);
    pop_all(v, block->results);
    require(v, v->height == block->height, "type mismatch");
    if (closer == WASM_ELSE) {
        require(v, block->opcode == WASM_IF, "else without if");
        block->opcode = WASM_ELSE;
        block->unreachable = false;
        push_all(v, block->params);
    } else {
        require(v, block->opcode != WASM_IF || bytes_equal(block->params, block->results),
                "type mismatch");
        push_all(v, block->results);
        v->depth--;
    }
}

static void check_branch_table(Validator *v, Instr *instr) {
    pop(v, TYPE_I32);
    uint32_t arity = 0;
    for (uint32_t i = 0; i <= instr->index && reader_ok(&v->reader); i++) {
        Bytes types = label_types(v, read_u32(&instr->labels));
        require(v, i == 0 || types.size == arity, "type mismatch");
        arity = types.size;
        expect_on_top(v, types);
    }
    end_of_flow(v);
}

static void check_untyped_select(Validator *v) {
    pop(v, TYPE_I32);
    ValueType a = pop_any(v);
    ValueType b = pop_any(v);
    ValueType type = a == TYPE_UNKNOWN ? b : a;
    require(v, !type_is_reference(type) && (b == type || b == TYPE_UNKNOWN), "type mismatch");
    push(v, type);
}

static void check_local(Validator *v, const Instr *instr) {
    if (!require(v, instr->index < v->local_count, "unknown local")) {
        return;
    }
    if (instr->opcode != WASM_LOCAL_GET) {
        pop(v, v->locals[instr->index]);
    }
    if (instr->opcode != WASM_LOCAL_SET) {
        push(v, v->locals[instr->index]);
    }
}

static void check(Validator *v, Instr *instr) {
    const Module *m = v->module;
    switch (instr->opcode) {
    case WASM_BLOCK:
    case WASM_LOOP:
    case WASM_IF: open_block(v, instr); return;
    case WASM_ELSE:
    case WASM_END: close_arm(v, instr->opcode); return;
    case WASM_RETURN: instr->index = v->depth - 1; __attribute__((fallthrough));
    case WASM_BR: pop_all(v, label_types(v, instr->index)); __attribute__((fallthrough));
    case WASM_UNREACHABLE: end_of_flow(v); return;
    case WASM_BR_TABLE: check_branch_table(v, instr); return;
    case WASM_DROP: pop_any(v); return;
    case WASM_SELECT: check_untyped_select(v); return;
    case WASM_LOCAL_GET:
    case WASM_LOCAL_SET:
    case WASM_LOCAL_TEE: check_local(v, instr); return;
    case WASM_GLOBAL_GET: push(v, m->globals[instr->index].type); return;
    case WASM_GLOBAL_SET:
        require(v, m->globals[instr->index].is_mutable, "the global is immutable");
        pop(v, m->globals[instr->index].type);
        return;
    case WASM_REF_IS_NULL: {
        ValueType type = pop_any(v);
        require(v, type_is_reference(type) || type == TYPE_UNKNOWN, "type mismatch");
        push(v, TYPE_I32);
        return;
    }
    // The rest need a little more than their plain signature.
    case WASM_BR_IF:
        pop(v, TYPE_I32);
        instr->params = instr->results = label_types(v, instr->index);
        break;
    case WASM_SELECT_TYPED:
        pop(v, TYPE_I32);
        pop_all(v, instr->results);
        instr->params = instr->results;
        break;
    case WASM_CALL: v->function->calls_others |= instr->index >= m->imported_functions; break;
    case WASM_CALL_INDIRECT:
        v->function->calls_others = true;
        pop(v, TYPE_I32);
        break;
    case WASM_REF_FUNC:
        require(v, m->functions[instr->index].declared, "undeclared function reference");
        break;
    default: break;
    }
    for (uint32_t i = instr->params.size; i-- > 0;) {
        pop(v, instr->params.data[i]);
    }
    for (uint32_t i = 0; i < instr->results.size; i++) {
        push(v, instr->results.data[i]);
    }
}

static void validate_body(Validator *v, uint32_t function, Error *err) {
    const FunctionType *type = module_function_type(v->module, function);
    v->function = &v->module->functions[function];
    v->reader = reader_over(v->function->body, v->module->binary.data, err);
    v->local_count = locals_read(&v->reader, type->params, v->locals);
    v->blocks[0] = (Block){WASM_BLOCK, BYTES_OF(""), type->results, 0, false};
    v->depth = 1;
    v->height = 0;
    Instr instr;
    while (v->depth > 0 && instr_read(&instr, &v->reader, v->module)) {
        check(v, &instr);
    }
    require(v, v->reader.at == v->reader.end, "code follows the end of a function");
}

bool validate_bodies(const Module *module, Arena *arena, Error *err) {
    size_t mark = arena->used;
    Validator *v = ARENA_ARRAY(arena, "validator", Validator, 1);
    if (!v) {
        return arena_check(arena, err);
    }
    v->module = module;
    for (uint32_t i = module->imported_functions; i < module->function_count && !err->code; i++) {
        validate_body(v, i, err);
    }
    arena_rewind(arena, mark);
    return err->code == ERR_NONE;
}
