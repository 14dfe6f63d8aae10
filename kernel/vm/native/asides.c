// What follows a function: the code that seldom runs, its tables and its literals.
#include "kernel/vm/native/compiler.h"

Aside *aside_new(Compiler *c, AsideKind kind, const Step *step) {
    Aside *aside = &c->asides[c->aside_count++];
    *aside = (Aside){.kind = (uint8_t)kind, .refund = c->known.refund, .step = step};
    return aside;
}

Aside *aside_if(Compiler *c, Condition condition, AsideKind kind, const Step *step) {
    Aside *aside = aside_new(c, kind, step);
    c->machine->jump(&c->a, condition, &aside->start);
    aside->resume = c->a.length;
    return aside;
}

static void compile_trap(Compiler *c, const Aside *aside) {
    if (aside->trap == TRAP_WRONG_FUNCTION) {
        move(c, TYPE_I32, in_register(c->machine->scratch), in_register(c->machine->accumulator));
    }
    compiler_call(c, &c->services[SERVICE_TRAP], aside->step->site)->trap = aside->trap;
}

// By way of an integer register, so that it needs no literal.
static void compile_nan(Compiler *c, const Step *step) {
    Place scratch = in_register(c->machine->scratch);
    move(c, TYPE_I64, scratch, constant(step->d.type == TYPE_F32 ? 0x7FC00000 : 0x7FF8ULL << 48));
    move(c, step->d.type, in_register(result_register(c, step)), scratch);
}

static void compile_aside(Compiler *c, Aside *aside) {
    if (aside->kind == ASIDE_TABLE) {
        c->machine->align(&c->a, sizeof(uint64_t));
    }
    label_bind(&c->a, &aside->start);
    c->known.refund = aside->refund;
    switch ((AsideKind)aside->kind) {
    case ASIDE_TRAP: compile_trap(c, aside); return;
    case ASIDE_CASE: function_case(c, aside); return;
    case ASIDE_TABLE: function_table(c, aside); return;
    case ASIDE_REFUEL: compiler_call(c, &c->services[SERVICE_REFUEL], aside->step[1].site); break;
    case ASIDE_ENTRY: compiler_call(c, &c->services[SERVICE_ENTRY], aside->step[1].site); break;
    case ASIDE_ACCESS: access_look_closely(c, aside); break;
    case ASIDE_NUMERIC: values_numeric_in_c(c, aside->step); break;
    case ASIDE_NAN: compile_nan(c, aside->step); break;
    }
    c->machine->jump(&c->a, ALWAYS, &(Label){.at = aside->resume});
}

void asides_compile(Compiler *c) {
    for (uint32_t i = 0; i < c->aside_count; i++) {
        compile_aside(c, &c->asides[i]);
    }
    if (c->a.literal_count) {
        c->machine->align(&c->a, sizeof(uint64_t));
    }
    for (Literal *each = c->a.literals; each < c->a.literals + c->a.literal_count; each++) {
        label_bind(&c->a, &each->label);
        assembler_put(&c->a, each->bits, sizeof each->bits);
    }
    c->aside_count = c->a.literal_count = 0;
}
