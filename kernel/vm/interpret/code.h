// kernel/vm/interpret/code.h: the form in which the interpreter runs a function's steps.
//
// An instruction is a handler's address and
// one or two words of operands. Every result goes both to its slot and to an accumulator, of which
// there is one for integers and one for each kind of float. So the accumulators are only a cache,
// and the encoder reads one wherever it knows which slot that holds.
// Each jump carries its cost, by the rule of kernel/vm/engine.h.
#ifndef KERNEL_VM_INTERPRET_CODE_H
#define KERNEL_VM_INTERPRET_CODE_H

#include "kernel/vm/vm.h"

typedef union {
    const void *handler;
    struct { // What stands in the handler's place until the code is linked.
        uint16_t op;
        uint16_t words;
        uint32_t site;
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
} CodeWord;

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
#include "kernel/vm/interpret/ops.def"
    OP_COUNT,
} Op;

typedef struct {
    const CodeWord *resume;
    VmSlot *slots;
} CodeCall;

typedef struct {
    uint32_t word;
    uint32_t type_id;
} CodeEntry;

// The site that an instruction was translated from.
typedef struct {
    uint32_t word;
    uint32_t site;
} CodeOrigin;

// What is set aside while the watch is told of a store.
typedef struct {
    uint32_t address; // Less the guard.
    uint32_t size;
    uint64_t integer;
    float f32;
    double f64;
} WatchedStore;

// Lies over a Vm's `engine_state`.
typedef struct __attribute__((may_alias)) {
    CodeCall *call_top;
    CodeCall *call_limit;
    VmSlot *stack_limit;
    const CodeWord *code;
    CodeEntry *entries; // For each function.
    CodeCall *calls;
    const CodeWord *stopped_at; // For a trap, or for fuel.
    CodeOrigin *origins;
    uint32_t origin_count;
    WatchedStore store;
} Interpreter;

_Static_assert(sizeof(Interpreter) <= sizeof((Vm){0}).engine_state, "it fits in a Vm");

ALWAYS_INLINE Interpreter *interpreter_of(const Vm *vm) {
    return (Interpreter *)vm->engine_state;
}

// Fills in the Interpreter's `code`, `entries` and `origins`.
bool code_encode(Vm *vm, Arena *arena, Error *err);

// The handler for `op` when `next` follows it. It may do both; the words of the second instruction
// stay in place all the same, so that it can still be jumped to.
const void *code_handler(Op op, Op next);

// Runs from the entry of a function until it returns or traps.
void code_run(Vm *vm, const CodeWord *entry);

#endif
