// kernel/vm/interpret/translate.h: shared by the two halves of the translator. translate.c handles
// values, control.c blocks, branches and calls. Both take the code to be valid.
#ifndef KERNEL_VM_INTERPRET_TRANSLATE_H
#define KERNEL_VM_INTERPRET_TRANSLATE_H

#include "kernel/vm/interpret/emit.h"

typedef struct {
    Opcode opcode;
    Bytes params;
    Bytes results;
    uint32_t height;
    uint32_t start; // A loop's first word, and its position.
    int32_t start_position;
    uint32_t exits;   // The last word that waits to jump to the end; each names the one before.
    uint32_t to_else; // The word that waits to jump to an `if`'s other arm.
} Scope;

typedef struct {
    Emitter e;
    const Vm *vm;
    const Module *module;
    Reader reader;
    int32_t position; // The instructions that count, up to and with the one at hand.
    bool reachable;
    uint32_t depth;
    Scope scopes[WASM_MAX_NESTING];
} Translator;

// A test not yet emitted: the branches to use for it and for its opposite.
typedef struct {
    Op when_true;
    Op when_false;
    Operand x;
    Operand y;
    bool may_swap;
} Condition;

// Takes the next instruction, and counts it.
void translate_read(Translator *t, Instr *instr);

// `instr` is `if` or `br_if`.
void control_conditional(Translator *t, const Instr *instr, Condition condition);

// False when the instruction is not one of control.
bool control_translate(Translator *t, Instr *instr);

#endif
