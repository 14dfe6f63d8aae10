// kernel/vm/validate.h: type-checks function bodies. The translator relies on all of it.
#ifndef KERNEL_VM_VALIDATE_H
#define KERNEL_VM_VALIDATE_H

#include "kernel/vm/module.h"

// Borrows scratch space from the arena.
bool validate_bodies(const Module *module, Arena *arena, Error *err);

#endif
