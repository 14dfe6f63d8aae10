// Cart code beside the same source built natively at -O2, with the budget and every check on.
#include <math.h>

#include "kernel/vm/interpret/interpreter.h"
#include "tests/bench/bench.h"
#include "tests/support/block.h"

uint32_t particles(uint32_t n), raycast(uint32_t n), pathfind(uint32_t n), automaton(uint32_t n),
    entities(uint32_t n);

typedef struct {
    const char *name;
    uint32_t (*native)(uint32_t n);
    uint32_t frames;
    Vm *vm;
    uint32_t native_result;
    uint32_t vm_result;
} Kernel;

static void run_natively(void *user) {
    Kernel *kernel = user;
    kernel->native_result = kernel->native(kernel->frames);
}

static void run_in_vm(void *user) {
    Kernel *kernel = user;
    Vm *vm = kernel->vm;
    vm_set_budget(vm, 4000000000);
    vm->stack[0].I32 = kernel->frames;
    ENSURE(!vm_call(
        vm, module_export(vm->module, bytes_of_string(kernel->name), EXTERN_FUNCTION)->index));
    kernel->vm_result = vm->stack[0].I32;
}

static bool go_on(void *user) {
    return true;
}

static void race_kernels(void) {
    Kernel kernels[] = {{"particles", particles, 1000},
                        {"raycast", raycast, 2000},
                        {"pathfind", pathfind, 500},
                        {"automaton", automaton, 300},
                        {"entities", entities, 4000}};
    Module module;
    Vm vm;
    Error err;
    VmDesc desc = {
        .engine = &INTERPRETER, .memory_bytes = MIB, .guard_bytes = 4 * KIB, .poll = go_on};
    ENSURE(module_decode(&module, bench_file("kernels.wasm"), block_arena(), &err) &&
           vm_init(&vm, &module, &desc, block_arena(), &err) && !vm_start(&vm));
    const int count = COUNT_OF(kernels);
    double product = 1;
    printf("%-10s %10s %10s %8s\n", "", "native ms", "cart ms", "ratio");
    for (Kernel *kernel = kernels; kernel < kernels + COUNT_OF(kernels); kernel++) {
        kernel->vm = &vm;
        Contender race[] = {{run_natively, kernel}, {run_in_vm, kernel}};
        bench_race(race, 2, 7);
        ENSURE(kernel->native_result == kernel->vm_result);
        double ratio = race[1].seconds / race[0].seconds;
        printf("%-10s %10.1f %10.1f %8.1f\n", kernel->name, race[0].seconds * 1e3,
               race[1].seconds * 1e3, ratio);
        product *= ratio;
    }
    bench_at_most("times slower than native, geometric mean", pow(product, 1.0 / count), 12);
}

enum { CALLS = 1000000 };

typedef struct {
    Vm *vm;
    const char *export;
} CallLoop;

static void run_call_loop(void *user) {
    CallLoop *loop = user;
    vm_set_budget(loop->vm, INT32_MAX);
    loop->vm->stack[0].I32 = CALLS;
    ENSURE(!vm_call(
        loop->vm,
        module_export(loop->vm->module, bytes_of_string(loop->export), EXTERN_FUNCTION)->index));
}

static void race_calls(void) {
    Fixture *f = fixture_new();
    fixture_load(f, bench_file("calls.wasm"));
    CallLoop loops[] = {
        {&f->console.vm, "none"}, {&f->console.vm, "own"}, {&f->console.vm, "host"}};
    Contender race[] = {
        {run_call_loop, &loops[0]}, {run_call_loop, &loops[1]}, {run_call_loop, &loops[2]}};
    bench_race(race, 3, 15);
    double own = (race[1].seconds - race[0].seconds) / CALLS * 1e9;
    double host = (race[2].seconds - race[0].seconds) / CALLS * 1e9;
    printf("one host call: %.1f ns, %.2f times a call within the cart (%.1f ns)\n", host,
           host / own, own);
}

static void load_module(void *user) {
    Module module;
    Vm vm;
    Error err;
    size_t mark = block_arena()->used;
    ENSURE(module_decode(&module, *(Bytes *)user, block_arena(), &err) &&
           vm_init(&vm, &module, &(VmDesc){.engine = &INTERPRETER}, block_arena(), &err));
    arena_rewind(block_arena(), mark);
}

// Branches out of blocks, with values loose on the stack: where a translator could go quadratic.
static void race_loads(void) {
    Bytes step = BYTES_OF("\x20\0\x02\x7F\x20\0\x41\1\x6A\x22\0\x20\0\x0D\0\x0B\x6A\x0D\0");
    Bytes small = module_of_repeats(1, step, BYTES_OF(""), 20000);
    Bytes large = module_of_repeats(1, step, BYTES_OF(""), 200000);
    Contender race[] = {{load_module, &small}, {load_module, &large}};
    bench_race(race, 2, 5);
    printf("loading %u bytes of code: %.0f ms\n", large.size, race[1].seconds * 1e3);
    bench_at_most("  times as long as a tenth of it", race[1].seconds / race[0].seconds, 13);
}

void bench_vm(void) {
    race_kernels();
    race_calls();
    race_loads();
}
