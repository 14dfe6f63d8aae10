// kernel/vm/interpret/interpreter.h: the engine that runs anywhere, and the reference for any
// other. It translates a module into register code as it loads, and needs no executable memory.
// This is the only header of the folder that others include; code.h explains the rest.
#ifndef KERNEL_VM_INTERPRET_INTERPRETER_H
#define KERNEL_VM_INTERPRET_INTERPRETER_H

#include "kernel/vm/engine.h"

extern const VmEngine INTERPRETER;

// For an engine that has loaded the interpreter too, and leaves some calls to it.

// Runs a function as if `depth` calls were active already, and had taken `slots` of the stack. Its
// values are at the start of `vm->stack` all the same. The fuel is not checked as it returns.
void interpreter_run_within(Vm *vm, uint32_t function, uint32_t depth, uint32_t slots);

// Where a budget that runs out on the way to `site` is reported: at the function's first operation
// from there on.
uint32_t interpreter_site_from(const Vm *vm, uint32_t function, uint32_t site);

#endif
