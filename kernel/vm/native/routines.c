// The code that all functions share: the way in from C, and a wrapper around each service.
#include "kernel/vm/native/compiler.h"

static void copy_register(Compiler *c, Register reg, bool saves) {
    Place saved = fixed_place(c, &c->a.runtime->saved[reg]);
    if (!(c->machine->kept_by_c >> reg & 1)) {
        move(c, reg < FIRST_FLOAT ? TYPE_I64 : TYPE_F64, saves ? saved : in_register(reg),
             saves ? in_register(reg) : saved);
    }
}

static void copy_registers(Compiler *c, bool saves) {
    const Machine *m = c->machine;
    copy_register(c, m->accumulator, saves);
    copy_register(c, m->float_accumulator, saves);
    copy_register(c, m->scratch, saves);
    for (uint32_t i = 0; i < m->integers.size; i++) {
        copy_register(c, m->integers.data[i], saves);
    }
    for (uint32_t i = 0; i < m->floats.size; i++) {
        copy_register(c, m->floats.data[i], saves);
    }
}

static void compile_service(Compiler *c, Service service) {
    const Machine *m = c->machine;
    label_bind(&c->a, &c->services[service]);
    m->push_link(&c->a);
    if (service < SERVICE_HOST) {
        copy_registers(c, true);
    }
    m->call_c(&c->a, service_function(service));
    if (service < SERVICE_HOST) {
        copy_registers(c, false);
    }
    m->pop_link(&c->a);
    m->go_back(&c->a);
}

// All the heap above a watch comes this way, so what lies beyond the watch goes back at once.
static void compile_access_service(Compiler *c, bool is_store, uint32_t log_size) {
    const Machine *m = c->machine;
    Assembler *a = &c->a;
    Place at = in_register(m->scratch);
    label_bind(a, &c->access_services[is_store][log_size]);
    if (is_store) {
        Label closely = {0};
        m->jump(a, m->test(a, WASM_I64_LT_U, at, fixed_place(c, &a->runtime->watch_end)), &closely);
        m->jump(a, m->test(a, WASM_I64_GE_U, at, fixed_place(c, &a->runtime->load_limit)),
                &closely);
        m->go_back(a);
        label_bind(a, &closely);
    }
    Place saved = fixed_place(c, &a->runtime->saved[m->scratch]);
    move(c, TYPE_I64, saved, at);
    move(c, TYPE_I64, fixed_place(c, &a->runtime->access_bytes), constant(1U << log_size));
    move(c, TYPE_I64, at, saved);
    m->jump(a, ALWAYS, &c->services[is_store ? SERVICE_STORE : SERVICE_LOAD]);
}

void routines_compile(Compiler *c) {
    const Machine *m = c->machine;
    Runtime *runtime = c->a.runtime;
    memcpy(&runtime->enter, &c->a.code, sizeof runtime->enter);
    m->begin_outermost(&c->a);
    move(c, TYPE_I64, fixed_place(c, &runtime->operands[0]), in_register(m->accumulator));
    move(c, TYPE_F64, fixed_place(c, &runtime->operands[1]), in_register(m->float_accumulator));
    move(c, TYPE_I64, fixed_place(c, &runtime->fuel), in_register(m->fuel));
    label_bind(&c->a, &c->a.leave);
    m->end_outermost(&c->a);

    for (Service service = 0; service < SERVICE_COUNT; service++) {
        compile_service(c, service);
    }
    for (uint32_t log_size = 0; log_size < ACCESS_SIZES; log_size++) {
        compile_access_service(c, false, log_size);
        compile_access_service(c, true, log_size);
    }
}
