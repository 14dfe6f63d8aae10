#include "kernel/vm/interpret/translate.h"

typedef struct {
    uint16_t op;
    uint16_t when_true; // Zero unless a branch can do this instruction's work.
    uint16_t when_false;
    bool may_swap;
} Recipe;

// Designated one field at a time, since three tables contribute.
static const Recipe RECIPES[WASM_OPCODE_COUNT] = {
#define UNARY(code, name, ...) [code].op = OP_##name##_S,
#define BINARY(code, name, in, out, swaps, meaning) \
    [code].op = OP_##name##_SS, [code].may_swap = (swaps),
#include "kernel/vm/numeric.def"
#define LOAD(code, name, ...) [code].op = OP_##name##_S,
#define STORE(code, name, ...) [code].op = OP_##name##_SS,
#include "kernel/vm/access.def"
#define TEST(name, type, meaning, opposite) \
    [WASM_##name].when_true = OP_IF_##name##_SS, [WASM_##name].when_false = OP_IF_##opposite##_SS,
#define OPPOSITE(...)
#include "kernel/vm/interpret/branch.def"
};

// Jumps are 32-bit distances in bytes.
enum { MAX_CODE_WORDS = 1 << 27 };

void translate_read(Translator *t, Instr *instr) {
    ENSURE(instr_read(instr, &t->reader, t->module));
    Opcode opcode = instr->opcode;
    t->position +=
        opcode != WASM_BLOCK && opcode != WASM_LOOP && opcode != WASM_ELSE && opcode != WASM_END;
}

// A body always ends in `end`, so there is a next instruction.
static Opcode peek(const Translator *t) {
    return *t->reader.at;
}

// Emits an instruction that has a result, and that leaves it in the accumulator for `cached_as`.
// If a local is set next, the result goes straight there.
static void emit_result(Translator *t, Op op, CodeWord operands, ValueType type,
                        ValueType cached_as) {
    Emitter *e = &t->e;
    Instr set = {.opcode = WASM_NOP};
    operands.d = emit_home(e, e->height);
    if (peek(t) == WASM_LOCAL_SET || peek(t) == WASM_LOCAL_TEE) {
        translate_read(t, &set);
        operands.d = (uint16_t)set.index;
        operands_detach(e, operands.d);
    }
    emit(e, op, operands);
    cache_note(e, cached_as, operands.d);
    if (set.opcode != WASM_LOCAL_SET) {
        operand_push(e, type, operands.d);
    }
}

static Condition condition_of(Opcode test, Operand x, Operand y) {
    const Recipe *recipe = &RECIPES[test];
    return (Condition){recipe->when_true, recipe->when_false, x, y, recipe->may_swap};
}

static Condition compared_with_zero(Translator *t, Opcode test) {
    Operand zero = {.type = TYPE_I32, .is_constant = true};
    Condition condition = condition_of(test, operand_pop(&t->e), zero);
    condition.may_swap = false; // This zero has no slot of its own.
    return condition;
}

// True when the value at hand, perhaps negated, serves only to decide a branch.
static bool branch_follows(const Translator *t) {
    Opcode next = peek(t) == WASM_I32_EQZ ? t->reader.at[1] : peek(t);
    return next == WASM_BR_IF || next == WASM_IF;
}

static void branch_on(Translator *t, Condition condition) {
    Instr branch;
    translate_read(t, &branch);
    if (branch.opcode == WASM_I32_EQZ) {
        Op was_true = condition.when_true;
        condition.when_true = condition.when_false;
        condition.when_false = was_true;
        translate_read(t, &branch);
    }
    control_conditional(t, &branch, condition);
}

static void translate_unary(Translator *t, Opcode opcode, ValueType type) {
    if (opcode == WASM_I32_EQZ && branch_follows(t)) {
        branch_on(t, compared_with_zero(t, WASM_I32_EQ));
        return;
    }
    CodeWord operands = {.bits = 0};
    Mode mode = operands_one(&t->e, operand_pop(&t->e), &operands);
    emit_result(t, RECIPES[opcode].op + mode, operands, type, type);
}

// Compilers must often spell an offset as an addition, since a load's own offset does not wrap.
static bool fold_into_load(Translator *t, Operand base, Operand addend) {
    Instr load;
    Reader ahead = t->reader;
    if (!addend.is_constant || !instr_read(&load, &ahead, t->module) || load.form != FORM_LOAD ||
        load.index != 0) {
        return false;
    }
    t->e.site = (uint32_t)(t->reader.at - t->reader.origin);
    translate_read(t, &load);
    CodeWord operands = {.b = (uint32_t)addend.bits - t->vm->desc.guard_bytes};
    Mode mode = operands_one(&t->e, base, &operands) == MODE_A ? MODE_AI : MODE_SI;
    emit_result(t, RECIPES[load.opcode].op + mode, operands, load.results.data[0],
                load.results.data[0]);
    return true;
}

static void translate_binary(Translator *t, Opcode opcode, ValueType type) {
    const Recipe *recipe = &RECIPES[opcode];
    Operand y = operand_pop(&t->e);
    Operand x = operand_pop(&t->e);
    if (recipe->when_true && branch_follows(t)) {
        branch_on(t, condition_of(opcode, x, y));
        return;
    }
    if (opcode == WASM_I32_ADD && (fold_into_load(t, x, y) || fold_into_load(t, y, x))) {
        return;
    }
    CodeWord operands = {.bits = 0};
    Mode mode = operands_two(&t->e, x, y, recipe->may_swap, &operands);
    emit_result(t, recipe->op + mode, operands, type, type);
}

// No memory reaches INT32_MAX, so a larger offset may be cut down to that and still trap.
static CodeWord access_operands(const Translator *t, Operand address, uint32_t offset) {
    int64_t total = (int64_t)offset + (address.is_constant ? (int64_t)address.bits : 0);
    return (CodeWord){.a = address.slot,
                      .b = (uint32_t)(min_i64(total, INT32_MAX) - t->vm->desc.guard_bytes)};
}

static void translate_load(Translator *t, const Instr *instr) {
    Operand address = operand_pop(&t->e);
    Mode mode = address.is_constant ? MODE_I : cache_holds(&t->e, address) ? MODE_A : MODE_S;
    emit_result(t, RECIPES[instr->opcode].op + mode, access_operands(t, address, instr->index),
                instr->results.data[0], instr->results.data[0]);
}

static void translate_store(Translator *t, const Instr *instr) {
    Emitter *e = &t->e;
    Operand value = operand_pop(e);
    Operand address = operand_pop(e);
    CodeWord operands = access_operands(t, address, instr->index);
    operands.d = operand_slot(e, value);
    Mode mode = cache_holds(e, value) ? MODE_SA : cache_holds(e, address) ? MODE_AS : MODE_SS;
    if (address.is_constant) {
        mode = mode == MODE_SA ? MODE_IA : MODE_IS;
    }
    emit(e, RECIPES[instr->opcode].op + mode, operands);
}

static void translate_select(Translator *t) {
    Emitter *e = &t->e;
    CodeWord operands = {.bits = 0};
    Mode mode = operands_one(e, operand_pop(e), &operands);
    operands.c_slot = operand_slot(e, operand_pop(e));
    Operand first = operand_pop(e);
    operands.b_slot = operand_slot(e, first);
    Op op = type_is_wide(first.type) ? OP_SELECT64_S : OP_SELECT32_S;
    emit_result(t, op + mode, operands, first.type, TYPE_I32);
}

static void translate_local_set(Translator *t, const Instr *instr) {
    uint16_t local = (uint16_t)instr->index;
    Operand value = operand_pop(&t->e);
    operands_detach(&t->e, local);
    operand_copy(&t->e, local, value);
    if (cache_holds(&t->e, value)) {
        cache_note(&t->e, value.type, local);
    }
    if (instr->opcode == WASM_LOCAL_TEE) {
        operand_push(&t->e, value.type, local);
    }
}

static bool is_stack_pointer(const Translator *t, uint32_t global) {
    const Global *first = &t->module->globals[0];
    return t->vm->desc.guard_bytes && global == 0 && first->type == TYPE_I32 && first->is_mutable;
}

// Takes the `i32.const size, i32.sub` with which compiled C opens a frame, if they come next.
static bool take_frame_size(Translator *t, uint32_t *size_bytes) {
    Reader ahead = t->reader;
    if (read_byte(&ahead) != WASM_I32_CONST) {
        return false;
    }
    *size_bytes = (uint32_t)read_signed(&ahead, 32);
    if (read_byte(&ahead) != WASM_I32_SUB) {
        return false;
    }
    t->reader = ahead;
    t->position += 2;
    return true;
}

static void translate_global_get(Translator *t, uint32_t global) {
    ValueType type = t->module->globals[global].type;
    uint32_t size_bytes = 0;
    if (is_stack_pointer(t, global) && take_frame_size(t, &size_bytes)) {
        emit_result(t, OP_STACK_RESERVE_S, (CodeWord){.b = size_bytes}, type, type);
    } else {
        Op op = type_is_wide(type) ? OP_GLOBAL_GET64_S : OP_GLOBAL_GET32_S;
        emit_result(t, op, (CodeWord){.b = global}, type, TYPE_I32);
    }
}

static void translate_global_set(Translator *t, uint32_t global) {
    Operand value = operand_pop(&t->e);
    CodeWord operands = {.a = operand_slot(&t->e, value), .b = global};
    if (is_stack_pointer(t, global)) {
        operands.b = (uint32_t)t->module->globals[0].initial;
        emit(&t->e, OP_STACK_SET_S, operands);
    } else {
        emit(&t->e, type_is_wide(value.type) ? OP_GLOBAL_SET64_S : OP_GLOBAL_SET32_S, operands);
    }
}

static void translate_value(Translator *t, const Instr *instr) {
    Emitter *e = &t->e;
    switch (instr->form) {
    case FORM_CONST: operand_push_constant(e, instr->results.data[0], instr->bits); return;
    case FORM_UNARY: translate_unary(t, instr->opcode, instr->results.data[0]); return;
    case FORM_BINARY: translate_binary(t, instr->opcode, instr->results.data[0]); return;
    case FORM_LOAD: translate_load(t, instr); return;
    case FORM_STORE: translate_store(t, instr); return;
    default: break;
    }
    switch (instr->opcode) {
    case WASM_IF:
    case WASM_BR_IF: control_conditional(t, instr, compared_with_zero(t, WASM_I32_NE)); break;
    case WASM_DROP: operand_pop(e); break;
    case WASM_SELECT:
    case WASM_SELECT_TYPED: translate_select(t); break;
    case WASM_REF_IS_NULL: translate_unary(t, WASM_I32_EQZ, TYPE_I32); break;
    case WASM_LOCAL_GET:
        operand_push(e, e->local_types[instr->index], (uint16_t)instr->index);
        break;
    case WASM_LOCAL_SET:
    case WASM_LOCAL_TEE: translate_local_set(t, instr); break;
    case WASM_GLOBAL_GET: translate_global_get(t, instr->index); break;
    case WASM_GLOBAL_SET: translate_global_set(t, instr->index); break;
    default: ENSURE(instr->opcode == WASM_NOP);
    }
}

// An import gets a body too, so that a table or an export can name it like any function.
static void translate_import(Translator *t, uint32_t function, const FunctionType *type) {
    bool wide = type->results.size == 1 && type_is_wide(type->results.data[0]);
    emit(&t->e, OP_ENTER_S, (CodeWord){.a = (uint16_t)type->params.size});
    emit(&t->e, OP_CALL_HOST_S, (CodeWord){.b = function});
    emit(&t->e, wide ? OP_RETURN64_S : OP_RETURN32_S, (CodeWord){.bits = 0});
}

static void translate_body(Translator *t, Bytes body, const FunctionType *type, Error *err) {
    Emitter *e = &t->e;
    const uint8_t *section = t->module->code_section.data;
    t->reader = reader_over(body, section, err);
    e->local_count = locals_read(&t->reader, type->params, e->local_types);
    e->height = 0;
    e->site = (uint32_t)(t->reader.at - section);
    cache_forget(e);
    uint32_t declared = e->local_count - type->params.size;
    emit(e, OP_ENTER_S, (CodeWord){.d = (uint16_t)declared, .a = (uint16_t)type->params.size});
    t->position = (int32_t)(declared / VM_LOCALS_PER_INSTRUCTION);
    t->reachable = true;
    t->scopes[0] = (Scope){.opcode = WASM_BLOCK, .results = type->results};
    t->depth = 1;
    while (t->depth > 0 && !e->overflowed) {
        Instr instr;
        e->site = (uint32_t)(t->reader.at - section);
        translate_read(t, &instr);
        if (!control_translate(t, &instr)) {
            translate_value(t, &instr);
        }
    }
}

// Puts handlers in place of operation numbers, and aims the calls.
static void link_code(Interpreter *self, CodeWord *code, uint32_t length) {
    for (uint32_t at = 0; at < length;) {
        CodeWord head = code[at];
        uint32_t next = at + head.words;
        if (head.op == OP_CALL_S) {
            int32_t entry = (int32_t)self->entries[code[at + 1].b].word;
            code[at + 2].jump = (entry - (int32_t)(at + 2)) * (int32_t)sizeof(CodeWord);
        }
        code[at].handler = code_handler(head.op, next < length ? code[next].op : OP_HALT_S);
        self->origins[self->origin_count++] = (CodeOrigin){at, head.site};
        at = next;
    }
}

bool code_translate(Vm *vm, Arena *arena, Error *err) {
    const Module *m = vm->module;
    Translator *t = ARENA_ARRAY(arena, "translator", Translator, 1);
    Interpreter *self = interpreter_of(vm);
    self->entries = ARENA_ARRAY(arena, "code", CodeEntry, m->function_count);
    if (!arena_check(arena, err)) {
        return false;
    }
    err->code = ERR_NONE; // The readers look at it.
    t->vm = vm;
    t->module = m;
    Emitter *e = &t->e;
    size_t room = 0;
    e->code = arena_free_space(arena, &room);
    e->capacity = (uint32_t)min_i64((int64_t)(room / sizeof(CodeWord)), MAX_CODE_WORDS);

    // What the outermost call returns to: the last word of a call that costs nothing, then the way
    // out.
    emit(e, OP_HALT_S, (CodeWord){.cost = 0});
    emit(e, OP_HALT_S, (CodeWord){.bits = 0});
    for (uint32_t i = 0; i < m->function_count && !e->overflowed; i++) {
        const FunctionType *type = module_function_type(m, i);
        self->entries[i] = (CodeEntry){e->length, type->id};
        if (i < m->imported_functions) {
            translate_import(t, i, type);
        } else {
            translate_body(t, m->functions[i].body, type, err);
        }
    }
    arena_keep(arena, "code", e->length * sizeof(CodeWord));
    // A request that cannot be met reports an overflow in the usual way.
    self->origins =
        ARENA_ARRAY(arena, "code", CodeOrigin, e->overflowed ? UINT32_MAX : e->instruction_count);
    if (!arena_check(arena, err)) {
        return false;
    }
    link_code(self, e->code, e->length);
    self->code = e->code;
    return true;
}
