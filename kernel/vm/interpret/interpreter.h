// kernel/vm/interpret/interpreter.h: the engine that runs anywhere, and the reference for any
// other. It translates a module into register code as it loads, and needs no executable memory.
// This is the only header of the folder that others include; code.h explains the rest.
#ifndef KERNEL_VM_INTERPRET_INTERPRETER_H
#define KERNEL_VM_INTERPRET_INTERPRETER_H

#include "kernel/vm/engine.h"

extern const VmEngine INTERPRETER;

#endif
