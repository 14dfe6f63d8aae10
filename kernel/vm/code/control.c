#include "kernel/vm/code/translator.h"

// Each scope has three names for labels.
typedef enum { LABEL_OWN, LABEL_ELSE, LABEL_DETOUR, LABELS_EACH } LabelKind;

_Static_assert(STEP_LABEL_NAMES == LABELS_EACH * WASM_MAX_NESTING, "every scope has its names");

static Scope *scope_of(Translator *t, uint32_t label) {
    return &t->scopes[t->depth - 1 - label];
}

static Bytes carried_to(const Scope *scope) {
    return scope->opcode == WASM_LOOP ? scope->params : scope->results;
}

static void emit_named(Translator *t, StepKind kind, const Scope *scope, LabelKind label) {
    step_emit(t, &(Step){.kind = (uint8_t)kind,
                         .is_backward = label == LABEL_OWN && scope->opcode == WASM_LOOP,
                         .index = (uint32_t)(scope - t->scopes) * LABELS_EACH + label});
}

static void land(Translator *t, const Scope *scope, LabelKind label) {
    emit_named(t, STEP_LABEL, scope, label);
    t->reachable = true;
}

static void go_to(Translator *t, StepKind kind, Scope *scope) {
    scope->has_exits |= scope->opcode != WASM_LOOP;
    emit_named(t, kind, scope, LABEL_OWN);
}

static bool needs_moves(const Translator *t, const Scope *scope) {
    uint32_t count = carried_to(scope).size;
    return count > 0 && t->height - count != scope->height;
}

// What is carried has been settled.
static void leave_for(Translator *t, Scope *scope) {
    Bytes types = carried_to(scope);
    if (needs_moves(t, scope)) {
        t->sink->results = types;
        step_emit(t, &(Step){.kind = types.size == 1 ? STEP_COPY : STEP_COPY_RANGE,
                             .d = operand_home(t, scope->height, types.data[0]),
                             .b = operand_home(t, t->height - types.size, types.data[0]),
                             .index = types.size});
    }
    go_to(t, STEP_JUMP, scope);
}

static void emit_return(Translator *t) {
    Bytes types = t->scopes[0].results;
    Step step = {.kind = STEP_RETURN, .index = types.size};
    if (types.size > 1) {
        operands_settle(t, types.size);
    }
    if (types.size > 0) {
        operand_as_b(&step, t->stack[t->height - types.size]);
    }
    t->sink->results = types;
    step_emit(t, &step);
}

static Scope *open_scope(Translator *t, const Instr *instr) {
    // What lies loose could otherwise be settled on one path through the block and not on another.
    operands_settle(t, t->height);
    Scope *scope = &t->scopes[t->depth++];
    *scope = (Scope){
        .opcode = instr->opcode,
        .params = instr->params,
        .results = instr->results,
        .height = t->height - instr->params.size,
    };
    return scope;
}

static void translate_else(Translator *t) {
    Scope *scope = scope_of(t, 0);
    if (t->reachable) {
        operands_settle(t, scope->results.size);
        go_to(t, STEP_JUMP, scope);
    }
    land(t, scope, LABEL_ELSE);
    scope->waits_for_else = false;
    t->height = scope->height;
    operand_push_results(t, scope->params);
}

static void translate_end(Translator *t) {
    Scope *scope = &t->scopes[--t->depth];
    if (scope->opcode == WASM_LOOP) {
        emit_named(t, STEP_LOOP_END, scope, LABEL_OWN);
    }
    if (scope->has_exits || scope->waits_for_else) {
        if (t->reachable) {
            operands_settle(t, scope->results.size);
        }
        if (scope->has_exits) {
            land(t, scope, LABEL_OWN);
        }
        if (scope->waits_for_else) {
            land(t, scope, LABEL_ELSE);
        }
        t->height = scope->height;
        operand_push_results(t, scope->results);
    }
    if (t->depth == 0 && t->reachable) {
        emit_return(t);
    }
}

void control_conditional(Translator *t, const Instr *instr, Test test) {
    bool is_if = instr->opcode == WASM_IF;
    Scope *scope = is_if ? open_scope(t, instr) : scope_of(t, instr->index);
    if (!is_if) {
        operands_settle(t, carried_to(scope).size);
    }
    bool skips = is_if || needs_moves(t, scope);
    test.is_negated ^= skips;
    translate_test(t, &test, t->height);
    if (is_if) {
        emit_named(t, STEP_BRANCH, scope, LABEL_ELSE);
        scope->waits_for_else = true;
    } else if (skips) {
        emit_named(t, STEP_BRANCH, scope, LABEL_DETOUR);
        leave_for(t, scope);
        land(t, scope, LABEL_DETOUR);
    } else {
        go_to(t, STEP_BRANCH, scope);
    }
}

static void translate_branch_table(Translator *t, const Instr *instr) {
    Operand index = operand_pop(t);
    Reader labels = instr->labels;
    operands_settle(t, carried_to(scope_of(t, read_u32(&labels))).size);
    Value picker = operand_in_slot(t, index);
    step_emit(t, &(Step){.kind = STEP_TABLE, .a = picker, .index = instr->index});
    labels = instr->labels;
    for (uint32_t i = 0; i <= instr->index && !t->sink->is_full; i++) {
        Scope *scope = scope_of(t, read_u32(&labels));
        StepKind kind = i < instr->index ? STEP_CASE : STEP_JUMP;
        if (needs_moves(t, scope)) {
            scope->has_detour = true;
            emit_named(t, kind, scope, LABEL_DETOUR);
        } else {
            go_to(t, kind, scope);
        }
    }
    labels = instr->labels;
    for (uint32_t i = 0; i <= instr->index; i++) {
        Scope *scope = scope_of(t, read_u32(&labels));
        if (scope->has_detour) {
            scope->has_detour = false;
            land(t, scope, LABEL_DETOUR);
            leave_for(t, scope);
        }
    }
}

// For all that takes its arguments from neighbouring slots and leaves its results there.
static void translate_call(Translator *t, const Instr *instr) {
    Operand callee = instr->opcode == WASM_CALL_INDIRECT ? operand_pop(t) : (Operand){0};
    operands_settle(t, instr->params.size);
    t->height -= instr->params.size;
    Step step = {.kind = STEP_BULK,
                 .opcode = (uint16_t)instr->opcode,
                 .table = (uint16_t)instr->table,
                 .d = operand_home(t, t->height, TYPE_UNKNOWN),
                 .index = instr->index};
    if (instr->opcode == WASM_CALL_INDIRECT) {
        step.kind = STEP_CALL_INDIRECT;
        step.index = t->module->types[instr->index].id;
        step.a = operand_in_slot(t, callee);
    } else if (instr->opcode == WASM_CALL) {
        step.kind = instr->index < t->module->imported_functions ? STEP_CALL_HOST : STEP_CALL;
    }
    t->sink->params = instr->params;
    t->sink->results = instr->results;
    step_emit(t, &step);
    if (step.kind == STEP_CALL || step.kind == STEP_CALL_INDIRECT) {
        // The results may push a loose operand into its slot. A budget that runs out as the call
        // returns is blamed on that step, and so its site must lie past the call's.
        t->site = (uint32_t)(t->reader.at - t->reader.origin);
    }
    operand_push_results(t, instr->results);
}

// Passes over what cannot run, up to the `else` or `end` of the innermost scope.
static void skip_dead_code(Translator *t, Instr *instr) {
    for (uint32_t nested = 0;; translate_read(t, instr)) {
        Opcode opcode = instr->opcode;
        if (nested == 0 && (opcode == WASM_END || opcode == WASM_ELSE)) {
            return;
        }
        nested += opcode == WASM_BLOCK || opcode == WASM_LOOP || opcode == WASM_IF;
        nested -= opcode == WASM_END;
    }
}

bool control_translate(Translator *t, Instr *instr) {
    if (!t->reachable) {
        skip_dead_code(t, instr);
    }
    switch (instr->opcode) {
    case WASM_BLOCK: open_scope(t, instr); return true;
    case WASM_LOOP: emit_named(t, STEP_LOOP, open_scope(t, instr), LABEL_OWN); return true;
    case WASM_ELSE: translate_else(t); return true;
    case WASM_END: translate_end(t); return true;
    case WASM_CALL:
    case WASM_CALL_INDIRECT: translate_call(t, instr); return true;
    case WASM_UNREACHABLE: step_emit(t, &(Step){.kind = STEP_UNREACHABLE}); break;
    case WASM_RETURN: emit_return(t); break;
    case WASM_BR_TABLE: translate_branch_table(t, instr); break;
    case WASM_BR: {
        Scope *scope = scope_of(t, instr->index);
        operands_settle(t, carried_to(scope).size);
        leave_for(t, scope);
        break;
    }
    default:
        if (instr->form == FORM_BULK) {
            translate_call(t, instr);
        }
        return instr->form == FORM_BULK;
    }
    t->reachable = false;
    return true;
}
