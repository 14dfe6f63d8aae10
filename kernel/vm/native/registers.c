// Gives registers to variables, the heaviest first. Two that are never alive together may share.
#include "kernel/vm/native/compiler.h"

// A variable stays in its slot if it lives through this many calls for each time that it is used.
enum { CALLS_A_USE = 2 };

typedef struct {
    Variables conflicts[FLOW_VARIABLES + 1]; // What is alive when it is written.
    Registers at_risk[FLOW_VARIABLES + 1]; // What calls change during its life, of those that leave
    uint64_t calls[FLOW_VARIABLES + 1];    // some alone; and the weight of the other calls.
} Lives;

Registers registers_changed_by(const Compiler *c, const Step *call) {
    return call->kind == STEP_CALL            ? c->callees[call->index].changes
           : call->kind == STEP_CALL_INDIRECT ? ~(Registers)0
                                              : ~c->machine->kept_by_c;
}

static void study(Compiler *c, Lives *lives) {
    const Flow *flow = c->flow;
    uint32_t depth = 0;
    EACH_VARIABLE(v, flow->live_after[0]) {
        lives->conflicts[v] = flow->live_after[0];
    }
    for (uint32_t i = 0; i < flow->count; i++) {
        const Step *step = &flow->steps[i];
        depth += (step->kind == STEP_LOOP) - (step->kind == STEP_LOOP_END);
        if (step->d.variable < FLOW_VARIABLES) {
            lives->conflicts[step->d.variable] |= flow->live_after[i];
        }
        if (step_is_call(step)) {
            Registers changes = registers_changed_by(c, step);
            c->changes |= changes;
            EACH_VARIABLE(v, flow->live_after[i] & ~variable_bit(step->d.variable)) {
                lives->at_risk[v] |= ~changes ? changes : 0;
                lives->calls[v] += ~changes ? 0 : flow_weight(depth);
            }
        }
    }
}

static Register first_of(Bytes order, Registers allowed) {
    for (uint32_t i = 0; i < order.size; i++) {
        if (allowed >> order.data[i] & 1) {
            return order.data[i];
        }
    }
    return NO_REGISTER;
}

// The last are the likeliest to be left alone by a callee.
static Register last_of(Bytes order, Registers allowed) {
    for (uint32_t i = order.size; i-- > 0;) {
        if (allowed >> order.data[i] & 1) {
            return order.data[i];
        }
    }
    return NO_REGISTER;
}

static Register choose(const Compiler *c, const Lives *lives, uint32_t v) {
    const Variable *variable = &c->flow->variables[v];
    if (lives->calls[v] > (uint64_t)CALLS_A_USE * variable->weight) {
        return NO_REGISTER;
    }
    Registers free = ~(Registers)0;
    EACH_VARIABLE(other, c->in_registers) {
        if ((lives->conflicts[v] >> other | lives->conflicts[other] >> v) & 1) {
            free &= ~((Registers)1 << c->registers[other]);
        }
    }
    Bytes order = type_is_float(variable->value.type) ? c->machine->floats : c->machine->integers;
    return lives->at_risk[v] ? last_of(order, free) : first_of(order, free);
}

// A result on its way through the accumulator into a variable's register may as well start there.
static void shorten_chains(Compiler *c) {
    for (Step *step = c->flow->steps + c->flow->count - 1; step > c->flow->steps; step--) {
        Value *source = step->kind == STEP_COPY ? &step->b : &step->a;
        Register goal = c->registers[step->d.variable];
        if (source->variable == VARIABLE_ACCUMULATOR && goal != NO_REGISTER &&
            !step_is_call(step) && type_is_float(source->type) == type_is_float(step->d.type) &&
            c->registers[step->b.variable] != goal) {
            source->variable = step[-1].d.variable = step->d.variable;
        }
    }
}

void registers_choose(Compiler *c) {
    Lives lives = {0};
    c->changes = 0;
    c->in_registers = 0;
    memset(c->registers, NO_REGISTER, sizeof c->registers);
    study(c, &lives);
    for (uint32_t v = 0; v < c->flow->numbered_count; v++) {
        Register reg = c->registers[v] = choose(c, &lives, v);
        if (reg != NO_REGISTER) {
            c->in_registers |= variable_bit((uint8_t)v);
            c->changes |= (Registers)1 << reg;
        }
    }
    shorten_chains(c);
}
