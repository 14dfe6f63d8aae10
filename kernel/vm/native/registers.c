// Gives registers to variables, the heaviest first. Two that are never alive together may share.
#include "kernel/vm/native/compiler.h"

// A variable stays in its slot if it lives through this many calls for each time that it is used.
enum { CALLS_A_USE = 2 };

enum { LOAN_STEPS = 16 };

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

static Registers register_bit(Register reg) {
    return reg == NO_REGISTER ? 0 : (Registers)1 << reg;
}

static Register first_of(Bytes order, Registers allowed) {
    for (uint32_t i = 0; i < order.size; i++) {
        if (allowed & register_bit(order.data[i])) {
            return order.data[i];
        }
    }
    return NO_REGISTER;
}

// The last are the likeliest to be left alone by a callee.
static Register last_of(Bytes order, Registers allowed) {
    for (uint32_t i = order.size; i-- > 0;) {
        if (allowed & register_bit(order.data[i])) {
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
            free &= ~register_bit(c->registers[other]);
        }
    }
    Bytes order = type_is_float(variable->value.type) ? c->machine->floats : c->machine->integers;
    return lives->at_risk[v] ? last_of(order, free) : first_of(order, free);
}

ALWAYS_INLINE void place(const Compiler *c, Value *value) {
    value->reg = value->variable == VARIABLE_ACCUMULATOR ? accumulator_for(c, value->type)
                                                         : c->registers[value->variable];
}

// The step that last reads what step `i` writes, if it comes soon, and nothing before it needs the
// value in its slot. Otherwise 0. Adds the registers that are written on the way to `busy`.
static uint32_t last_reader(const Flow *flow, uint32_t i, Registers *busy) {
    Variables own = variable_bit(flow->steps[i].d.variable);
    for (uint32_t j = i + 1; j <= i + LOAN_STEPS && j < flow->count; j++) {
        const Step *step = &flow->steps[j];
        bool leaves = step->kind == STEP_BRANCH && (flow->labels[step->index].live & own);
        if (leaves || step_is_call(step) || (step->kind >= STEP_LABEL && step->kind <= STEP_CASE)) {
            return 0;
        }
        if (!(flow->live_after[j] & own & ~variable_bit(step->d.variable))) {
            return j;
        }
        *busy |= register_bit(step->d.reg);
    }
    return 0;
}

// Lends a variable that has no register one that is idle, from where it is written to its last use.
static void lend(Compiler *c, uint32_t i, uint32_t lent_until[REGISTER_COUNT]) {
    Step *steps = c->flow->steps;
    Value *d = &steps[i].d;
    Registers busy = 0;
    uint32_t last = last_reader(c->flow, i, &busy);
    if (!last) {
        return;
    }
    EACH_VARIABLE(v, c->flow->live_after[i] & c->in_registers) {
        busy |= register_bit(c->registers[v]);
    }
    Bytes order = type_is_float(d->type) ? c->machine->floats : c->machine->integers;
    for (uint32_t k = 0; k < order.size; k++) {
        busy |= lent_until[order.data[k]] > i ? register_bit(order.data[k]) : 0;
    }
    d->reg = first_of(order, ~busy);
    if (d->reg == NO_REGISTER) {
        return;
    }
    lent_until[d->reg] = last;
    c->changes |= register_bit(d->reg);
    for (Step *step = steps + i + 1; step <= steps + last; step++) {
        step->a.reg = step->a.variable == d->variable ? d->reg : step->a.reg;
        step->b.reg = step->b.variable == d->variable ? d->reg : step->b.reg;
    }
}

// A result on its way through the accumulator into another register may as well start there.
static void shorten_chains(Compiler *c) {
    for (Step *step = c->flow->steps + c->flow->count - 1; step > c->flow->steps; step--) {
        Value *source = step->kind == STEP_COPY ? &step->b : &step->a;
        Register goal = step->d.reg;
        if (source->variable == VARIABLE_ACCUMULATOR && goal != NO_REGISTER &&
            !step_is_call(step) && type_is_float(source->type) == type_is_float(step->d.type) &&
            step->b.reg != goal) {
            source->reg = step[-1].d.reg = goal;
        }
    }
}

static void place_values(Compiler *c) {
    Flow *flow = c->flow;
    for (uint32_t i = 0; i < flow->variable_count; i++) {
        place(c, &flow->variables[i].value);
    }
    for (Step *step = flow->steps; step < flow->steps + flow->count; step++) {
        place(c, &step->d);
        place(c, &step->a);
        place(c, &step->b);
    }
    if (c->in_registers != ((Variables)1 << flow->numbered_count) - 1) {
        uint32_t lent_until[REGISTER_COUNT] = {0};
        for (uint32_t i = 0; i < flow->count; i++) {
            if (flow->steps[i].d.variable < FLOW_VARIABLES && flow->steps[i].d.reg == NO_REGISTER) {
                lend(c, i, lent_until);
            }
        }
    }
    shorten_chains(c);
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
            c->changes |= register_bit(reg);
        }
    }
    place_values(c);
}
