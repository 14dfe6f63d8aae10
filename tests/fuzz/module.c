// Fuzzes the module loader and the engines: as a cart if it is one, else by calling its exports on
// both engines, which must agree.
#include "kernel/vm/native/native.h"
#include "tests/fuzz/support/play.h"
#include "tests/support/block.h"
#include "tests/support/engines/compare.h"

static void do_nothing(Vm *vm, VmSlot *slots, void *context) {}

static bool link_anything(void *user, const Import *import, const FunctionType *type,
                          VmHostFunction *function, Error *err) {
    *function = (VmHostFunction){do_nothing, NULL};
    return true;
}

static bool compiles(const Module *module) {
    static Vm vm;
    VmDesc desc = {.engine = &NATIVE, .memory_bytes = 128 * KIB, .link = link_anything};
    return vm_init(&vm, module, &desc, block_arena(), &(Error){0});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Console console;
    Cart cart = {.image = {data, (uint32_t)size},
                 .settings = settings_default(),
                 .code = {data, (uint32_t)size}};
    cart.settings.guard_bytes = size % 2 ? 4096 : 0;
    Module module;
    Error err;
    if (!fuzz_play(&cart, &console) && module_decode(&module, cart.code, block_arena(), &err) &&
        compiles(&module)) {
        ENSURE(compare_module(&(Comparison){&NATIVE}, cart.code, size, 16));
    }
    return 0;
}
