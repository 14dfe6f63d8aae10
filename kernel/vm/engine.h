// kernel/vm/engine.h: what a way of running cart code must provide. An engine is given a valid
// module and a Vm, and keeps its own code, return addresses and tables to itself: it answers only
// in the module's terms, with function indices and the sites of sites.h.
//
// Every engine must give the same results, traps and budget. It spends `vm->fuel`, and calls
// vm_refuel when that is below zero after a jump back, a call or a return, and vm_keep_going after
// a host call or bulk_run. It checks accesses against `vm->reach`, and tells vm_note_store of
// stores.
//
// A position counts the instructions from the start of a function, but for `block`, `loop`, `else`
// and `end`. The fuel in hand is too high by the running instruction's position, so that straight
// code need not count: a taken branch, a call and a return each pay the distance that they move.
#ifndef KERNEL_VM_ENGINE_H
#define KERNEL_VM_ENGINE_H

#include "kernel/vm/vm.h"

// Where the code last stopped for fuel.
typedef struct {
    uint32_t function;
    uint32_t depth;
    int32_t call_position; // Of the call that it has just returned from; otherwise meaningless.
} VmStop;

struct VmEngine {
    const char *name;

    // Once, when the imports are linked and the memory is reserved. It keeps no pointer into the
    // module, whose place a copy may take.
    bool (*load)(Vm *vm, Arena *arena, Error *err);

    // Until the function returns or `vm->trap` is set. Its values are in `vm->stack`.
    void (*run)(Vm *vm, uint32_t function);

    // As vm_trap_depth and vm_trap_frame. The outermost frame is always the function that was run.
    uint32_t (*trap_depth)(const Vm *vm);
    VmFrame (*trap_frame)(const Vm *vm, uint32_t index);

    // For the meter, which keeps the fuel below zero. Asked from within vm_refuel.
    // NULL if the engine cannot be metered.
    VmStop (*last_stop)(const Vm *vm);
};

#endif
