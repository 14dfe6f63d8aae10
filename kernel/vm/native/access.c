// Compiles loads and stores. One unsigned comparison of the address less the guard checks both ends
// of the memory. A load needs less, or nothing, where earlier accesses have shown its ends to be
// inside. That is not enough for a store, which must also be shown to miss the watch.
//
// The limits leave a margin, so a check that passes shows more than its own access to be safe. The
// *hopeful* version of a function relies on that, and checks a structure's address once for all its
// fields, whether they are loaded or stored. If that fails, it goes on in the careful version,
// whose registers hold the same.
#include "kernel/vm/native/compiler.h"

enum { HOPE_STEPS = 32 };
enum { NEAR = 32000 }; // Offsets that fit in what is known.

typedef struct {
    Place base;
    int64_t offset;
    bool is_cut; // The sum must be cut to 32 bits.
    uint32_t size;
} Address;

static Address address_of(const Compiler *c, const Step *step) {
    int64_t offset = step->wraps ? (int64_t)(int32_t)step->index : step->index;
    // A sum that would wrap from so near lands in the guard or past any memory, and traps either
    // way.
    bool is_near = offset > -NEAR && offset < min_i64(c->vm->desc.guard_bytes, NEAR);
    return (Address){step->a.type ? place_of(c, step->a) : constant(0), offset,
                     step->wraps && !is_near, opcode_access_bytes(step->opcode)};
}

// Puts the address less the guard in the scratch register.
static void work_out(Compiler *c, const Address *address) {
    const Machine *m = c->machine;
    uint64_t offset = (uint64_t)(address->offset - c->vm->desc.guard_bytes);
    if (address->base.kind == IS_CONSTANT) {
        move(c, TYPE_I64, in_register(m->scratch), constant(offset));
        return;
    }
    Register base = place_register(&c->a, TYPE_I32, address->base, m->scratch);
    m->binary(&c->a, address->is_cut ? WASM_I32_ADD : WASM_I64_ADD, m->scratch, in_register(base),
              constant(address->is_cut ? (uint32_t)offset : offset));
}

void access_look_closely(Compiler *c, const Aside *aside) {
    const Step *step = aside->step;
    Address address = address_of(c, step);
    if (!aside->has_address) {
        work_out(c, &address);
    }
    Label *service = &c->access_services[step->kind == STEP_STORE][__builtin_ctz(address.size)];
    compiler_call(c, service, step->site)->wraps = step->wraps;
}

typedef struct {
    bool is_past_guard;
    bool is_before_end;
} Certain;

static bool is_within_margin(const Address *address) {
    return !address->is_cut && address->offset >= 0 &&
           address->offset + address->size <= ACCESS_MARGIN;
}

static bool is_unwatched(const Compiler *c, const Step *step, const Address *address) {
    return is_within_margin(address) && (c->known.unwatched & variable_bit(step->a.variable));
}

// Makes one check for this access and those that soon follow from the same base, if any do.
static void hope(Compiler *c, const Step *step, const Address *address) {
    const Machine *m = c->machine;
    uint8_t base = step->a.variable;
    if (base >= FLOW_VARIABLES || address->base.kind != IN_REGISTER || !is_within_margin(address) ||
        is_unwatched(c, step, address)) {
        return;
    }
    bool has_room = c->known.floor[base] <= 0 && c->known.ceiling[base] >= ACCESS_MARGIN;
    int loads = 0;
    int stores = 0;
    const Step *end =
        c->flow->steps + min_u32((uint32_t)(step - c->flow->steps) + HOPE_STEPS, c->flow->count);
    for (const Step *each = step; each < end; each++) {
        loads += each->kind == STEP_LOAD && each->a.variable == base && !has_room;
        stores += each->kind == STEP_STORE && each->a.variable == base;
        if (each->d.variable == base) {
            break;
        }
    }
    if (loads + stores < 2 || (has_room && step->kind == STEP_LOAD)) {
        return;
    }
    Retreat *retreat = &c->retreats[c->retreat_count++];
    *retreat = (Retreat){.step = step};
    work_out(c, &(Address){.base = address->base});
    Place limit = fixed_place(c, stores ? &c->a.runtime->store_limit : &c->a.runtime->load_limit);
    m->jump(&c->a, m->test(&c->a, WASM_I64_GE_U, in_register(m->scratch), limit), &retreat->label);
    c->known.floor[base] = (int16_t)min_int(c->known.floor[base], 0);
    c->known.ceiling[base] = (int16_t)max_int(c->known.ceiling[base], ACCESS_MARGIN);
    c->known.unwatched |= stores ? variable_bit(base) : 0;
}

// What was certain before this access. Afterwards, both of its ends are.
static Certain learn(Compiler *c, const Step *step, const Address *address) {
    int64_t end = address->offset + address->size;
    Certain was = {address->offset >= c->vm->desc.guard_bytes,
                   !step->a.type && end <= c->least_memory_bytes};
    if (address->is_cut) {
        return (Certain){false, false};
    }
    if (step->a.variable < FLOW_VARIABLES && address->offset < NEAR) {
        int16_t *floor = &c->known.floor[step->a.variable];
        int16_t *ceiling = &c->known.ceiling[step->a.variable];
        was.is_past_guard |= address->offset >= *floor;
        was.is_before_end = end <= *ceiling;
        *floor = (int16_t)min_i64(*floor, address->offset);
        *ceiling = (int16_t)max_i64(*ceiling, end);
    }
    return was;
}

// Where one end is certain, the base itself can be compared. False if neither is.
static bool check_one_end(Compiler *c, const Step *step, const Address *address, Certain certain) {
    Runtime *runtime = c->a.runtime;
    bool is_load = step->kind == STEP_LOAD;
    int64_t end = address->offset + address->size;
    Opcode fails = WASM_I32_GE_U;
    Place bound;
    if (is_load && certain.is_before_end) {
        fails = WASM_I32_LT_U;
        bound = constant((uint64_t)(c->vm->desc.guard_bytes - address->offset));
    } else if (is_load && certain.is_past_guard && c->has_fixed_memory &&
               end <= c->least_memory_bytes) {
        bound = constant((uint64_t)(c->least_memory_bytes - end + 1));
    } else if (certain.is_past_guard && end <= ACCESS_MARGIN) {
        bound = fixed_place(c, is_load ? &runtime->load_top : &runtime->store_top);
    } else {
        return false;
    }
    aside_if(c, c->machine->test(&c->a, fails, address->base, bound), ASIDE_ACCESS, step);
    return true;
}

// Returns whether the scratch register then holds the address less the guard.
static bool check(Compiler *c, const Step *step, const Address *address) {
    const Machine *m = c->machine;
    Assembler *a = &c->a;
    Certain certain = learn(c, step, address);
    bool is_load = step->kind == STEP_LOAD;
    if (is_load ? certain.is_past_guard && certain.is_before_end : is_unwatched(c, step, address)) {
        return false;
    }
    if (m->has_long_operands && address->base.kind == IN_REGISTER &&
        check_one_end(c, step, address, certain)) {
        return false;
    }
    work_out(c, address);
    Place limit = fixed_place(c, is_load ? &a->runtime->load_limit : &a->runtime->store_limit);
    aside_if(c, m->test(a, WASM_I64_GE_U, in_register(m->scratch), limit), ASIDE_ACCESS, step)
        ->has_address = true;
    return true;
}

void access_compile(Compiler *c, const Step *step) {
    const Machine *m = c->machine;
    Address address = address_of(c, step);
    bool is_load = step->kind == STEP_LOAD;
    if (c->is_hopeful) {
        hope(c, step, &address);
    }
    bool has_address = check(c, step, &address);
    bool base_serves =
        m->has_long_operands ? !address.is_cut : !has_address && is_within_margin(&address);

    // Going by the base spares the access a wait for the sum. A store may need the accumulator.
    Register index = m->scratch;
    int32_t offset = 0;
    if (base_serves && address.base.kind == IN_REGISTER &&
        (is_load || address.base.reg != m->accumulator)) {
        index = address.base.reg;
        offset = (int32_t)(address.offset - c->vm->desc.guard_bytes);
    } else if (address.base.kind == IS_CONSTANT && (m->has_long_operands || !has_address)) {
        index = NO_REGISTER;
        offset = (int32_t)(address.offset - c->vm->desc.guard_bytes);
    } else if (!has_address) {
        work_out(c, &address);
    }

    if (is_load) {
        m->access(&c->a, step->opcode, in_register(result_register(c, step)), index, offset);
        result_store(c, step);
        return;
    }
    Place value = place_of_b(c, step);
    if (value.kind == IN_MEMORY) {
        Register spare = accumulator_for(c, step->b.type);
        value = in_register(place_register(&c->a, step->b.type, value, spare));
    }
    m->access(&c->a, step->opcode, value, index, offset);
}
