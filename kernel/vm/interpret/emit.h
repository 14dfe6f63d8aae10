// kernel/vm/interpret/emit.h: what the translator works on: the code so far and a model of the
// operand stack. Operand number n belongs in the slot n places past the locals, but a local or a
// constant is not copied there until it must be: most are read in place by the instruction that
// uses them.
#ifndef KERNEL_VM_INTERPRET_EMIT_H
#define KERNEL_VM_INTERPRET_EMIT_H

#include "kernel/vm/instr.h"
#include "kernel/vm/interpret/code.h"

typedef struct {
    uint64_t bits;
    uint16_t slot; // For a constant, the slot that it would be put in.
    uint8_t type;
    bool is_constant;
} Operand;

typedef enum { CACHE_INTEGER, CACHE_F32, CACHE_F64, CACHE_COUNT } Cache;

typedef struct {
    CodeWord *code;
    uint32_t capacity;
    uint32_t length;
    uint32_t instruction_count;
    bool overflowed; // Then the code is garbage, but every index in it is still in range.
    uint32_t site;   // Of the WebAssembly instruction at hand.
    int32_t cached[CACHE_COUNT]; // The slot that each accumulator holds, or -1.
    uint32_t local_count;
    uint32_t height;
    uint8_t local_types[WASM_MAX_LOCALS];
    Operand stack[WASM_MAX_OPERANDS];
} Emitter;

// Appends an instruction of two or three words, and returns the number of its last word.
uint32_t emit(Emitter *e, Op op, CodeWord operands);
uint32_t emit_long(Emitter *e, Op op, CodeWord operands, CodeWord more);

static inline uint16_t emit_home(const Emitter *e, uint32_t height) {
    return (uint16_t)(e->local_count + height);
}

void operand_push(Emitter *e, ValueType type, uint16_t slot);
void operand_push_constant(Emitter *e, ValueType type, uint64_t bits);
void operand_push_results(Emitter *e, Bytes types); // Each in its own slot.

static inline Operand operand_pop(Emitter *e) {
    return e->stack[--e->height];
}

void operand_copy(Emitter *e, uint16_t to, Operand from);
uint16_t operand_slot(Emitter *e, Operand operand); // Puts a constant in a slot if need be.

// Moves the top `count` operands into their own slots.
void operands_settle(Emitter *e, uint32_t count);

// Call before a local is overwritten: operands that still stand for it get their own copy.
void operands_detach(Emitter *e, uint16_t local);

bool cache_holds(const Emitter *e, Operand operand);
void cache_note(Emitter *e, ValueType type, uint16_t slot); // After an instruction with a result.
void cache_forget(Emitter *e);

// Choose the mode for one operand, as `a`, or for two, as `a` and `b`.
Mode operands_one(Emitter *e, Operand x, CodeWord *word);
Mode operands_two(Emitter *e, Operand x, Operand y, bool may_swap, CodeWord *word);

#endif
