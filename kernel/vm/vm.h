// kernel/vm/vm.h: runs a WebAssembly module within fixed memory and an instruction budget.
// The Vm holds what is the same however the code is run: the memory, globals and tables, the
// budget, and the cause of a trap. Running the code is left to an engine (engine.h), so nothing
// here depends on which one a cart was given.
#ifndef KERNEL_VM_VM_H
#define KERNEL_VM_VM_H

#include "kernel/vm/module.h"

enum {
    VM_STACK_SLOTS = 256 * KIB, // Locals and operands of all active calls.
    VM_CALL_DEPTH = 16 * KIB,
    VM_POLL_INTERVAL = 1 << 20,    // Instructions.
    VM_BYTES_PER_INSTRUCTION = 16, // What bulk operations cost.
    VM_LOCALS_PER_INSTRUCTION = 8, // What clearing a function's locals costs.
};

typedef enum {
    TRAP_NONE,
    TRAP_UNREACHABLE,
    TRAP_OUT_OF_BOUNDS,
    TRAP_NULL_POINTER,
    TRAP_STACK_OVERFLOW, // The stack that compiled C keeps in its memory.
    TRAP_CALL_DEPTH,     // The VM's own stack.
    TRAP_DIVIDE_BY_ZERO,
    TRAP_INTEGER_OVERFLOW,
    TRAP_NAN_TO_INTEGER,
    TRAP_TABLE_BOUNDS,
    TRAP_NULL_FUNCTION,
    TRAP_WRONG_FUNCTION,
    TRAP_BUDGET,
    TRAP_INTERRUPTED, // `poll` said so.
    TRAP_HOST,        // A host function said so.
} Trap;

// One value. A 32-bit one leaves the other half undefined.
typedef union __attribute__((may_alias, aligned(8))) {
    uint32_t I32;
    uint64_t I64;
    float F32;
    double F64;
} VmSlot;

typedef struct Vm Vm;
typedef struct VmEngine VmEngine;

// Finds its arguments in `slots` and leaves its results there. Must not call into the same Vm.
typedef struct {
    void (*call)(Vm *vm, VmSlot *slots, void *context);
    void *context;
} VmHostFunction;

typedef struct {
    const VmEngine *engine;   // After vm_init, the one that has loaded the module.
    const VmEngine *fallback; // Optional. For when `engine` cannot.
    uint32_t memory_bytes;    // How far the memory may grow.
    // Addresses under this fault. When it is not zero, global 0 is also taken for a stack pointer
    // that must stay between the guard and its first value.
    uint32_t guard_bytes;
    void *user;
    // Finds an imported function, or says why not.
    bool (*link)(void *user, const Import *import, const FunctionType *type,
                 VmHostFunction *function, Error *err);
    // Optional. Called about every VM_POLL_INTERVAL instructions; false interrupts the cart.
    bool (*poll)(void *user);
} VmDesc;

typedef struct {
    uint32_t *entries;
    uint32_t size;
    uint32_t capacity;
} VmTable;

// Counts exactly what each function's own instructions cost, by stopping at every jump.
typedef struct {
    uint64_t *costs; // For each function; NULL when off. Whoever turns it on sets this.
    uint32_t function;
    uint32_t depth;
    int32_t position; // Where it came into the function.
    int64_t left;     // Of the budget, at the last stop.
    int64_t until_poll;
    void (*note)(void *user, uint64_t spent); // Optional. Hears of the same costs.
    void *user;
} VmMeter;

// A part of the memory whose changes the host hears of. It may also hear of bytes that were only
// read, or that kept their values. Zeroed, it is none.
typedef struct {
    uint32_t first;
    uint32_t end;
    void (*note)(void *user, uint32_t address, uint32_t size); // May end the watch, no more.
    void *user;
} VmWatch;

struct Vm {
    // Accesses of 1, 2, 4 and 8 bytes may start this far past the guard, exclusive. Stores have a
    // second limit, which stops short of the watch, so that those beneath it pay nothing for it.
    uint64_t reach[4];
    uint64_t unwatched_reach[4];
    int64_t fuel;   // Instructions until the next poll.
    int64_t budget; // Instructions left besides the fuel.
    // The engine lays this out. It lies here so that running code finds all it needs from one
    // pointer.
    uint64_t engine_state[16];

    // The state: with the flags below, all that a module can change.
    uint8_t *memory;
    uint32_t memory_size;
    uint64_t *globals;
    VmTable tables[WASM_MAX_TABLES];
    bool *element_dropped;
    bool *data_dropped;

    const Module *module;
    VmDesc desc;
    VmHostFunction *imports;
    VmSlot *stack;

    Trap trap;
    uint64_t trap_address; // Of a faulty memory access.
    VmMeter meter;
    VmWatch watch;
};

// Links the module, reserves its memory and has the engine load it. Runs nothing.
bool vm_init(Vm *vm, const Module *module, const VmDesc *desc, Arena *arena, Error *err);

// Turns off the meter and the watch, and leaves no budget. What the module can change stays.
void vm_detach(Vm *vm);

// Sets how many instructions the calls that follow may take together.
void vm_set_budget(Vm *vm, int64_t instructions);

static inline int64_t vm_budget_left(const Vm *vm) {
    return vm->budget + vm->fuel;
}

// Applies the module's segments and runs its start function. Once, before any vm_call.
Trap vm_start(Vm *vm);

// The arguments are taken from `vm->stack`, and the results left there.
Trap vm_call(Vm *vm, uint32_t function);

// For host functions. The first trap stands, and takes effect when the function returns.
void vm_trap(Vm *vm, Trap trap);

static inline void vm_charge(Vm *vm, uint64_t instructions) {
    vm->fuel -= (int64_t)instructions;
}

// Only polls. False, with a trap set, when the cart must stop.
bool vm_poll(Vm *vm);

// Moves budget into the fuel, and polls. False, with a trap set, when the cart must stop.
bool vm_refuel(Vm *vm);

// For a host function that works for long.
static inline bool vm_keep_going(Vm *vm) {
    return (!vm->trap && vm->fuel >= 0) || vm_refuel(vm);
}

// The module's memory from `address` on; NULL and a trap unless all `size` bytes are its to use.
// An empty range may lie in the guard. The watch takes them as written, now.
uint8_t *vm_bytes(Vm *vm, uint64_t address, uint64_t size);

// The same, unseen by the watch.
const uint8_t *vm_bytes_to_read(Vm *vm, uint64_t address, uint64_t size);

// In place of the last.
void vm_watch(Vm *vm, VmWatch watch);

// For whatever writes to the memory by other means. The bytes lie within it.
static inline void vm_note_store(const Vm *vm, uint32_t address, uint32_t size) {
    if (address < vm->watch.end && address + size > vm->watch.first && size) {
        vm->watch.note(vm->watch.user, address, size);
    }
}

typedef struct {
    uint32_t function;
    uint32_t site; // See sites.h. Zero for an imported function.
} VmFrame;

// The calls that were active at the last trap; 0 is the innermost.
uint32_t vm_trap_depth(const Vm *vm);
VmFrame vm_trap_frame(const Vm *vm, uint32_t index);

#endif
