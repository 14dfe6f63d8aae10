// Weighs a function's variables, and numbers the heaviest.
#include "kernel/vm/code/flow.h"

enum { WEIGHT_CLASSES = 32 };

static uint32_t *entry_of(Flow *flow, Value value) {
    return &flow->variable_of[4 * value.slot + (TYPE_I32 - value.type)];
}

ALWAYS_INLINE void weigh(Flow *flow, Value value, uint32_t weight) {
    if (value.variable != VARIABLE_UNDECIDED) {
        return;
    }
    uint32_t *entry = entry_of(flow, value);
    if (!*entry) {
        flow->variables[flow->variable_count] = (Variable){value, 0};
        *entry = ++flow->variable_count;
    }
    uint32_t *sum = &flow->variables[*entry - 1].weight;
    *sum = min_u32(*sum + weight, INT32_MAX);
}

static int class_of(const Variable *variable) {
    return __builtin_clz(variable->weight);
}

// Only roughly the heaviest, to within a factor of two, so that the time is linear.
static void bring_heaviest_forward(Flow *flow) {
    Variable *all = flow->variables;
    uint32_t taken = 0;
    for (int class = 0; class < WEIGHT_CLASSES; class ++) {
        for (uint32_t i = taken; i < flow->variable_count && taken < FLOW_VARIABLES; i++) {
            if (class_of(&all[i]) == class) {
                Variable heavy = all[i];
                all[i] = all[taken];
                all[taken++] = heavy;
            }
        }
    }
}

static void sort_numbered(Flow *flow) {
    Variable *all = flow->variables;
    for (uint32_t i = 1; i < flow->numbered_count; i++) {
        Variable next = all[i];
        uint32_t at = i;
        for (; at > 0 && all[at - 1].weight < next.weight; at--) {
            all[at] = all[at - 1];
        }
        all[at] = next;
    }
}

ALWAYS_INLINE void decide(Flow *flow, Value *value) {
    if (value->variable == VARIABLE_UNDECIDED) {
        value->variable = (uint8_t)*entry_of(flow, *value);
    }
}

static void decide_all(Flow *flow) {
    uint32_t loop = 0;
    for (Step *step = flow->steps; step < flow->steps + flow->count; step++) {
        FlowLabel *around = &flow->labels[loop];
        decide(flow, &step->d);
        decide(flow, &step->a);
        decide(flow, &step->b);
        around->assigned |= variable_bit(step->d.variable);
        around->has_calls |= step_is_call(step);
        if (step->kind == STEP_LOOP) {
            flow->labels[step->index].outer = loop;
            loop = step->index;
        } else if (step->kind == STEP_LOOP_END) {
            loop = around->outer;
            flow->labels[loop].assigned |= around->assigned;
            flow->labels[loop].has_calls |= around->has_calls;
        }
    }
}

void flow_number_variables(Flow *flow) {
    flow->variable_count = 0;
    uint32_t depth = 0;
    for (const Step *step = flow->steps; step < flow->steps + flow->count; step++) {
        depth += (step->kind == STEP_LOOP) - (step->kind == STEP_LOOP_END);
        weigh(flow, step->d, flow_weight(depth));
        weigh(flow, step->a, flow_weight(depth));
        weigh(flow, step->b, flow_weight(depth));
    }
    if (flow->variable_count > FLOW_VARIABLES) {
        bring_heaviest_forward(flow);
    }
    flow->numbered_count = min_u32(flow->variable_count, FLOW_VARIABLES);
    sort_numbered(flow);
    for (uint32_t i = 0; i < flow->variable_count; i++) {
        Value *value = &flow->variables[i].value;
        value->variable = i < flow->numbered_count ? (uint8_t)i : VARIABLE_NONE;
        *entry_of(flow, *value) = value->variable;
    }
    decide_all(flow);
    for (uint32_t i = 0; i < flow->variable_count; i++) {
        *entry_of(flow, flow->variables[i].value) = 0;
    }
}
