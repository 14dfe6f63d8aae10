// Runs one of the benchmark's workloads once, to have its instructions counted on another CPU.
// Usage: run_workload NAME FRAMES [MODULE]. With a module, it runs as cart code.
#include <stdio.h>
#include <stdlib.h>

#include "kernel/vm/native/native.h"
#include "tools/os/memory.h"

#define WORKLOAD(name, frames) uint32_t name(uint32_t);
#include "tests/bench/workloads.def"

static uint32_t run_as_cart(const char *name, uint32_t frames, const char *path) {
    static uint8_t bytes[MIB];
    static Module module;
    static Vm vm;
    FILE *file = fopen(path, "rb");
    ENSURE(file);
    Bytes binary = {bytes, (uint32_t)fread(bytes, 1, sizeof bytes, file)};
    fclose(file);
    Arena arena = block_of(16 * MIB);
    VmDesc desc = {.engine = &NATIVE, .memory_bytes = MIB, .guard_bytes = 4 * KIB};
    Error err = {0};
    ENSURE(module_decode(&module, binary, &arena, &err) &&
           vm_init(&vm, &module, &desc, &arena, &err));
    vm_set_budget(&vm, 4000000000);
    ENSURE(!vm_start(&vm));
    vm.stack[0].I32 = frames;
    ENSURE(!vm_call(&vm, module_export(&module, bytes_of_string(name), EXTERN_FUNCTION)->index));
    return vm.stack[0].I32;
}

int main(int argc, char **argv) {
    ENSURE(argc == 3 || argc == 4);
    uint32_t count = (uint32_t)strtoul(argv[2], NULL, 10);
#define WORKLOAD(name, frames)                                                        \
    if (!strcmp(argv[1], #name)) {                                                    \
        printf("%u\n", argc == 4 ? run_as_cart(#name, count, argv[3]) : name(count)); \
    }
#include "tests/bench/workloads.def"
    return 0;
}
