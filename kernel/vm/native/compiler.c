// Compiles the functions of a module, and lays out the result.
#include "kernel/vm/native/compiler.h"

#include "kernel/vm/native/native.h"

#ifdef __x86_64__
#include <cpuid.h>

static bool has_sse4(void) {
    unsigned a, b, c, d;
    return __get_cpuid(1, &a, &b, &c, &d) && (c & bit_SSE4_1) && (c & bit_POPCNT);
}
#else
static bool has_sse4(void) {
    return false;
}
#endif

enum { FUNCTION_ALIGNMENT = 16, STOPS_A_FUNCTION = 4, SLACK_BYTES = 64 * KIB };

Stop *compiler_add_stop(Compiler *c, uint32_t site) {
    if (c->stop_count == c->stop_capacity) {
        c->a.has_failed = true;
        c->stop_count--;
    }
    Stop *stop = &c->stops[c->stop_count++];
    *stop = (Stop){c->a.length, site, c->known.refund, (uint16_t)c->function, TRAP_NONE, false};
    return stop;
}

Stop *compiler_call(Compiler *c, Label *label, uint32_t site) {
    // The entry's service is called before the function has pushed anything.
    bool has_pushed_link = pushes_link(c) && label != &c->services[SERVICE_ENTRY];
    if (!has_pushed_link) {
        c->machine->push_link(&c->a);
    }
    c->machine->call(&c->a, label);
    Stop *stop = compiler_add_stop(c, site);
    if (!has_pushed_link) {
        c->machine->pop_link(&c->a);
    }
    return stop;
}

void compiler_settle(Compiler *c, int32_t amount) {
    if (amount) {
        c->machine->add_fuel(&c->a, amount);
        c->known.refund -= amount;
    }
}

// The most for an instruction's size are an indirect call's four, for three bytes. A function
// may have two versions.
static uint32_t stop_capacity(const Module *module) {
    return 2 * (2 * module->code_section.size + STOPS_A_FUNCTION * (module->function_count + 1));
}

size_t compiler_scratch_bytes(const Module *module) {
    size_t each_step =
        sizeof(Join) + ASIDES_A_STEP * sizeof(Aside) + sizeof(Literal) + sizeof(Retreat);
    return flow_bytes(module) + (flow_capacity(module) + 2) * each_step +
           stop_capacity(module) * sizeof(Stop) + module->function_count * sizeof(Callee) +
           STEP_LABEL_NAMES * sizeof(Known) + SLACK_BYTES;
}

static bool reserve(Compiler *c, Arena *scratch) {
    const Module *module = c->vm->module;
    uint32_t steps = flow_capacity(module);
    c->flow = flow_new(c->vm, scratch);
    c->callees = ARENA_ARRAY(scratch, "compiler", Callee, module->function_count);
    c->joins = ARENA_ARRAY(scratch, "compiler", Join, steps + 2);
    c->knowns = ARENA_ARRAY(scratch, "compiler", Known, STEP_LABEL_NAMES);
    c->asides = ARENA_ARRAY(scratch, "compiler", Aside, ASIDES_A_STEP * steps);
    c->a.literals = ARENA_ARRAY(scratch, "compiler", Literal, steps);
    c->retreats = ARENA_ARRAY(scratch, "compiler", Retreat, steps);
    c->stop_capacity = stop_capacity(module);
    c->stops = ARENA_ARRAY(scratch, "compiler", Stop, c->stop_capacity);
    return !scratch->refused;
}

static void compile_one(Compiler *c, uint32_t function) {
    if (!flow_analyse(c->flow, function)) {
        c->a.has_failed = true;
        return;
    }
    c->function = function;
    c->machine->align(&c->a, FUNCTION_ALIGNMENT);
    label_bind(&c->a, &c->callees[function].start);
    registers_choose(c);
    function_compile(c);
    c->callees[function].changes = c->changes;

    Runtime *runtime = c->a.runtime;
    runtime->addresses[function + 1] = c->a.code + c->callees[function].start.at;
    runtime->type_ids[function + 1] = module_function_type(c->vm->module, function)->id;
    runtime->first_sites[function] = c->flow->steps[0].site;
}

static void compile_all(Compiler *c) {
    const Module *module = c->vm->module;
    c->a.runtime->type_ids[0] = WASM_MAX_TYPES;
    for (uint32_t i = 0; i < module->function_count; i++) {
        c->callees[i].changes = ~(Registers)0;
    }
    routines_compile(c);
    // Those that call no others come first, so that their callers know which registers are safe.
    for (int calls_others = 0; calls_others <= 1; calls_others++) {
        for (uint32_t i = 0; i < module->function_count && !c->a.has_failed; i++) {
            if (module->functions[i].calls_others == calls_others) {
                compile_one(c, i);
            }
        }
    }
}

static size_t whole_pages(size_t size_bytes) {
    return (size_bytes + ARENA_PAGE_BYTES - 1) / ARENA_PAGE_BYTES * ARENA_PAGE_BYTES;
}

bool compile_module(Runtime *runtime, const Machine *machine, Arena *arena, Arena *scratch) {
    const Vm *vm = runtime->vm;
    Limits pages = vm->module->memory;
    Compiler c = {
        .a = {.machine = machine,
              .has_sse4 = has_sse4(),
              .runtime = runtime,
              .memory = vm->memory + vm->desc.guard_bytes,
              .vm = vm},
        .machine = machine,
        .vm = vm,
        .least_memory_bytes = pages.min * WASM_PAGE_BYTES,
        .has_fixed_memory =
            pages.min >= min_u32(pages.max, vm->desc.memory_bytes / WASM_PAGE_BYTES),
    };
    size_t room = 0;
    uint8_t *space = arena_free_space(arena, &room);
    size_t before = whole_pages((uintptr_t)space) - (uintptr_t)space;
    if (room < before + ARENA_PAGE_BYTES || !reserve(&c, scratch)) {
        arena_keep(arena, "code", 0);
        return false;
    }
    c.a.code = space + before;
    c.a.capacity = (uint32_t)min_i64((int64_t)(room - before), NATIVE_MAX_CODE_BYTES);
    c.a.capacity -= c.a.capacity % ARENA_PAGE_BYTES;
    compile_all(&c);

    // Even what has failed is kept, so that the arena knows how much is no longer zero.
    size_t written = c.a.has_overflowed ? c.a.capacity : min_u32(c.a.length + 16, c.a.capacity);
    size_t code_bytes = whole_pages(written);
    size_t stops_bytes = c.stop_count * sizeof(Stop);
    bool fits = !c.a.has_failed && before + code_bytes + stops_bytes <= room;
    arena_keep(arena, "code", fits ? before + code_bytes + stops_bytes : before + written);
    if (fits) {
        runtime->code = c.a.code;
        runtime->stops = memcpy(c.a.code + code_bytes, c.stops, stops_bytes);
        runtime->stop_count = c.stop_count;
    }
    return fits;
}
