// kernel/vm/rewrite/module_writer.h: rewrites a cart's module as one that shares the core's memory.
//
// The cart's memory, globals and tables stay where the Vm has them, and the new code has their
// addresses as constants. So the browser's own checks protect nothing: this code is the sandbox.
// Every access that a cart controls is written by values.c, after a comparison. References become
// numbers, and every instruction that could trap is checked first, so the browser never traps.
//
// The new module's functions are the helpers (helpers.h), then the cart's, imports too, and last
// the export `run`. Its one table holds the cart's functions, each at the number of its reference.
#ifndef KERNEL_VM_REWRITE_MODULE_WRITER_H
#define KERNEL_VM_REWRITE_MODULE_WRITER_H

#include "kernel/vm/rewrite/helpers.h"

// `type_ids` has the id of each reference's type, and lasts as long as the Vm. The result lies in
// the arena, for the caller to rewind. It is empty if it does not fit.
Bytes module_rewrite(const Vm *vm, const uint32_t *type_ids, Arena *arena);

#endif
