// kernel/vm/code/translator.h: shared by the parts of the translator. translate.c handles values,
// control.c blocks, branches and calls, and operands.c a model of the operand stack.
//
// Operand number n belongs in the slot n places past the locals, but a local or a constant is not
// copied there until it must be: most are read in place by the step that uses them.
#ifndef KERNEL_VM_CODE_TRANSLATOR_H
#define KERNEL_VM_CODE_TRANSLATOR_H

#include "kernel/vm/code/translate.h"

typedef struct {
    uint64_t bits;
    Value value;
    bool is_constant;
} Operand;

typedef struct {
    Opcode opcode;
    Bytes params;
    Bytes results;
    uint32_t height;
    bool has_exits;      // Something jumps to its end.
    bool waits_for_else; // An `if` whose other arm has not come.
    bool has_detour;     // A table's cases go there by way of some copies.
} Scope;

struct Translator {
    const Vm *vm;
    const Module *module;
    StepSink *sink;
    Reader reader;
    uint32_t site;    // Of the instruction at hand.
    int32_t position; // The instructions that count, up to and with that one.
    bool reachable;
    uint32_t local_count;
    uint32_t height;
    uint32_t depth;
    uint8_t local_types[WASM_MAX_LOCALS];
    Operand stack[WASM_MAX_OPERANDS];
    Scope scopes[WASM_MAX_NESTING];
};

// A test not yet emitted.
typedef struct {
    Opcode opcode;
    bool is_negated;
    Operand x;
    Operand y;
} Test;

static inline void step_emit(Translator *t, Step *step) {
    step->site = t->site;
    step->position = t->position;
    t->sink->take(t->sink, step);
}

static inline Value operand_home(const Translator *t, uint32_t height, ValueType type) {
    return (Value){.slot = (uint16_t)(t->local_count + height), .type = (uint8_t)step_type(type)};
}

static inline Operand operand_pop(Translator *t) {
    return t->stack[--t->height];
}

static inline void operand_as_b(Step *step, Operand operand) {
    step->b = operand.value;
    step->bits = operand.bits;
    step->has_constant = operand.is_constant;
}

void operand_push(Translator *t, Value value);
void operand_push_constant(Translator *t, ValueType type, uint64_t bits);
void operand_push_results(Translator *t, Bytes types); // Each in its own slot.

void operand_copy(Translator *t, uint16_t to, Operand from);
Value operand_in_slot(Translator *t, Operand operand); // Puts a constant in one.
void operands_as_a_and_b(Translator *t, Step *step, Operand x, Operand y);

// Moves the top `count` operands into their own slots.
void operands_settle(Translator *t, uint32_t count);

// Call before a local is overwritten: operands that still stand for it get their own copy.
void operands_detach(Translator *t, uint16_t local);

// Takes the next instruction, and counts it.
void translate_read(Translator *t, Instr *instr);

// `spare` is the height at which the test's first operand lay.
void translate_test(Translator *t, const Test *test, uint32_t spare);

// `instr` is `if` or `br_if`.
void control_conditional(Translator *t, const Instr *instr, Test test);

// False when the instruction is not one of control.
bool control_translate(Translator *t, Instr *instr);

#endif
