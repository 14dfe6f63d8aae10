#include "kernel/vm/native/native.h"

#include "kernel/vm/native/compiler.h"

static Runtime **runtime_of(const Vm *vm) {
    typedef Runtime *__attribute__((may_alias)) Pointer;
    return (Pointer *)vm->engine_state;
}

static const Machine *this_machine(void) {
#if HAS_NATIVE_ENGINE && defined(__x86_64__)
    return &X86_64;
#elif HAS_NATIVE_ENGINE
    return &AARCH64;
#else
    return NULL;
#endif
}

static bool refuse(Error *err, const char *why) {
    return error_set(err, ERR_CODE_LIMIT,
                     "the code cannot be compiled to machine code, since %s. Use --engine auto or "
                     "--engine interpreter.",
                     why);
}

static bool compile(Runtime *runtime, Arena *arena) {
    size_t scratch_bytes = compiler_scratch_bytes(runtime->vm->module);
    void *memory = arena->pages->map(scratch_bytes);
    Arena scratch;
    arena_init(&scratch, memory, memory ? scratch_bytes : 0);
    bool ok = compile_module(runtime, this_machine(), arena, &scratch);
    arena_release(&scratch);
    arena->pages->unmap(memory, scratch_bytes);
    return ok;
}

static bool load(Vm *vm, Arena *arena, Error *err) {
    if (!this_machine() || !arena->pages) {
        return refuse(err, "that is done only for x86-64 and AArch64");
    }
    uint32_t count = vm->module->function_count;
    Runtime *runtime = *runtime_of(vm) = ARENA_ARRAY(arena, "call stack", Runtime, 1);
    uint32_t *backtrace = ARENA_ARRAY(arena, "call stack", uint32_t, VM_CALL_DEPTH);
    const uint8_t **addresses = ARENA_ARRAY(arena, "code", const uint8_t *, count + 1);
    uint32_t *type_ids = ARENA_ARRAY(arena, "code", uint32_t, count + 1);
    uint32_t *first_sites = ARENA_ARRAY(arena, "code", uint32_t, count);
    if (!arena_check(arena, err)) {
        return false;
    }
    *runtime = (Runtime){.slots_limit = vm->stack + VM_STACK_SLOTS,
                         .vm = vm,
                         .frame_bytes = this_machine()->frame_bytes,
                         .addresses = addresses,
                         .type_ids = type_ids,
                         .first_sites = first_sites,
                         .backtrace = backtrace};
    if (!compile(runtime, arena)) {
        return refuse(err, "it, or one of its functions, is too large");
    }
    return arena_seal(arena, runtime->code, (size_t)((uint8_t *)runtime->stops - runtime->code)) ||
           refuse(err, "the system does not let this program run code that it has made");
}

static void run(Vm *vm, uint32_t function) {
    ENSURE(!vm->meter.costs);
    Runtime *runtime = *runtime_of(vm);
    runtime->vm = vm;
    runtime->fuel = vm->fuel;
    runtime->outermost = function;
    runtime_refresh(runtime);
    runtime->enter(runtime->addresses[function + 1]);
    if (vm->trap) {
        return;
    }
    Bytes results = module_function_type(vm->module, function)->results;
    if (results.size == 1) {
        vm->stack[0] = runtime->operands[type_is_float(results.data[0])];
    }
    // If the budget runs out on the way back to the host, the function that was called is blamed.
    vm->fuel = runtime->fuel;
    runtime->depth = 0;
    vm_keep_going(vm);
}

static uint32_t trap_depth(const Vm *vm) {
    return max_u32((*runtime_of(vm))->depth, 1);
}

static VmFrame trap_frame(const Vm *vm, uint32_t index) {
    const Runtime *runtime = *runtime_of(vm);
    if (!runtime->depth) {
        return (VmFrame){runtime->outermost, runtime->first_sites[runtime->outermost]};
    }
    const Stop *stop = runtime_stop_at(runtime, runtime->backtrace[index]);
    return (VmFrame){stop->function, stop->site};
}

const VmEngine NATIVE = {"native", load, run, trap_depth, trap_frame, NULL};
