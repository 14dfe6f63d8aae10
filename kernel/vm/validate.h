// kernel/vm/validate.h: type-checks function bodies, and holds them to the limits of module.h.
// Engines rely on all of it: they check no type, index or stack height themselves.
#ifndef KERNEL_VM_VALIDATE_H
#define KERNEL_VM_VALIDATE_H

#include "kernel/vm/module.h"

// Borrows scratch space from the arena.
bool validate_bodies(const Module *module, Arena *arena, Error *err);

#endif
