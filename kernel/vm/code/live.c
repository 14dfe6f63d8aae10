// Goes backward through a function, to find which variables are alive and whose bits can be seen.
#include "kernel/vm/code/flow.h"

// Each level of loops may take a pass. A cart can nest 2,048, so the number is bounded.
enum { MOST_PASSES = 16 };

// Which of the floats that a step reads have their bits seen, by it or through its result.
static Variables shown_by(const Step *step, bool result_is_shown) {
    Variables a = variable_bit(step->a.variable);
    Variables b = variable_bit(step->b.variable);
    if (step->kind == STEP_COPY || step->kind == STEP_SELECT) {
        return result_is_shown ? a | b : 0;
    }
    if (step->kind == STEP_STORE || step->kind == STEP_GLOBAL_SET || step->kind == STEP_RETURN) {
        return b;
    }
    switch (step->opcode) {
    case WASM_F32_ABS:
    case WASM_F32_NEG:
    case WASM_F32_COPYSIGN:
    case WASM_F64_ABS:
    case WASM_F64_NEG:
    case WASM_F64_COPYSIGN: return result_is_shown ? a | b : b;
    case WASM_I32_REINTERPRET_F32:
    case WASM_I64_REINTERPRET_F64: return a;
    default: return 0;
    }
}

// Returns whether any loop has learnt something that its jumps back did not know.
static bool pass(Flow *flow) {
    bool changed = false;
    Variables live = 0;
    Variables shown = 0;
    for (uint32_t i = flow->count; i-- > 0;) {
        Step *step = &flow->steps[i];
        StepKind kind = step->kind;
        if (kind == STEP_JUMP || kind == STEP_RETURN || kind == STEP_UNREACHABLE) {
            live = shown = 0;
        }
        flow->live_after[i] = live;
        if (kind == STEP_LABEL || kind == STEP_LOOP) {
            FlowLabel *label = &flow->labels[step->index];
            changed |= kind == STEP_LOOP && (label->live != live || label->shown != shown);
            label->live = live;
            label->shown = shown;
        } else if (kind == STEP_JUMP || kind == STEP_BRANCH || kind == STEP_CASE) {
            live |= flow->labels[step->index].live;
            shown |= flow->labels[step->index].shown;
        } else {
            Variables d = variable_bit(step->d.variable);
            live = (live & ~d) | variable_bit(step->a.variable) | variable_bit(step->b.variable);
            bool result_is_shown = !d || (shown & d);
            shown &= ~d;
            if (type_is_float(step->a.type) || type_is_float(step->b.type)) {
                step->shows_nan = result_is_shown && opcode_makes_nan(step->opcode);
                shown |= shown_by(step, result_is_shown);
            }
        }
    }
    return changed;
}

static void leave_in_slot(Value *value) {
    value->variable = value->variable < FLOW_VARIABLES ? VARIABLE_NONE : value->variable;
}

void flow_find_live(Flow *flow) {
    for (int i = 0; i < MOST_PASSES; i++) {
        if (!pass(flow)) {
            return;
        }
    }
    // With every variable in its slot, there is nothing to learn.
    for (Step *step = flow->steps; step < flow->steps + flow->count; step++) {
        leave_in_slot(&step->d);
        leave_in_slot(&step->a);
        leave_in_slot(&step->b);
    }
    for (uint32_t i = 0; i < flow->numbered_count; i++) {
        leave_in_slot(&flow->variables[i].value);
    }
    flow->numbered_count = 0;
    for (FlowLabel *label = flow->labels; label < flow->labels + flow->label_count; label++) {
        label->live = label->shown = label->assigned = 0;
    }
    pass(flow);
}
