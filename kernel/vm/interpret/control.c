#include "kernel/vm/interpret/translate.h"

static Scope *scope_of(Translator *t, uint32_t label) {
    return &t->scopes[t->depth - 1 - label];
}

static uint32_t arity_of(const Scope *scope) {
    return scope->opcode == WASM_LOOP ? scope->params.size : scope->results.size;
}

static void aim(Translator *t, uint32_t link, uint32_t target, int32_t target_position) {
    CodeWord *word = &t->e.code[link];
    word->jump = ((int32_t)target - (int32_t)link) * (int32_t)sizeof(CodeWord);
    word->cost -= target_position;
}

// Makes a chain of waiting jumps land on the next instruction.
static void land(Translator *t, uint32_t link) {
    while (link && !t->e.overflowed) {
        uint32_t earlier = (uint32_t)t->e.code[link].jump;
        aim(t, link, t->e.length, t->position);
        link = earlier;
        t->reachable = true;
        cache_forget(&t->e);
    }
}

static void link_to(Translator *t, uint32_t link, Scope *scope) {
    if (t->e.overflowed) {
        return;
    }
    if (scope->opcode == WASM_LOOP) {
        aim(t, link, scope->start, scope->start_position);
    } else {
        t->e.code[link].jump = (int32_t)scope->exits;
        scope->exits = link;
    }
}

static uint32_t emit_jump(Translator *t) {
    return emit(&t->e, OP_JUMP_S, (CodeWord){.cost = t->position});
}

static uint32_t emit_branch(Translator *t, Op op, const Condition *condition) {
    CodeWord operands = {.bits = 0};
    Mode mode = operands_two(&t->e, condition->x, condition->y, condition->may_swap, &operands);
    return emit_long(&t->e, op + mode, operands, (CodeWord){.cost = t->position});
}

static bool needs_moves(const Translator *t, const Scope *scope) {
    return arity_of(scope) > 0 && t->e.height - arity_of(scope) != scope->height;
}

// Copies the top `count` operands, already settled if there are several, down to slot `to`.
static void move_down(Emitter *e, uint16_t to, uint32_t count) {
    uint16_t from = emit_home(e, e->height - count);
    if (count == 1) {
        operand_copy(e, to, e->stack[e->height - 1]);
    } else if (count > 1 && from != to) {
        emit(e, OP_COPY_RANGE_S, (CodeWord){.d = to, .a = from, .b = count});
    }
}

static void leave_for(Translator *t, Scope *scope) {
    move_down(&t->e, emit_home(&t->e, scope->height), arity_of(scope));
    link_to(t, emit_jump(t), scope);
}

static void emit_return(Translator *t) {
    Emitter *e = &t->e;
    uint32_t count = t->scopes[0].results.size;
    CodeWord operands = {.b = (uint32_t)t->position};
    Op op = OP_RETURN_S;
    if (count == 1) {
        Operand result = e->stack[e->height - 1];
        bool cached = operands_one(e, result, &operands) == MODE_A && result.type != TYPE_F32;
        op = type_is_wide(result.type) ? OP_RETURN64_S : cached ? OP_RETURN32_A : OP_RETURN32_S;
    } else {
        operands_settle(e, count);
        move_down(e, 0, count);
    }
    emit(e, op, operands);
}

static Scope *open_scope(Translator *t, const Instr *instr) {
    // What lies loose could otherwise be settled on one path through the block and not on another.
    operands_settle(&t->e, t->e.height);
    if (instr->opcode == WASM_LOOP) {
        cache_forget(&t->e);
    }
    Scope *scope = &t->scopes[t->depth++];
    *scope = (Scope){
        .opcode = instr->opcode,
        .params = instr->params,
        .results = instr->results,
        .height = t->e.height - instr->params.size,
        .start = t->e.length,
        .start_position = t->position,
    };
    return scope;
}

static void translate_else(Translator *t) {
    Scope *scope = scope_of(t, 0);
    if (t->reachable) {
        operands_settle(&t->e, scope->results.size);
        link_to(t, emit_jump(t), scope);
    }
    land(t, scope->to_else);
    scope->to_else = 0;
    t->e.height = scope->height;
    operand_push_results(&t->e, scope->params);
}

static void translate_end(Translator *t) {
    Scope *scope = &t->scopes[--t->depth];
    bool joins = scope->exits || scope->to_else;
    if (joins && t->reachable) {
        operands_settle(&t->e, scope->results.size);
    }
    if (joins) {
        land(t, scope->exits);
        land(t, scope->to_else);
        t->e.height = scope->height;
        operand_push_results(&t->e, scope->results);
    }
    if (t->depth == 0 && t->reachable) {
        emit_return(t);
    }
}

void control_conditional(Translator *t, const Instr *instr, Condition condition) {
    if (instr->opcode == WASM_IF) {
        Scope *scope = open_scope(t, instr);
        scope->to_else = emit_branch(t, condition.when_false, &condition);
        return;
    }
    Scope *scope = scope_of(t, instr->index);
    operands_settle(&t->e, arity_of(scope));
    if (needs_moves(t, scope)) {
        uint32_t skip = emit_branch(t, condition.when_false, &condition);
        leave_for(t, scope);
        land(t, skip);
    } else {
        link_to(t, emit_branch(t, condition.when_true, &condition), scope);
    }
}

static void translate_branch_table(Translator *t, const Instr *instr) {
    Emitter *e = &t->e;
    Operand index = operand_pop(e);
    Reader labels = instr->labels;
    operands_settle(e, arity_of(scope_of(t, read_u32(&labels))));
    CodeWord operands = {.b = instr->index};
    Mode mode = operands_one(e, index, &operands);
    uint32_t link = emit(e, OP_JUMP_TABLE_S + mode, operands);
    for (uint32_t i = 0; i <= instr->index; i++) {
        emit_jump(t);
    }
    labels = instr->labels;
    for (uint32_t i = 0; i <= instr->index && !e->overflowed; i++) {
        Scope *scope = scope_of(t, read_u32(&labels));
        link += 2;
        if (needs_moves(t, scope)) {
            land(t, link);
            leave_for(t, scope);
        } else {
            link_to(t, link, scope);
        }
    }
}

// For all that takes its arguments from neighbouring slots and leaves its results there.
static void translate_call(Translator *t, const Instr *instr) {
    Emitter *e = &t->e;
    Operand callee = instr->opcode == WASM_CALL_INDIRECT ? operand_pop(e) : (Operand){0};
    operands_settle(e, instr->params.size);
    e->height -= instr->params.size;
    CodeWord operands = {.d = emit_home(e, e->height), .b = instr->index};
    CodeWord position = {.cost = t->position};
    bool returns_here = false;
    if (instr->form == FORM_BULK) {
        operands.a = (uint16_t)instr->opcode;
        operands.c_slot = (uint16_t)instr->table;
        emit(e, OP_BULK_S, operands);
    } else if (instr->opcode == WASM_CALL_INDIRECT) {
        operands.b_slot = (uint16_t)t->module->types[instr->index].id;
        operands.c_slot = (uint16_t)instr->table;
        Mode mode = operands_one(e, callee, &operands);
        emit_long(e, OP_CALL_INDIRECT_S + mode, operands, position);
        returns_here = true;
    } else if (instr->index < t->module->imported_functions) {
        emit(e, OP_CALL_HOST_S, operands);
    } else {
        emit_long(e, OP_CALL_S, operands, position);
        returns_here = true;
    }
    cache_forget(e);
    if (returns_here && instr->results.size == 1) {
        cache_note(e, TYPE_I32, operands.d); // RETURN32 and RETURN64 see to that.
    }
    operand_push_results(e, instr->results);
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
    case WASM_BLOCK:
    case WASM_LOOP: open_scope(t, instr); return true;
    case WASM_ELSE: translate_else(t); return true;
    case WASM_END: translate_end(t); return true;
    case WASM_CALL:
    case WASM_CALL_INDIRECT: translate_call(t, instr); return true;
    case WASM_UNREACHABLE: emit(&t->e, OP_UNREACHABLE_S, (CodeWord){.bits = 0}); break;
    case WASM_RETURN: emit_return(t); break;
    case WASM_BR_TABLE: translate_branch_table(t, instr); break;
    case WASM_BR: {
        Scope *scope = scope_of(t, instr->index);
        operands_settle(&t->e, arity_of(scope));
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
