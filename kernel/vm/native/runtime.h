// kernel/vm/native/runtime.h: what compiled code has beside it while it runs.
//
// Values lie in registers or in the Vm's slots, and the machine's stack holds only return
// addresses. So the stack pointer is the depth of calls, and the stack is the backtrace. Whatever
// is rare or long is a *service*: a function in C, which compiled code calls with one argument.
// Every call that compiled code makes has a Stop, by which a return address gives a site.
#ifndef KERNEL_VM_NATIVE_RUNTIME_H
#define KERNEL_VM_NATIVE_RUNTIME_H

#include "kernel/vm/engine.h"

enum { REGISTER_COUNT = 64, ACCESS_SIZES = 4, ACCESS_MARGIN = 512 };

typedef struct {
    uint32_t at; // The return address, from the start of the code.
    uint32_t site;
    // What the fuel's register lacks there. For a call of a function, what it paid for the call.
    int32_t refund;
    uint16_t function;
    uint8_t trap; // For SERVICE_TRAP.
    bool wraps;   // As a load's Step.
} Stop;

// Compiled code has this one's address built in.
typedef struct {
    // The Vm's `reach` and `unwatched_reach` for ACCESS_MARGIN bytes. Beyond them, a service looks
    // closely.
    uint64_t load_limit;
    uint64_t store_limit;
    uint64_t load_top; // The same, with the guard.
    uint64_t store_top;
    uint64_t watch_end; // Less the guard.
    uint32_t table_sizes[WASM_MAX_TABLES];
    VmSlot *slots_limit;
    uintptr_t depth_limit; // The lowest that the stack pointer may be.
    uintptr_t outer_stack; // The stack pointer before the outermost call.
    const uint8_t *stack;  // The same in a service, where it points to the return address.
    int64_t fuel;          // Before the outermost call, and after it.
    uint64_t access_bytes;
    VmSlot operands[2]; // For SERVICE_NUMERIC; and the accumulators, after the outermost return.
    uint64_t saved[REGISTER_COUNT];

    Vm *vm;
    const uint8_t *code;
    void (*enter)(const uint8_t *function);
    uint32_t frame_bytes; // Of the machine's stack, for each call.
    // Both are indexed by references, so that entry 0 is the null function.
    const uint8_t **addresses;
    uint32_t *type_ids;
    Stop *stops; // In the order of their addresses.
    uint32_t stop_count;
    uint32_t *first_sites; // For each function.
    uint32_t *backtrace;   // Return addresses, as in a Stop, at the last trap.
    uint32_t depth;
    uint32_t outermost; // The function that was run.
} Runtime;

typedef enum {
    // These keep every register.
    SERVICE_REFUEL,
    SERVICE_ENTRY,   // A function begins, and the calls are too deep or the fuel has run out.
    SERVICE_LOAD,    // Of `access_bytes`. The argument is the address less the guard.
    SERVICE_STORE,   // Likewise.
    SERVICE_NUMERIC, // The argument is the opcode. The result replaces the first of `operands`.
    // These keep what a C function does.
    SERVICE_HOST, // The argument is made by service_argument.
    SERVICE_BULK,
    SERVICE_TRAP, // For TRAP_WRONG_FUNCTION, the argument is the reference.
    SERVICE_COUNT,
} Service;

// `slots` are the running function's. Gives the fuel to go on with, or SERVICE_STOPS.
typedef int64_t ServiceFunction(Runtime *runtime, uint64_t argument, VmSlot *slots, int64_t fuel);

#define SERVICE_STOPS INT64_MIN

ServiceFunction *service_function(Service service);

static inline uint64_t service_argument(uint16_t index, uint16_t slot, uint16_t opcode,
                                        uint16_t table) {
    return index | (uint64_t)slot << 16 | (uint64_t)opcode << 32 | (uint64_t)table << 48;
}

// Copies the limits and the tables' sizes from the Vm.
void runtime_refresh(Runtime *runtime);

const Stop *runtime_stop_at(const Runtime *runtime, uint32_t at);

#endif
