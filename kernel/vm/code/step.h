// kernel/vm/code/step.h: the register code that every engine starts from.
//
// A function's locals and operands are numbered slots, and a step reads up to two of them and
// writes one. The translator decides what is fused, which site each step has and what each jump
// costs, so engines that follow the steps agree on faults and on the budget by construction. When
// fuel runs out at a jump, a call or a return, the site is that of the step that would be next.
#ifndef KERNEL_VM_CODE_STEP_H
#define KERNEL_VM_CODE_STEP_H

#include "kernel/vm/instr.h"

_Static_assert(WASM_MAX_LOCALS + WASM_MAX_OPERANDS <= UINT16_MAX, "slots have 16 bits");

typedef enum {
    // The first of a function. It has `index` locals, of which `table` are parameters.
    STEP_ENTER,

    // Labels are named by `index`, and have a `position`. A name is used again once its STEP_LABEL
    // or STEP_LOOP_END has come.
    STEP_LABEL, // Where earlier jumps land.
    STEP_LOOP,  // Where later ones do.
    STEP_LOOP_END,
    STEP_JUMP,
    STEP_TABLE, // a picks one of the `index` cases that follow, or else the jump after them.
    STEP_CASE,

    STEP_TEST,   // Compares a with b by `opcode`, for the next step. d is a slot to spare.
    STEP_BRANCH, // Jumps if the test holds.
    STEP_SELECT, // d = a if the test holds, else b, which is never a constant.

    // The arguments lie in the slots from d on, and the results will. The callee's slots start
    // there.
    STEP_CALL,          // Of function `index`.
    STEP_CALL_INDIRECT, // Of entry a of `table`, whose type must have the id `index`.
    STEP_CALL_HOST,     // Of import `index`.
    STEP_BULK,          // See bulk.h.
    STEP_RETURN,        // With `index` results: b, and the slots after it.
    STEP_UNREACHABLE,

    STEP_COPY,       // d = b.
    STEP_COPY_RANGE, // The same for `index` slots, downward.
    STEP_UNARY,
    STEP_BINARY,
    STEP_LOAD,  // d = the memory at a + `index`. Without a, `index` is the address.
    STEP_STORE, // Likewise, of b.
    STEP_GLOBAL_GET,
    STEP_GLOBAL_SET, // Global `index` = b.
    // d = the stack pointer - `index`: how compiled C opens a frame. A function that calls no other
    // never stores the new pointer, so checking STEP_STACK_SET alone would miss it.
    STEP_STACK_RESERVE,
    STEP_STACK_SET, // The stack pointer = b, which must lie between the guard and `index`.
} StepKind;

typedef struct {
    uint16_t slot;    // For a constant, a slot that it may be put in.
    uint8_t type;     // TYPE_UNKNOWN when there is no such value. References count as TYPE_I32.
    uint8_t variable; // See flow.h.
    uint8_t reg;      // For a compiler's own use.
} Value;

typedef struct {
    uint8_t kind;
    bool has_constant; // b is `bits`.
    union {
        bool is_negated;  // A test.
        bool is_backward; // A jump, branch or case.
        bool wraps; // An access's sum is cut to 32 bits, as the i32.add that it stands for is.
    };
    bool shows_nan; // See flow.h.
    uint16_t opcode;
    uint16_t table;
    Value d, a, b;
    uint32_t site;
    uint32_t index;
    int32_t position; // See kernel/vm/engine.h.
    uint64_t bits;
} Step;

enum { STEP_LABEL_NAMES = 3 * WASM_MAX_NESTING };

static inline bool step_is_call(const Step *step) {
    return step->kind >= STEP_CALL && step->kind <= STEP_BULK;
}

static inline ValueType step_type(ValueType type) {
    return type_is_reference(type) ? TYPE_I32 : type;
}

#endif
