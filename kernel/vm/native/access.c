// Compiles loads and stores. One unsigned comparison of the address less the guard checks both ends
// of the memory. A load needs less, or nothing, where earlier accesses have shown its ends to be
// inside. A store always needs it, because of the watch.
#include "kernel/vm/native/compiler.h"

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

// Returns whether the scratch register then holds the address less the guard.
static bool check(Compiler *c, const Step *step, const Address *address) {
    const Machine *m = c->machine;
    Assembler *a = &c->a;
    Certain certain = learn(c, step, address);
    bool is_load = step->kind == STEP_LOAD;
    if (is_load && certain.is_past_guard && certain.is_before_end) {
        return false;
    }
    if (is_load && m->has_long_operands && address->base.kind == IN_REGISTER) {
        int64_t lowest = c->vm->desc.guard_bytes - address->offset;
        int64_t highest = (int64_t)c->least_memory_bytes - address->size - address->offset;
        if (certain.is_before_end) {
            aside_if(c, m->test(a, WASM_I32_LT_U, address->base, constant((uint64_t)lowest)),
                     ASIDE_ACCESS, step);
            return false;
        }
        if (certain.is_past_guard && c->has_fixed_memory && highest >= 0) {
            aside_if(c, m->test(a, WASM_I32_GT_U, address->base, constant((uint64_t)highest)),
                     ASIDE_ACCESS, step);
            return false;
        }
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
    bool has_address = check(c, step, &address);

    // Going by the base spares the access a wait for the sum. A store may need the accumulator.
    Register index = m->scratch;
    int32_t offset = 0;
    if (m->has_long_operands && !address.is_cut && address.base.kind == IN_REGISTER &&
        (is_load || address.base.reg != m->accumulator)) {
        index = address.base.reg;
        offset = (int32_t)(address.offset - c->vm->desc.guard_bytes);
    } else if (m->has_long_operands && address.base.kind == IS_CONSTANT) {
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
