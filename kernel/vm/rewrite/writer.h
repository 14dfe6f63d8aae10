// kernel/vm/rewrite/writer.h: shared by the parts of the rewriter. module_writer.c writes the
// sections, function.c a function's blocks, branches and calls, and values.c its other
// instructions. All take the cart's code to be valid.
//
// Straight code does not count instructions. The writer knows the `debt`, which is how many have
// run since the local `fuel` was exact. Each label has one debt, and a way into it that comes with
// another pays the difference.
#ifndef KERNEL_VM_REWRITE_WRITER_H
#define KERNEL_VM_REWRITE_WRITER_H

#include "kernel/vm/code/flow.h"
#include "kernel/vm/rewrite/helpers.h"
#include "kernel/vm/rewrite/output.h"

typedef enum {
#define HELPER(number, ...) number,
#include "kernel/vm/rewrite/helpers.def"
    HELPER_COUNT,
} Helper;

// Each type of the cart's becomes three.
typedef enum { AS_BLOCK, AS_BODY, AS_FUNCTION, TYPE_USES } TypeUse;

static inline uint32_t type_index(uint32_t type, TypeUse use) {
    return HELPER_COUNT + type * TYPE_USES + use;
}

// The locals that follow a function's parameters, before its own. There is a spare one of each
// type, in the order of the types.
typedef enum {
    OWN_FUEL,
    OWN_LOAD,
    OWN_I32,
    OWN_I64,
    OWN_F32,
    OWN_F64,
    OWN_ADDRESS,
    OWN_DIVIDEND64,
    OWN_COUNT,
} OwnLocal;

static inline OwnLocal own_of(ValueType type) {
    return OWN_I32 + TYPE_I32 - out_type_of(type);
}

typedef struct {
    uint8_t *bits;
} SiteSet;

static inline void sites_add(SiteSet set, uint32_t site) {
    set.bits[site / 8] |= 1 << site % 8;
}

static inline bool sites_have(SiteSet set, uint32_t site) {
    return set.bits[site / 8] >> site % 8 & 1;
}

typedef struct {
    Opcode opcode;
    uint16_t params;
    uint16_t results;
    uint32_t height;
    int32_t debt;
    bool has_debt;
    bool is_target; // Some branch leads to its end.
} Label;

typedef struct {
    const Vm *vm;
    const Module *module;
    const uint32_t *type_ids;
    Output code;
    Output hints; // Tell the browser which branches are seldom taken.
    Flow *flow;
    SiteSet switched;    // Where blocks open that a br_table names.
    SiteSet unseen_nans; // Arithmetic whose NaNs need not be made canonical.

    // The function at hand.
    const FunctionType *type;
    uint32_t body_start; // In `code`.
    uint32_t hint_count;
    Reader reader;
    uint32_t site;
    int32_t position;
    int32_t debt;
    bool reachable;
    bool follows_constant; // The instruction before this one pushed `constant`.
    uint64_t constant;
    uint32_t local_count;
    uint32_t height;
    uint32_t most_height;
    uint32_t depth;
    Label labels[WASM_MAX_NESTING];
    uint32_t open_sites[WASM_MAX_NESTING];
    uint8_t local_types[WASM_MAX_LOCALS];
} Writer;

static inline uint32_t own_index(const Writer *w, OwnLocal local) {
    return w->type->params.size + local;
}

// `opcode` is local.get, local.set or local.tee.
static inline void write_own(Writer *w, uint8_t opcode, OwnLocal local) {
    out_op(&w->code, opcode, own_index(w, local));
}

// An `if` with no values that is seldom entered.
void write_rare_if(Writer *w);

// A fault is written as write_fault_start, the rest of the helper's arguments, and write_fault_end,
// which returns from the function.
void write_fault_start(Writer *w);
void write_fault_end(Writer *w, Helper helper);

// Pops a condition, on which the cart stops.
void write_fault_if(Writer *w, Trap trap);

// Writes the function's entry in the code section, and in `hints`. False if it has no hints.
bool write_function(Writer *w, uint32_t function);

// For an instruction that is not one of control. `raw` is its encoding.
void write_value(Writer *w, const Instr *instr, Bytes raw);

#endif
