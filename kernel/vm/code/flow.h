// kernel/vm/code/flow.h: one function's steps, with what a compiler must know of them: which values
// are alive where, and which NaNs can be seen.
//
// A *variable* is a slot with a type. The most used are numbered, so that a set of them is one
// word; the rest stay in their slots. A result that only the next step reads is in the
// *accumulator*. Calls find their arguments in memory, and several results pass that way too, so
// copies are added around them. A single result of a call or a return does not go through memory.
//
// CPUs disagree on the bits of a NaN that arithmetic makes, but arithmetic, comparisons and
// conversions to integers cannot tell NaNs apart. So a result must be made canonical only if its
// bits can reach a store, a global, a call, a return, a reinterpretation or copysign's sign. Such a
// step has `shows_nan`.
#ifndef KERNEL_VM_CODE_FLOW_H
#define KERNEL_VM_CODE_FLOW_H

#include "kernel/vm/code/translate.h"

enum {
    FLOW_VARIABLES = 63,
    VARIABLE_ACCUMULATOR = FLOW_VARIABLES,
    VARIABLE_NONE, // In its slot, a constant, or absent.
    VARIABLE_UNDECIDED,
    FLOW_SLOTS = WASM_MAX_LOCALS + WASM_MAX_OPERANDS,
    FLOW_MOST_STEPS = 512 * KIB, // Which bounds the memory that compiling takes.
    FLOW_KEYS = 4 * FLOW_SLOTS,
};

typedef uint64_t Variables;

static inline Variables variable_bit(uint8_t variable) {
    return (Variables)(variable < VARIABLE_NONE) << (variable & 63);
}

#define EACH_VARIABLE(name, set)                                            \
    for (uint64_t name##_left = (set), name = 0;                            \
         name##_left && (name = (uint64_t)__builtin_ctzll(name##_left), 1); \
         name##_left &= name##_left - 1)

typedef struct {
    Value value;
    uint32_t weight; // Its reads and writes, each counting more the deeper it lies in loops.
} Variable;

// Here every label has a number of its own, which jumps have in `index`.
typedef struct {
    Variables live;
    Variables shown;    // Those whose bits can be seen from here on.
    Variables assigned; // Within a loop.
    uint32_t step;
    uint32_t outer; // The loop around a loop. Label 0 stands for the whole function.
    uint16_t name;  // As the translator had it.
    bool has_calls; // Likewise.
} FlowLabel;

typedef struct {
    StepSink sink;
    Translator *translator;
    uint32_t capacity;   // Of steps, in one function,
    uint32_t steps_left; // and in the rest of the module.

    Step *steps;
    Variables *live_after; // For each step.
    uint32_t count;
    FlowLabel *labels;
    uint32_t label_count;
    Variable *variables; // The numbered ones first, and the heaviest of those first.
    uint32_t variable_count;
    uint32_t numbered_count;

    // While it is being made.
    uint32_t block_start; // The step after the last label or jump.
    uint32_t named[STEP_LABEL_NAMES];
    uint32_t last_write[FLOW_SLOTS];
    uint32_t variable_of[FLOW_KEYS]; // Plus one.
} Flow;

// What flow_new takes from its arena, at most. Little of it is usually touched.
size_t flow_bytes(const Module *module);
uint32_t flow_capacity(const Module *module);

// NULL when the arena has no room.
Flow *flow_new(const Vm *vm, Arena *arena);

// In place of the last. False for a function of more than FLOW_MOST_STEPS, or when the module has
// several times as many steps as bytes, which takes calls or branches with dozens of values.
bool flow_analyse(Flow *flow, uint32_t function);

// Whether it is arithmetic that may make a new NaN.
static inline bool opcode_makes_nan(Opcode opcode) {
    return (opcode >= WASM_F32_CEIL && opcode <= WASM_F32_MAX) ||
           (opcode >= WASM_F64_CEIL && opcode <= WASM_F64_MAX) || opcode == WASM_F32_DEMOTE_F64 ||
           opcode == WASM_F64_PROMOTE_F32;
}

// How much a step counts, by the number of loops around it.
static inline uint32_t flow_weight(uint32_t depth) {
    return 1U << 2 * min_u32(depth, 6);
}

// For flow.c: the later stages, in this order.
void flow_number_variables(Flow *flow);
void flow_find_live(Flow *flow);

#endif
