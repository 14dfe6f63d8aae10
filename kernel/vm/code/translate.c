#include "kernel/vm/code/translator.h"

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

static uint32_t next_site(const Translator *t) {
    return (uint32_t)(t->reader.at - t->reader.origin);
}

// Emits a step that has a result, after its test if it has one. If a local is set next, the result
// goes straight there.
static void emit_result(Translator *t, Step *step, ValueType type, const Test *test) {
    Opcode next = peek(t);
    step->d = operand_home(t, t->height, type);
    if (next == WASM_LOCAL_SET || next == WASM_LOCAL_TEE) {
        read_byte(&t->reader);
        t->position++;
        step->d.slot = (uint16_t)read_u32(&t->reader);
        operands_detach(t, step->d.slot);
    }
    if (test) {
        translate_test(t, test, t->height + 2);
    }
    step_emit(t, step);
    if (next != WASM_LOCAL_SET) {
        operand_push(t, step->d);
    }
}

void translate_test(Translator *t, const Test *test, uint32_t spare) {
    Step step = {.kind = STEP_TEST,
                 .opcode = (uint16_t)test->opcode,
                 .is_negated = test->is_negated,
                 .d = operand_home(t, spare, TYPE_I32)};
    operands_as_a_and_b(t, &step, test->x, test->y);
    step_emit(t, &step);
}

static Test compared_with_zero(Translator *t, Opcode opcode) {
    Operand x = operand_pop(t);
    return (Test){opcode, false, x, {.value.type = x.value.type, .is_constant = true}};
}

static void translate_select(Translator *t, const Test *test) {
    Step step = {.kind = STEP_SELECT};
    step.b = operand_in_slot(t, operand_pop(t));
    step.a = operand_in_slot(t, operand_pop(t));
    emit_result(t, &step, step.a.type, test);
}

// True when the value at hand, perhaps negated, serves only to decide a branch or a selection.
static bool choice_follows(const Translator *t) {
    Opcode next = peek(t) == WASM_I32_EQZ ? t->reader.at[1] : peek(t);
    return next == WASM_BR_IF || next == WASM_IF || next == WASM_SELECT;
}

static void choose_by(Translator *t, Test test) {
    Instr choice;
    translate_read(t, &choice);
    if (choice.opcode == WASM_I32_EQZ) {
        test.is_negated = true;
        translate_read(t, &choice);
    }
    if (choice.opcode == WASM_SELECT) {
        translate_select(t, &test);
    } else {
        control_conditional(t, &choice, test);
    }
}

static void translate_unary(Translator *t, Opcode opcode, ValueType type) {
    if ((opcode == WASM_I32_EQZ || opcode == WASM_I64_EQZ) && choice_follows(t)) {
        choose_by(t, compared_with_zero(t, opcode == WASM_I32_EQZ ? WASM_I32_EQ : WASM_I64_EQ));
        return;
    }
    Step step = {.kind = STEP_UNARY, .opcode = (uint16_t)opcode};
    step.a = operand_in_slot(t, operand_pop(t));
    emit_result(t, &step, type, NULL);
}

// Compilers must often spell an offset as an addition, since a load's own offset does not wrap.
static bool fold_into_load(Translator *t, Operand base, Operand addend) {
    Instr load;
    Reader ahead = t->reader;
    if (!addend.is_constant || !opcode_loads(peek(t)) || !instr_read(&load, &ahead, t->module) ||
        load.index != 0) {
        return false;
    }
    t->site = next_site(t);
    t->reader = ahead;
    t->position++;
    Step step = {.kind = STEP_LOAD,
                 .opcode = (uint16_t)load.opcode,
                 .wraps = true,
                 .index = (uint32_t)addend.bits};
    step.a = operand_in_slot(t, base);
    emit_result(t, &step, load.results.data[0], NULL);
    return true;
}

static void translate_binary(Translator *t, Opcode opcode, ValueType type) {
    Operand y = operand_pop(t);
    Operand x = operand_pop(t);
    if ((opcode_compares(opcode) || opcode == WASM_I32_AND) && choice_follows(t)) {
        choose_by(t, (Test){opcode, false, x, y});
        return;
    }
    if (opcode == WASM_I32_ADD && (fold_into_load(t, x, y) || fold_into_load(t, y, x))) {
        return;
    }
    Step step = {.kind = STEP_BINARY, .opcode = (uint16_t)opcode};
    operands_as_a_and_b(t, &step, x, y);
    emit_result(t, &step, type, NULL);
}

static void translate_access(Translator *t, const Instr *instr) {
    Step step = {.kind = instr->form == FORM_LOAD ? STEP_LOAD : STEP_STORE,
                 .opcode = (uint16_t)instr->opcode};
    if (step.kind == STEP_STORE) {
        operand_as_b(&step, operand_pop(t));
    }
    Operand address = operand_pop(t);
    // No memory reaches INT32_MAX, so a larger offset may be cut down to that and still trap.
    step.index = min_u32(instr->index, INT32_MAX);
    if (address.is_constant && address.bits <= INT32_MAX - step.index) {
        step.index += (uint32_t)address.bits;
    } else {
        step.a = operand_in_slot(t, address);
    }
    if (step.kind == STEP_STORE) {
        step_emit(t, &step);
    } else {
        emit_result(t, &step, instr->results.data[0], NULL);
    }
}

static Value local_of(const Translator *t, uint32_t local) {
    return (Value){.slot = (uint16_t)local, .type = (uint8_t)step_type(t->local_types[local])};
}

static void translate_local_set(Translator *t, const Instr *instr) {
    Value local = local_of(t, instr->index);
    Operand value = operand_pop(t);
    operands_detach(t, local.slot);
    operand_copy(t, local.slot, value);
    if (instr->opcode == WASM_LOCAL_TEE) {
        operand_push(t, local);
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
    uint32_t constant = (uint32_t)read_signed(&ahead, 32);
    if (read_byte(&ahead) != WASM_I32_SUB) {
        return false;
    }
    *size_bytes = constant;
    t->reader = ahead;
    t->position += 2;
    return true;
}

static void translate_global_get(Translator *t, uint32_t global) {
    Step step = {.kind = STEP_GLOBAL_GET, .index = global};
    if (is_stack_pointer(t, global) && take_frame_size(t, &step.index)) {
        step.kind = STEP_STACK_RESERVE;
    }
    emit_result(t, &step, t->module->globals[global].type, NULL);
}

static void translate_global_set(Translator *t, uint32_t global) {
    Step step = {.kind = STEP_GLOBAL_SET, .index = global};
    operand_as_b(&step, operand_pop(t));
    if (is_stack_pointer(t, global)) {
        step.kind = STEP_STACK_SET;
        step.index = (uint32_t)t->module->globals[0].initial;
    }
    step_emit(t, &step);
}

static void translate_value(Translator *t, const Instr *instr) {
    switch (instr->form) {
    case FORM_CONST: operand_push_constant(t, instr->results.data[0], instr->bits); return;
    case FORM_UNARY: translate_unary(t, instr->opcode, instr->results.data[0]); return;
    case FORM_LOAD:
    case FORM_STORE: translate_access(t, instr); return;
    default: break;
    }
    switch (instr->opcode) {
    case WASM_IF:
    case WASM_BR_IF: control_conditional(t, instr, compared_with_zero(t, WASM_I32_NE)); break;
    case WASM_DROP: operand_pop(t); break;
    case WASM_SELECT:
    case WASM_SELECT_TYPED: {
        Test test = compared_with_zero(t, WASM_I32_NE);
        translate_select(t, &test);
        break;
    }
    case WASM_REF_IS_NULL: translate_unary(t, WASM_I32_EQZ, TYPE_I32); break;
    case WASM_LOCAL_SET:
    case WASM_LOCAL_TEE: translate_local_set(t, instr); break;
    case WASM_GLOBAL_GET: translate_global_get(t, instr->index); break;
    case WASM_GLOBAL_SET: translate_global_set(t, instr->index); break;
    default: ENSURE(instr->opcode == WASM_NOP);
    }
}

// Most instructions are of these kinds, which need no Instr.
static bool translate_common(Translator *t) {
    Opcode opcode = peek(t);
    InstrForm form = OPCODE_SHAPES[opcode].form;
    if (opcode != WASM_LOCAL_GET && opcode != WASM_I32_CONST && form != FORM_BINARY) {
        return false;
    }
    t->reader.at++;
    t->position++;
    if (opcode == WASM_LOCAL_GET) {
        operand_push(t, local_of(t, read_u32(&t->reader)));
    } else if (opcode == WASM_I32_CONST) {
        operand_push_constant(t, TYPE_I32, (uint32_t)read_signed(&t->reader, 32));
    } else {
        translate_binary(t, opcode, opcode_result_type(opcode));
    }
    return true;
}

static void begin_function(Translator *t, const FunctionType *type) {
    uint16_t params = (uint16_t)type->params.size;
    t->position = (int32_t)((t->local_count - params) / VM_LOCALS_PER_INSTRUCTION);
    t->height = 0;
    t->reachable = true;
    t->scopes[0] = (Scope){.opcode = WASM_BLOCK, .results = type->results};
    t->depth = 1;
    step_emit(t, &(Step){.kind = STEP_ENTER, .index = t->local_count, .table = params});
}

static void translate_import(Translator *t, uint32_t function, const FunctionType *type) {
    t->site = 0;
    t->local_count = type->params.size;
    begin_function(t, type);
    t->local_count = 0; // So that the parameters are where a call looks for its arguments.
    operand_push_results(t, type->params);
    control_translate(t, &(Instr){.opcode = WASM_CALL,
                                  .index = function,
                                  .params = type->params,
                                  .results = type->results});
    control_translate(t, &(Instr){.opcode = WASM_END});
}

void translate_function(Translator *t, uint32_t function, StepSink *sink) {
    const FunctionType *type = module_function_type(t->module, function);
    t->sink = sink;
    if (function < t->module->imported_functions) {
        translate_import(t, function, type);
        return;
    }
    Error err;
    err.code = ERR_NONE; // Valid code leaves it so.
    t->reader =
        reader_over(t->module->functions[function].body, t->module->code_section.data, &err);
    t->local_count = locals_read(&t->reader, type->params, t->local_types);
    t->site = next_site(t);
    begin_function(t, type);
    while (t->depth > 0 && !sink->is_full) {
        Instr instr;
        t->site = next_site(t);
        if (!t->reachable || !translate_common(t)) {
            translate_read(t, &instr);
            if (!control_translate(t, &instr)) {
                translate_value(t, &instr);
            }
        }
    }
    t->reader.err = NULL;
}

Translator *translator_new(const Vm *vm, Arena *arena) {
    Translator *t = ARENA_ARRAY(arena, "translator", Translator, 1);
    if (t) {
        t->vm = vm;
        t->module = vm->module;
    }
    return t;
}
