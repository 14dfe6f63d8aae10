// Fuzzes the module loader and the interpreter: as a cart if it is one, else by calling its
// exports.
#include "kernel/vm/interpret/interpreter.h"
#include "tests/fuzz/play.h"
#include "tests/support/block.h"

static void do_nothing(Vm *vm, VmSlot *slots, void *context) {}

static bool link_anything(void *user, const Import *import, const FunctionType *type,
                          VmHostFunction *function, Error *err) {
    *function = (VmHostFunction){do_nothing, NULL};
    return true;
}

static void call_exports(const Module *module, uint32_t guard_bytes) {
    static Vm vm;
    Error err;
    VmDesc desc = {.engine = &INTERPRETER,
                   .memory_bytes = 128 * KIB,
                   .guard_bytes = guard_bytes,
                   .link = link_anything};
    if (!vm_init(&vm, module, &desc, block_arena(), &err)) {
        return;
    }
    vm_set_budget(&vm, 2000);
    vm_start(&vm);
    for (uint32_t i = 0; i < min_u32(module->export_count, 64); i++) {
        if (module->exports[i].kind != EXTERN_FUNCTION) {
            continue;
        }
        // A reference may be forged only by the host, so it is null; other arguments vary.
        Bytes params = module_function_type(module, module->exports[i].index)->params;
        for (uint32_t slot = 0; slot < params.size; slot++) {
            vm.stack[slot].I64 = type_is_reference(params.data[slot]) ? 0 : (i + slot) % 5 - 1ULL;
        }
        vm_set_budget(&vm, 2000);
        if (vm_call(&vm, module->exports[i].index)) {
            ENSURE(vm_trap_frame(&vm, vm_trap_depth(&vm) - 1).function == module->exports[i].index);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Console console;
    Cart cart = {.image = {data, (uint32_t)size},
                 .settings = settings_default(),
                 .code = {data, (uint32_t)size}};
    cart.settings.guard_bytes = size % 2 ? 4096 : 0;
    Module module;
    Error err;
    if (!fuzz_play(&cart, &console) && module_decode(&module, cart.code, block_arena(), &err)) {
        call_exports(&module, cart.settings.guard_bytes);
    }
    return 0;
}
