// kernel/vm/code.h: the register code that the translator writes and the interpreter runs.
//
// A function's locals and operands are numbered slots. An instruction is a handler's address and
// one or two words of operands. Every result goes both to its slot and to an accumulator, of which
// there is one for integers and one for each kind of float. So the accumulators are only a cache,
// and the translator reads one wherever it knows which slot that holds.
//
// The budget is exact, yet straight code does no counting. The fuel in hand is always too high by
// the position of the running instruction, counted in WebAssembly instructions from the start of
// its function; a taken branch, a call and a return each pay the distance that they move.
#ifndef KERNEL_VM_CODE_H
#define KERNEL_VM_CODE_H

#include "kernel/vm/vm.h"

union VmWord {
    const void *handler;
    struct { // What stands in the handler's place until the code is linked.
        uint16_t op;
        uint16_t words;
        uint32_t address;
    };
    struct {
        uint16_t d; // Usually the destination.
        uint16_t a;
        union {
            uint32_t b; // A slot, an immediate or an offset.
            struct {
                uint16_t b_slot;
                uint16_t c_slot;
            };
        };
    };
    struct {
        int32_t jump; // In bytes, from this word.
        int32_t cost;
    };
    uint64_t bits;
};

_Static_assert(WASM_MAX_LOCALS + WASM_MAX_OPERANDS <= UINT16_MAX, "slots have 16 bits");

// Where the operands are: in a Slot, in the Accumulator, or Immediate. Each kind of operation
// numbers its modes from zero. A store's operands are the address and the value; a load with two
// adds them to make its address.
typedef enum {
    MODE_S = 0,
    MODE_A,
    MODE_I,
    MODE_SS = 0,
    MODE_AS,
    MODE_SA,
    MODE_SI,
    MODE_AI,
    MODE_IS = MODE_SI,
    MODE_IA,
} Mode;

typedef enum {
#define OP(name, mode) OP_##name##_##mode,
#include "kernel/vm/ops.def"
    OP_COUNT,
} Op;

// Fills in vm->code, vm->entries and vm->sites.
bool code_translate(Vm *vm, Arena *arena, Error *err);

// The handler for `op` when `next` follows it. It may do both; the words of the second instruction
// stay in place all the same, so that it can still be jumped to.
const void *code_handler(Op op, Op next);

// Runs from the entry of a function until it returns or traps.
void code_run(Vm *vm, const VmWord *entry);

#endif
