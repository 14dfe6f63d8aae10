// kernel/history/machine.h: a module's instance as two sections of the state. An empty stream gives
// what there was before vm_start.
#ifndef KERNEL_HISTORY_MACHINE_H
#define KERNEL_HISTORY_MACHINE_H

#include "kernel/base/stream.h"
#include "kernel/vm/vm.h"

// Zeros are left out, and pages that hold only those are never written to.
void memory_write(const Vm *vm, StreamOut *out);
void memory_read(Vm *vm, StreamIn *in);

// Globals, tables and segments.
void instance_write(const Vm *vm, StreamOut *out);
void instance_read(Vm *vm, StreamIn *in);

#endif
