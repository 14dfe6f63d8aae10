// Cart code beside the same source built natively at -O2, with the budget and every check on.
#include <math.h>
#include <stdlib.h>

#include "kernel/vm/interpret/interpreter.h"
#include "kernel/vm/native/native.h"
#include "tests/bench/bench.h"
#include "tests/support/block.h"

#define WORKLOAD(name, frames) uint32_t name(uint32_t);
#include "tests/bench/workloads.def"

typedef struct {
    const char *name;
    uint32_t (*run)(uint32_t frames);
    uint32_t frames;
} Workload;

static const Workload WORKLOADS[] = {
#define WORKLOAD(name, frames) {#name, name, frames},
#include "tests/bench/workloads.def"
};

typedef struct {
    const Workload *workload;
    Vm *vm; // NULL for gcc's.
    uint32_t result;
} Run;

static void run_workload(void *user) {
    Run *run = user;
    Vm *vm = run->vm;
    if (!vm) {
        run->result = run->workload->run(run->workload->frames);
        return;
    }
    vm_set_budget(vm, 4000000000);
    vm->stack[0].I32 = run->workload->frames;
    Bytes name = bytes_of_string(run->workload->name);
    ENSURE(!vm_call(vm, module_export(vm->module, name, EXTERN_FUNCTION)->index));
    run->result = vm->stack[0].I32;
}

static bool go_on(void *user) {
    return true;
}

// The first number that a command prints. `rest` gets what follows it.
static double figure_from(const char *command, char **rest) {
    static char line[128];
    FILE *output = popen(command, "r");
    ENSURE(output && fgets(line, sizeof line, output) && pclose(output) == 0);
    return strtod(line, rest);
}

static double seconds_in_v8(const char *flag, const Run *peer) {
    char *rest = NULL;
    double seconds = figure_from(heap_format("node %s tests/bench/workload.js '%s' %s %u", flag,
                                             bench_path("kernels.wasm"), peer->workload->name,
                                             peer->workload->frames),
                                 &rest);
    ENSURE(strtoul(rest, NULL, 10) == peer->result);
    return seconds;
}

// Counting is slow, so it takes few frames. A run of none gives what starting costs.
static double instructions_on_aarch64(const Workload *workload, const char *module) {
    double counts[2];
    for (uint32_t i = 0; i < 2; i++) {
        counts[i] =
            figure_from(heap_format("tests/bench/count_instructions.sh qemu-aarch64 '%s' %s %u %s",
                                    bench_path("aarch64/probes/run_workload"), workload->name,
                                    i * workload->frames / 100, module),
                        NULL);
    }
    return counts[1] - counts[0];
}

enum { BY_NATIVE, BY_INTERPRETER, BY_LIFTOFF, BY_TURBOFAN, ON_AARCH64, COLUMNS };

// Gives gcc's seconds.
static double race_workload(const Workload *workload, Vm *vms, double ratios[COLUMNS]) {
    Run runs[] = {{workload, NULL}, {workload, &vms[BY_NATIVE]}, {workload, &vms[BY_INTERPRETER]}};
    Contender race[] = {
        {run_workload, &runs[0]}, {run_workload, &runs[1]}, {run_workload, &runs[2]}};
    bench_race(race, 3, 7);
    ENSURE(runs[0].result == runs[1].result && runs[0].result == runs[2].result);
    ratios[BY_NATIVE] = race[1].seconds / race[0].seconds;
    ratios[BY_INTERPRETER] = race[2].seconds / race[0].seconds;
    ratios[BY_LIFTOFF] = seconds_in_v8("--liftoff-only", &runs[0]) / race[0].seconds;
    ratios[BY_TURBOFAN] = seconds_in_v8("--no-liftoff", &runs[0]) / race[0].seconds;
    ratios[ON_AARCH64] =
        instructions_on_aarch64(workload, heap_format("'%s'", bench_path("kernels.wasm"))) /
        instructions_on_aarch64(workload, "");
    return race[0].seconds;
}

static void print_ratios(const double ratios[COLUMNS]) {
    for (int i = 0; i < COLUMNS; i++) {
        printf(" %12.2f", ratios[i]);
    }
    printf("\n");
}

static void race_workloads(void) {
    Module module;
    Vm vms[2];
    Error err = {0};
    ENSURE(module_decode(&module, bench_file("kernels.wasm"), block_arena(), &err));
    for (int i = BY_NATIVE; i <= BY_INTERPRETER; i++) {
        VmDesc desc = {.engine = i == BY_NATIVE ? &NATIVE : &INTERPRETER,
                       .memory_bytes = MIB,
                       .guard_bytes = 4 * KIB,
                       .poll = go_on};
        ENSURE(vm_init(&vms[i], &module, &desc, block_arena(), &err) && !vm_start(&vms[i]));
    }
    double means[COLUMNS] = {1, 1, 1, 1, 1};
    double worst = 0;
    const int count = COUNT_OF(WORKLOADS);
    printf("%-10s %8s %12s %12s %12s %12s %12s\n", "times gcc", "gcc ms", "native", "interpreter",
           "V8 baseline", "V8 optimised", "AArch64 ins.");
    for (const Workload *each = WORKLOADS; each < WORKLOADS + COUNT_OF(WORKLOADS); each++) {
        double ratios[COLUMNS];
        printf("%-10s %8.1f", each->name, race_workload(each, vms, ratios) * 1e3);
        print_ratios(ratios);
        worst = fmax(worst, ratios[BY_NATIVE]);
        for (int i = 0; i < COLUMNS; i++) {
            means[i] *= pow(ratios[i], 1.0 / count);
        }
    }
    printf("%-19s", "geometric mean");
    print_ratios(means);
    bench_at_most("the native engine, times gcc -O2", means[BY_NATIVE], 1.5);
    bench_at_most("  at worst", worst, 2.5);
    bench_at_most("  in instructions on AArch64", means[ON_AARCH64], 2);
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

static bool link_anything(void *user, const Import *import, const FunctionType *type,
                          VmHostFunction *function, Error *err) {
    return true;
}

// Into a block that nothing has touched, as a player's is.
static void load_module(void *user) {
    Module module;
    Vm vm;
    Error err = {0};
    Arena block = block_map();
    VmDesc desc = {
        .engine = &NATIVE, .memory_bytes = 16 * MIB, .guard_bytes = 4 * KIB, .link = link_anything};
    ENSURE(module_decode(&module, *(Bytes *)user, &block, &err) &&
           vm_init(&vm, &module, &desc, &block, &err));
    block_unmap(&block);
}

static void time_loading(const char *name, Bytes binary) {
    Module module;
    ENSURE(module_decode(&module, binary, block_arena(), &(Error){0}));
    Contender load = {load_module, &binary};
    bench_race(&load, 1, 25);
    printf("checking and compiling %s's %u bytes of code: %.1f ms\n", name,
           module.code_section.size, load.seconds * 1e3);
    bench_at_least("  MB a second", module.code_section.size / load.seconds / 1e6, 25);
}

static void race_sizes(const char *what, Bytes step, Bytes closer, uint32_t count) {
    Bytes small = module_of_repeats(2, step, closer, count / 10);
    Bytes large = module_of_repeats(2, step, closer, count);
    Contender race[] = {{load_module, &small}, {load_module, &large}};
    bench_race(race, 2, 5);
    printf("%u bytes of %s: %.1f ms\n", large.size, what, race[1].seconds * 1e3);
    bench_at_most("  times as long as a tenth of it", race[1].seconds / race[0].seconds, 13);
}

void bench_vm(void) {
    race_workloads();
    race_calls();
    time_loading("Lua", bench_file("../sdk/lua/lua.wasm"));
    // Where a compiler could go quadratic.
    race_sizes("branches that carry values",
               BYTES_OF("\x20\0\x02\x7F\x20\0\x41\1\x6A\x22\0\x20\0\x0D\0\x0B\x6A\x0D\0"),
               BYTES_OF(""), 50000);
    race_sizes("nested loops", BYTES_OF("\x03\x40\x20\0\x0D\1"), BYTES_OF("\x20\1\x0D\0\x0B"),
               WASM_MAX_NESTING - 8);
}
