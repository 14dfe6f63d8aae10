// kernel/vm/rewrite/rewriter.h: the engine of a web page, where the core is itself WebAssembly. As
// a cart loads, it is rewritten into a module that makes all of the VM's checks for itself, and the
// browser compiles that. The interpreter is loaded too. It runs the deepest calls, for which a
// browser's stack is too small.
//
// Its load fails when the new module does not fit in the arena, or the browser refuses it. It
// cannot serve the meter. Give the Vm the interpreter as a fallback. This is the only header of the
// folder that others include; module_writer.h explains the rest.
#ifndef KERNEL_VM_REWRITE_REWRITER_H
#define KERNEL_VM_REWRITE_REWRITER_H

#include "kernel/vm/engine.h"

extern const VmEngine REWRITER;

// The script's: see tools/web/engine.js. The first instantiates the module, with the core's exports
// as its imports, in place of any that `vm` had. The second calls the module's export `run`, and
// gives `overflowed` if the browser runs out of stack.
bool page_compile(const Vm *vm, const uint8_t *module, uint32_t size);
int32_t page_run(const Vm *vm, uint32_t function, uint32_t type, int32_t fuel, int32_t overflowed);

#endif
