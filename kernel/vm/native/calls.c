// Compiles calls, and the two ends of a function.
#include "kernel/vm/native/compiler.h"

void calls_save(Compiler *c, Variables which) {
    which &= c->in_registers;
    EACH_VARIABLE(v, which & ~c->known.saved) {
        Value value = c->flow->variables[v].value;
        move(c, value.type, slot_of(c, value), place_of(c, value));
    }
    c->known.saved |= which;
}

static void restore(Compiler *c, Variables which) {
    EACH_VARIABLE(v, which) {
        Value value = c->flow->variables[v].value;
        move(c, value.type, place_of(c, value), slot_of(c, value));
    }
}

void calls_enter(Compiler *c, const Step *step) {
    const Flow *flow = c->flow;
    Aside *aside = aside_new(c, ASIDE_ENTRY, step);
    c->machine->check_entry(&c->a, &aside->start);
    aside->resume = c->a.length;
    if (pushes_link(c)) {
        c->machine->push_link(&c->a);
    }
    for (const Variable *each = flow->variables; each < flow->variables + flow->variable_count;
         each++) {
        Value value = each->value;
        Variables own = variable_bit(value.variable);
        if (value.slot >= step->index || (own & ~flow->live_after[0])) {
            continue;
        }
        bool is_param = value.slot < step->table;
        move(c, value.type, place_of(c, value), is_param ? slot_of(c, value) : constant(0));
        c->known.saved |= is_param ? own : 0;
    }
}

void calls_return(Compiler *c, const Step *step) {
    if (step->b.type) {
        move(c, step->b.type, in_register(accumulator_for(c, step->b.type)), place_of_b(c, step));
    }
    compiler_settle(c, c->known.refund - step->position);
    if (pushes_link(c)) {
        c->machine->pop_link(&c->a);
    }
    c->machine->go_back(&c->a);
}

// Leaves its address in the accumulator.
static void find_callee(Compiler *c, const Step *step) {
    const Machine *m = c->machine;
    Assembler *a = &c->a;
    Place found = in_register(m->accumulator);
    Place scratch = in_register(m->scratch);
    Register index = place_register(a, TYPE_I32, place_of(c, step->a), m->accumulator);
    Place size = fixed_place(c, &a->runtime->table_sizes[step->table]);
    aside_if(c, m->test(a, WASM_I32_GE_U, in_register(index), size), ASIDE_TRAP, step)->trap =
        TRAP_TABLE_BOUNDS;
    move(c, TYPE_I32, found, m->entry(a, c->vm->tables[step->table].entries, index, 2));
    move(c, TYPE_I32, scratch, m->entry(a, a->runtime->type_ids, m->accumulator, 2));
    aside_if(c, m->test(a, WASM_I32_NE, scratch, constant(step->index)), ASIDE_TRAP, step)->trap =
        TRAP_WRONG_FUNCTION;
    move(c, TYPE_I64, found, m->entry(a, a->runtime->addresses, m->accumulator, 3));
}

static void move_slots(Compiler *c, int32_t count) {
    Register slots = c->machine->slots;
    if (count) {
        c->machine->binary(&c->a, WASM_I64_ADD, slots, in_register(slots),
                           constant((uint64_t)(count * (int64_t)sizeof(VmSlot))));
    }
}

static void call_function(Compiler *c, const Step *step) {
    const Machine *m = c->machine;
    if (step->kind == STEP_CALL_INDIRECT) {
        find_callee(c, step);
    }
    compiler_settle(c, c->known.refund - step->position);
    move_slots(c, step->d.slot);
    if (step->kind == STEP_CALL) {
        m->call(&c->a, &c->callees[step->index].start);
    } else {
        m->call_register(&c->a, m->accumulator);
    }
    compiler_add_stop(c, step->site);
    move_slots(c, -step->d.slot);
    c->known.refund = 0;
    aside_if(c, m->add_fuel(&c->a, step->position), ASIDE_REFUEL, step);
}

static void call_service(Compiler *c, const Step *step) {
    bool is_bulk = step->kind == STEP_BULK;
    compiler_settle(c, c->known.refund);
    move(c, TYPE_I64, in_register(c->machine->scratch),
         constant(service_argument((uint16_t)step->index, step->d.slot, is_bulk ? step->opcode : 0,
                                   step->table)));
    compiler_call(c, &c->services[is_bulk ? SERVICE_BULK : SERVICE_HOST], step->site);
}

void calls_call(Compiler *c, const Step *step) {
    Registers changes = registers_changed_by(c, step);
    Variables live = c->flow->live_after[step - c->flow->steps] & ~variable_bit(step->d.variable);
    Variables at_risk = 0;
    EACH_VARIABLE(v, live & c->in_registers) {
        at_risk |= (changes >> c->registers[v] & 1) << v;
    }
    calls_save(c, at_risk);
    if (step->kind <= STEP_CALL_INDIRECT) {
        call_function(c, step);
    } else {
        call_service(c, step);
    }
    restore(c, at_risk);
    c->known.unwatched = 0; // The host may have moved the watch.
    if (step->d.type) {
        move(c, step->d.type, place_of(c, step->d), in_register(accumulator_for(c, step->d.type)));
    }
}
