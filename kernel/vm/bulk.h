// kernel/vm/bulk.h: the instructions that work on a memory or a table as a whole. They are rare or
// long, so every engine calls these rather than having its own, and their checks and costs are
// written once.
#ifndef KERNEL_VM_BULK_H
#define KERNEL_VM_BULK_H

#include "kernel/vm/instr.h"
#include "kernel/vm/vm.h"

// `index` and `table` are as in Instr. Arguments and the result are in `slots`. Charges the Vm for
// the bytes that it moves, and traps before it changes anything.
void bulk_run(Vm *vm, Opcode opcode, uint32_t index, uint32_t table, VmSlot *slots);

void bulk_resize_memory(Vm *vm, uint32_t size_bytes);

#endif
