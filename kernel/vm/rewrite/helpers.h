// kernel/vm/rewrite/helpers.h: what rewritten code and the core agree on while a cart runs.
//
// A rewritten function takes two more parameters than the cart's, `fuel` and `load`, and gives the
// fuel that is left as one more result. A fault throws nothing. The function returns STOPPED for
// its fuel, so each caller in turn finds the fuel low, asks for more, has its call added to the
// backtrace, and returns STOPPED too. So calls need keep no record of themselves.
#ifndef KERNEL_VM_REWRITE_HELPERS_H
#define KERNEL_VM_REWRITE_HELPERS_H

#include "kernel/vm/vm.h"

// Under any real fuel, by more than any position.
enum { STOPPED = -(1 << 30) };

// `load` is an i64 that sums three things over the active calls. From its low end: their number,
// the slots that the interpreter would have given them, and their weight, which is a guess at the
// 8-byte words that they take of the browser's stack. The smallest stacks have about 512 KiB.
enum {
    LOAD_SLOTS_SHIFT = 12,
    LOAD_WEIGHT_SHIFT = 32,
    CALL_WEIGHT = 16,           // Beside one for each local and operand.
    MAX_FUNCTION_WEIGHT = 4096, // A heavier one is always interpreted,
    MAX_LOAD_WEIGHT = 24 * KIB, // and so is any that is called past this, if it makes calls.
    MAX_REWRITTEN_DEPTH = MAX_LOAD_WEIGHT / CALL_WEIGHT + 1,
};

_Static_assert(MAX_REWRITTEN_DEPTH < 1 << LOAD_SLOTS_SHIFT, "the depth fits its field");
_Static_assert(MAX_REWRITTEN_DEPTH < (int)VM_CALL_DEPTH &&
                   MAX_LOAD_WEIGHT + MAX_FUNCTION_WEIGHT < VM_STACK_SLOTS,
               "only the interpreter can reach the VM's own limits");

// Those with a result give the fuel in hand, or STOPPED. Arguments and results of the cart's own
// lie at the start of `vm->stack`.
#pragma GCC visibility push(default)

int32_t rewritten_fault(Vm *vm, uint32_t site, int32_t fuel, Trap trap);
int32_t rewritten_bad_address(Vm *vm, uint32_t site, int32_t fuel, uint32_t base, uint32_t offset);

// The site is that of a loop or of a call that has returned, or is just before a function's first.
int32_t rewritten_refuel(Vm *vm, uint32_t site, int32_t fuel);

int32_t rewritten_host(Vm *vm, uint32_t site, int32_t fuel, uint32_t import);
int32_t rewritten_bulk(Vm *vm, uint32_t site, int32_t fuel, uint32_t opcode, uint32_t index,
                       uint32_t table);

// Does all that the rewritten function would. `load` is the low half of that parameter.
int32_t rewritten_interpret(Vm *vm, uint32_t function, int32_t fuel, uint32_t load);

void rewritten_note(Vm *vm, uint32_t address, uint32_t size);

#pragma GCC visibility pop

#endif
