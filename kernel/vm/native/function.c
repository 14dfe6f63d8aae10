// Goes through a function's steps, and compiles its labels and jumps.
#include "kernel/vm/native/compiler.h"

static void forget(Known *known, uint32_t variable) {
    known->saved &= ~((Variables)1 << variable);
    known->unwatched &= ~((Variables)1 << variable);
    known->floor[variable] = NO_FLOOR;
    known->ceiling[variable] = NO_CEILING;
}

static void keep_common(Known *restrict into, const Known *restrict other) {
    into->saved &= other->saved;
    into->unwatched &= other->unwatched;
    for (int v = 0; v <= FLOW_VARIABLES; v++) {
        into->floor[v] = into->floor[v] > other->floor[v] ? into->floor[v] : other->floor[v];
        into->ceiling[v] =
            into->ceiling[v] < other->ceiling[v] ? into->ceiling[v] : other->ceiling[v];
    }
}

static Known *known_at(const Compiler *c, const Step *named) {
    return &c->knowns[c->flow->labels[named->index].name];
}

// Notes a way from `from` to its label, and gives what must be added to the fuel on that way. The
// first way to a label needs nothing, since it decides the label's refund.
static int32_t arrive(Compiler *c, const Step *from) {
    Join *join = &c->joins[from->index];
    const Step *label = &c->flow->steps[c->flow->labels[from->index].step];
    int32_t refund = c->known.refund + label->position - from->position;
    Known *known = known_at(c, from);
    if (!join->is_known) {
        join->is_known = true;
        *known = c->known;
        known->refund = refund;
    } else if (!from->is_backward) {
        keep_common(known, &c->known);
    }
    return refund - known->refund;
}

// A way to a label at which the function ends may as well end it, and so settle the fuel once.
static bool return_early(Compiler *c, const Step *from) {
    const Step *label = &c->flow->steps[c->flow->labels[from->index].step];
    bool ends = label[1].kind == STEP_RETURN && c->joins[from->index].is_known;
    if (ends) {
        c->known.refund += label->position - from->position;
        calls_return(c, label + 1);
    }
    return ends;
}

static void compile_label(Compiler *c, const Step *step) {
    Join *join = &c->joins[step->index];
    if (c->is_reachable && !return_early(c, step)) {
        compiler_settle(c, arrive(c, step));
    }
    c->known = *known_at(c, step);
    c->is_reachable = true;
    label_bind(&c->a, &join->label);
}

static void compile_loop(Compiler *c, const Step *step) {
    const FlowLabel *loop = &c->flow->labels[step->index];
    compiler_settle(c, c->known.refund);
    if (loop->has_calls) {
        calls_save(c, loop->live & ~loop->assigned);
        c->known.unwatched = 0;
    }
    EACH_VARIABLE(v, loop->assigned) {
        forget(&c->known, (uint32_t)v);
    }
    arrive(c, step);
    c->machine->align(&c->a, c->machine->loop_alignment);
    label_bind(&c->a, &c->joins[step->index].label);
}

// On a way that has been taken, with `amount` from arrive. What is known stays as it was.
static void go(Compiler *c, const Step *step, int32_t amount) {
    Label *label = &c->joins[step->index].label;
    if (step->is_backward) {
        c->machine->jump(&c->a, c->machine->add_fuel(&c->a, amount) ^ 1, label);
        uint32_t site = c->flow->steps[c->flow->labels[step->index].step].site;
        compiler_call(c, &c->services[SERVICE_REFUEL], site);
    } else if (amount) {
        c->machine->add_fuel(&c->a, amount);
    }
    c->machine->jump(&c->a, ALWAYS, label);
}

static void compile_branch(Compiler *c, const Step *step) {
    int32_t amount = arrive(c, step);
    if (step->is_backward) {
        Label onward = {0};
        c->machine->jump(&c->a, values_test(c, step - 1) ^ 1, &onward);
        go(c, step, amount);
        label_bind(&c->a, &onward);
    } else {
        compiler_settle(c, amount);
        c->machine->jump(&c->a, values_test(c, step - 1), &c->joins[step->index].label);
    }
}

static void compile_table(Compiler *c, const Step *step) {
    const Machine *m = c->machine;
    Label otherwise = {0};
    Register index = place_register(&c->a, TYPE_I32, place_of(c, step->a), m->accumulator);
    m->jump(&c->a, m->test(&c->a, WASM_I32_GE_U, in_register(index), constant(step->index)),
            &otherwise);
    uint32_t first_case = (uint32_t)(step + 1 - c->flow->steps);
    for (const Step *each = step + 1; each->kind == STEP_CASE; each++) {
        Join *join = &c->joins[each->index];
        if (join->detour_case < first_case) {
            join->detour_case = (uint32_t)(each - c->flow->steps);
            int32_t amount = arrive(c, each);
            if (amount || each->is_backward) {
                aside_new(c, ASIDE_CASE, each)->refund = amount;
            }
        }
    }
    m->jump_by_table(&c->a, index, &aside_new(c, ASIDE_TABLE, step)->start);
    label_bind(&c->a, &otherwise);
}

void function_case(Compiler *c, const Aside *aside) {
    c->joins[aside->step->index].detour = c->a.length;
    go(c, aside->step, aside->refund);
}

void function_table(Compiler *c, const Aside *aside) {
    for (const Step *each = aside->step + 1; each->kind == STEP_CASE; each++) {
        const Join *join = &c->joins[each->index];
        assembler_put(&c->a, (uintptr_t)c->a.code + (join->detour ? join->detour : join->label.at),
                      8);
    }
    for (const Step *each = aside->step + 1; each->kind == STEP_CASE; each++) {
        c->joins[each->index].detour = 0;
    }
}

static void compile_step(Compiler *c, const Step *step) {
    switch ((StepKind)step->kind) {
    case STEP_ENTER: calls_enter(c, step); break;
    case STEP_LABEL: compile_label(c, step); break;
    case STEP_LOOP: compile_loop(c, step); break;
    case STEP_JUMP:
        if (!return_early(c, step)) {
            go(c, step, arrive(c, step));
        }
        break;
    case STEP_TABLE: compile_table(c, step); break;
    case STEP_BRANCH: compile_branch(c, step); break;
    case STEP_SELECT: values_select(c, step); break;
    case STEP_CALL:
    case STEP_CALL_INDIRECT:
    case STEP_CALL_HOST:
    case STEP_BULK: calls_call(c, step); break;
    case STEP_RETURN: calls_return(c, step); break;
    case STEP_UNREACHABLE:
        compiler_call(c, &c->services[SERVICE_TRAP], step->site)->trap = TRAP_UNREACHABLE;
        break;
    case STEP_COPY: move(c, step->d.type, place_of(c, step->d), place_of_b(c, step)); break;
    case STEP_UNARY:
    case STEP_BINARY: values_numeric(c, step); break;
    case STEP_LOAD:
    case STEP_STORE: access_compile(c, step); break;
    case STEP_GLOBAL_GET:
    case STEP_GLOBAL_SET:
    case STEP_STACK_RESERVE:
    case STEP_STACK_SET: values_global(c, step); break;
    // A neighbour does the work of these, and the flow has no ranges.
    case STEP_LOOP_END:
    case STEP_CASE:
    case STEP_TEST:
    case STEP_COPY_RANGE: break;
    }
}

static void compile_version(Compiler *c) {
    const Flow *flow = c->flow;
    memset(c->joins, 0, flow->label_count * sizeof *c->joins);
    for (uint32_t v = 0; v <= FLOW_VARIABLES; v++) {
        forget(&c->known, v);
    }
    c->known.refund = 0;
    c->is_reachable = true;
    Retreat *retreat = c->retreats;
    for (const Step *step = flow->steps; step < flow->steps + flow->count; step++) {
        bool is_entered =
            !c->is_hopeful && retreat < c->retreats + c->retreat_count && retreat->step == step;
        if (is_entered) {
            label_bind(&c->a, &retreat++->label);
        }
        if (is_entered || step->kind <= STEP_LOOP || step_is_call(step)) {
            c->a.last_base = NO_REGISTER;
        }
        compile_step(c, step);
        if (step->d.reg == c->a.last_base) {
            c->a.last_base = NO_REGISTER;
        }
        if (step->d.variable < FLOW_VARIABLES) {
            forget(&c->known, step->d.variable);
        }
        if (step->kind == STEP_JUMP || step->kind == STEP_RETURN ||
            step->kind == STEP_UNREACHABLE) {
            c->is_reachable = false;
        }
    }
    asides_compile(c);
}

void function_compile(Compiler *c) {
    c->is_hopeful = !c->machine->has_long_operands;
    c->retreat_count = 0;
    compile_version(c);
    if (c->retreat_count) {
        c->is_hopeful = false;
        compile_version(c);
    }
}
