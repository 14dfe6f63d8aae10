// Compiles arithmetic, tests and globals.
#include "kernel/vm/native/compiler.h"

Condition values_test(Compiler *c, const Step *test) {
    return c->machine->test(&c->a, test->opcode, place_of(c, test->a), place_of_b(c, test)) ^
           test->is_negated;
}

void values_select(Compiler *c, const Step *step) {
    c->machine->select(&c->a, values_test(c, step - 1), step->d.type, result_register(c, step),
                       place_of(c, step->a), place_of(c, step->b));
    result_store(c, step);
}

// Floats in memory and constants go as integers, so that no literal is needed.
static void pass_operand(Compiler *c, int number, ValueType type, Place from) {
    ValueType as = from.kind == IN_REGISTER ? type : type_is_wide(type) ? TYPE_I64 : TYPE_I32;
    move(c, as, fixed_place(c, &c->a.runtime->operands[number]), from);
}

void values_numeric_in_c(Compiler *c, const Step *step) {
    pass_operand(c, 0, step->a.type, place_of(c, step->a));
    if (step->b.type) {
        pass_operand(c, 1, step->b.type, place_of_b(c, step));
    }
    move(c, TYPE_I32, in_register(c->machine->scratch), constant(step->opcode));
    compiler_call(c, &c->services[SERVICE_NUMERIC], step->site);
    move(c, step->d.type, in_register(result_register(c, step)),
         fixed_place(c, &c->a.runtime->operands[0]));
}

// False leaves it to C.
static bool calculate(Compiler *c, const Step *step, Register d) {
    const Machine *m = c->machine;
    Assembler *a = &c->a;
    Place x = place_of(c, step->a);
    switch (step->opcode) {
    case WASM_I32_EQZ: m->set(a, m->test(a, WASM_I32_EQ, x, constant(0)), d); return true;
    case WASM_I64_EQZ: m->set(a, m->test(a, WASM_I64_EQ, x, constant(0)), d); return true;
    // Even onto itself, which clears the upper half.
    case WASM_I32_WRAP_I64: m->move(a, TYPE_I32, in_register(d), x); return true;
    case WASM_I64_EXTEND_I32_U: move(c, TYPE_I32, in_register(d), x); return true;
    case WASM_I32_REINTERPRET_F32:
    case WASM_I64_REINTERPRET_F64:
    case WASM_F32_REINTERPRET_I32:
    case WASM_F64_REINTERPRET_I64: move(c, step->d.type, in_register(d), x); return true;
    default: break;
    }
    if (opcode_compares(step->opcode)) {
        m->set(a, m->test(a, step->opcode, x, place_of_b(c, step)), d);
        return true;
    }
    return step->kind == STEP_UNARY ? m->unary(a, step->opcode, d, x)
                                    : m->binary(a, step->opcode, d, x, place_of_b(c, step));
}

// Whether one instruction has done both this step, a shift, and the next.
static bool shift_within_next(Compiler *c, const Step *step) {
    const Step *next = step + 1;
    Opcode shift = opcode_narrow(step->opcode);
    if (shift < WASM_I32_SHL || shift > WASM_I32_SHR_U || !step->has_constant ||
        step->d.variable != VARIABLE_ACCUMULATOR || next->kind != STEP_BINARY) {
        return false;
    }
    bool is_second = next->b.variable == VARIABLE_ACCUMULATOR;
    Register other = is_second ? next->a.reg : next->b.reg;
    uint32_t count = (uint32_t)step->bits & (step->d.type == TYPE_I64 ? 63 : 31);
    return (is_second || opcode_swaps(next->opcode)) && other != NO_REGISTER &&
           step->a.reg != NO_REGISTER &&
           c->machine->binary_shifted(&c->a, next->opcode, result_register(c, next), other,
                                      (Shifted){step->a.reg, shift, count});
}

void values_numeric(Compiler *c, const Step *step) {
    if (c->is_worked_out) {
        c->is_worked_out = false;
        result_store(c, step);
        return;
    }
    c->is_worked_out = shift_within_next(c, step);
    if (c->is_worked_out) {
        return;
    }
    Register d = result_register(c, step);
    c->a.slow = (Label){0};
    if (!calculate(c, step, d)) {
        values_numeric_in_c(c, step);
    } else if (step->shows_nan) {
        aside_if(c, c->machine->test_nan(&c->a, step->d.type, d), ASIDE_NAN, step);
    }
    if (c->a.slow.last_link) {
        Aside *aside = aside_new(c, ASIDE_NUMERIC, step);
        aside->start = c->a.slow;
        aside->resume = c->a.length;
    }
    result_store(c, step);
}

static void overflow_if(Compiler *c, const Step *step, Opcode test, Place x, uint32_t bound) {
    aside_if(c, c->machine->test(&c->a, test, x, constant(bound)), ASIDE_TRAP, step)->trap =
        TRAP_STACK_OVERFLOW;
}

// The high half of a narrow global is zero, and is left so.
void values_global(Compiler *c, const Step *step) {
    const Machine *m = c->machine;
    bool is_stack = step->kind == STEP_STACK_RESERVE || step->kind == STEP_STACK_SET;
    Place global = fixed_place(c, &c->vm->globals[is_stack ? 0 : step->index]);
    uint32_t guard = c->vm->desc.guard_bytes;
    if (step->kind == STEP_GLOBAL_GET) {
        move(c, step->d.type, place_of(c, step->d), global);
    } else if (step->kind == STEP_GLOBAL_SET) {
        move(c, step->b.type, global, place_of_b(c, step));
    } else if (step->kind == STEP_STACK_RESERVE) {
        Place pointer = in_register(result_register(c, step));
        uint32_t too_low = (uint32_t)min_i64((int64_t)step->index + guard - 1, UINT32_MAX);
        move(c, TYPE_I32, pointer, global);
        overflow_if(c, step, WASM_I32_LE_U, pointer, too_low);
        m->binary(&c->a, WASM_I32_SUB, pointer.reg, pointer, constant(step->index));
        result_store(c, step);
    } else {
        Place pointer =
            in_register(place_register(&c->a, TYPE_I32, place_of_b(c, step), m->accumulator));
        overflow_if(c, step, WASM_I32_LT_U, pointer, guard);
        overflow_if(c, step, WASM_I32_GT_U, pointer, step->index);
        move(c, TYPE_I32, global, pointer);
    }
}
