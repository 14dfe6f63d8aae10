#include "kernel/vm/native/runtime.h"

#include "kernel/vm/arithmetic.h"
#include "kernel/vm/bulk.h"

static void refresh_limits(Runtime *runtime) {
    const Vm *vm = runtime->vm;
    runtime->load_limit = (uint64_t)max_i64((int64_t)vm->reach[0] - ACCESS_MARGIN, 0);
    runtime->store_limit = (uint64_t)max_i64((int64_t)vm->unwatched_reach[0] - ACCESS_MARGIN, 0);
    runtime->load_top = runtime->load_limit ? runtime->load_limit + vm->desc.guard_bytes : 0;
    runtime->store_top = runtime->store_limit ? runtime->store_limit + vm->desc.guard_bytes : 0;
    runtime->watch_end = (uint64_t)max_i64((int64_t)vm->watch.end - vm->desc.guard_bytes, 0);
}

void runtime_refresh(Runtime *runtime) {
    refresh_limits(runtime);
    for (uint32_t i = 0; i < runtime->vm->module->table_count; i++) {
        runtime->table_sizes[i] = runtime->vm->tables[i].size;
    }
}

const Stop *runtime_stop_at(const Runtime *runtime, uint32_t at) {
    uint32_t low = 0;
    for (uint32_t high = runtime->stop_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(runtime->stops[middle].at <= at ? &low : &high) = middle;
    }
    ENSURE(runtime->stops[low].at == at);
    return &runtime->stops[low];
}

// Frame 0 is the call of the service.
static uint32_t return_address(const Runtime *runtime, uint32_t frame) {
    uint64_t address = get_u64(runtime->stack + (size_t)frame * runtime->frame_bytes);
    return (uint32_t)(address - (uintptr_t)runtime->code);
}

static const Stop *stop_of(const Runtime *runtime, uint32_t frame) {
    return runtime_stop_at(runtime, return_address(runtime, frame));
}

// Of the functions that are active.
static uint32_t depth_of(const Runtime *runtime) {
    return (uint32_t)((runtime->outer_stack - (uintptr_t)runtime->stack) / runtime->frame_bytes) -
           1;
}

static int64_t keep_backtrace(Runtime *runtime, uint32_t first_frame) {
    runtime->depth = depth_of(runtime) - first_frame;
    for (uint32_t i = 0; i < runtime->depth; i++) {
        runtime->backtrace[i] = return_address(runtime, first_frame + i);
    }
    return SERVICE_STOPS;
}

static int64_t stop(Runtime *runtime, Trap trap, uint32_t frame, int64_t fuel) {
    runtime->vm->trap = trap;
    runtime->vm->fuel = fuel + stop_of(runtime, frame)->refund;
    return keep_backtrace(runtime, frame);
}

// After work that may have charged the Vm, or set its trap.
static int64_t come_back(Runtime *runtime) {
    if (UNLIKELY(!vm_keep_going(runtime->vm))) {
        return keep_backtrace(runtime, 0);
    }
    refresh_limits(runtime);
    return runtime->vm->fuel;
}

static int64_t refuel(Runtime *runtime, uint64_t argument, VmSlot *slots, int64_t fuel) {
    (void)argument, (void)slots;
    runtime->vm->fuel = fuel;
    return come_back(runtime);
}

// The callee makes the checks, once, but the fault is the caller's.
static int64_t check_entry(Runtime *runtime, uint64_t argument, VmSlot *slots, int64_t fuel) {
    return depth_of(runtime) > VM_CALL_DEPTH || slots > runtime->slots_limit
               ? stop(runtime, TRAP_CALL_DEPTH, 1, fuel)
               : refuel(runtime, argument, slots, fuel);
}

static int64_t check_load(Runtime *runtime, uint64_t at, VmSlot *slots, int64_t fuel) {
    (void)slots;
    Vm *vm = runtime->vm;
    if (at < vm->reach[__builtin_ctzll(runtime->access_bytes)]) {
        return fuel;
    }
    uint64_t address = at + vm->desc.guard_bytes;
    vm->trap_address = stop_of(runtime, 0)->wraps ? (uint32_t)address : address;
    return stop(runtime, TRAP_OUT_OF_BOUNDS, 0, fuel);
}

static int64_t check_store(Runtime *runtime, uint64_t at, VmSlot *slots, int64_t fuel) {
    if (check_load(runtime, at, slots, fuel) == SERVICE_STOPS) {
        return SERVICE_STOPS;
    }
    vm_note_store(runtime->vm, (uint32_t)at + runtime->vm->desc.guard_bytes,
                  (uint32_t)runtime->access_bytes);
    refresh_limits(runtime);
    return fuel;
}

typedef uint32_t I32;
typedef uint64_t I64;
typedef float F32;
typedef double F64;

#define CHECK(condition)          \
    ({                            \
        Trap found = (condition); \
        if (found) {              \
            return found;         \
        }                         \
    })

// What a back end may leave to C: see machine.h.
#define BETWEEN(code, first, last) ((code) >= WASM_##first && (code) <= WASM_##last)
#define IS_HARD(code)                                                                     \
    (BETWEEN(code, I32_POPCNT, I32_POPCNT) || BETWEEN(code, I32_DIV_S, I32_REM_U) ||      \
     BETWEEN(code, I64_POPCNT, I64_POPCNT) || BETWEEN(code, I64_DIV_S, I64_REM_U) ||      \
     BETWEEN(code, F32_CEIL, F32_NEAREST) || BETWEEN(code, F32_MIN, F32_MAX) ||           \
     BETWEEN(code, F64_CEIL, F64_NEAREST) || BETWEEN(code, F64_MIN, F64_CONVERT_I64_U) || \
     (code) >= WASM_PREFIXED)

static Trap calculate(Opcode opcode, VmSlot *operands) {
    switch ((int)opcode) {
#define UNARY(code, name, in, out, meaning) \
    case code:                              \
        if (IS_HARD(code)) {                \
            in x = operands[0].in;          \
            out result = (out)(meaning);    \
            operands[0].out = result;       \
            return TRAP_NONE;               \
        }                                   \
        break;
#define BINARY(code, name, in, out, swaps, meaning) \
    case code:                                      \
        if (IS_HARD(code)) {                        \
            in x = operands[0].in;                  \
            in y = operands[1].in;                  \
            out result = (out)(meaning);            \
            operands[0].out = result;               \
            return TRAP_NONE;                       \
        }                                           \
        break;
#include "kernel/vm/numeric.def"
    }
    __builtin_trap();
}

static int64_t run_numeric(Runtime *runtime, uint64_t opcode, VmSlot *slots, int64_t fuel) {
    (void)slots;
    Trap trap = calculate((Opcode)opcode, runtime->operands);
    return trap ? stop(runtime, trap, 0, fuel) : fuel;
}

static int64_t call_host(Runtime *runtime, uint64_t argument, VmSlot *slots, int64_t fuel) {
    Vm *vm = runtime->vm;
    const VmHostFunction *host = &vm->imports[(uint16_t)argument];
    vm->fuel = fuel;
    host->call(vm, slots + (uint16_t)(argument >> 16), host->context);
    return come_back(runtime);
}

static int64_t run_bulk(Runtime *runtime, uint64_t argument, VmSlot *slots, int64_t fuel) {
    runtime->vm->fuel = fuel;
    bulk_run(runtime->vm, (uint16_t)(argument >> 32), (uint16_t)argument,
             (uint16_t)(argument >> 48), slots + (uint16_t)(argument >> 16));
    runtime_refresh(runtime);
    return come_back(runtime);
}

static int64_t raise_trap(Runtime *runtime, uint64_t argument, VmSlot *slots, int64_t fuel) {
    (void)slots;
    Trap trap = stop_of(runtime, 0)->trap;
    return stop(runtime, trap == TRAP_WRONG_FUNCTION && !argument ? TRAP_NULL_FUNCTION : trap, 0,
                fuel);
}

ServiceFunction *service_function(Service service) {
    static ServiceFunction *const FUNCTIONS[SERVICE_COUNT] = {
        [SERVICE_REFUEL] = refuel,     [SERVICE_ENTRY] = check_entry,   [SERVICE_LOAD] = check_load,
        [SERVICE_STORE] = check_store, [SERVICE_NUMERIC] = run_numeric, [SERVICE_HOST] = call_host,
        [SERVICE_BULK] = run_bulk,     [SERVICE_TRAP] = raise_trap,
    };
    return FUNCTIONS[service];
}
