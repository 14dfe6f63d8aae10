// kernel/vm/native/compiler.h: turns a module's steps into machine code, a function at a time and
// in one pass over each.
//
// A variable has one register throughout its function, or else borrows one for a few steps at a
// time. Callers save those that the callee
// may change. What seldom runs is put *aside*, after the function, so that the rest runs straight.
// A jump forward only gives fuel back, so it is not paid for as it runs: the compiler keeps count
// of the `refund`, and settles it where paths meet and where the fuel is looked at.
#ifndef KERNEL_VM_NATIVE_COMPILER_H
#define KERNEL_VM_NATIVE_COMPILER_H

#include "kernel/vm/code/flow.h"
#include "kernel/vm/native/machine.h"

// What is certain at one point of a function.
typedef struct {
    int32_t refund;
    Variables saved;     // Their slots hold what their registers do.
    Variables unwatched; // Stores within ACCESS_MARGIN from them need no check.
    // From accesses that have passed: the variable plus `floor` is past the guard, and plus
    // `ceiling` it is at most the memory's size, which never shrinks while code runs.
    int16_t floor[FLOW_VARIABLES + 1];
    int16_t ceiling[FLOW_VARIABLES + 1];
} Known;

enum { NO_FLOOR = INT16_MAX, NO_CEILING = INT16_MIN };

// For each of the flow's labels.
typedef struct {
    Label label;
    bool is_known; // Something has come there.
    // The case whose aside leads here from the table at hand, and where that begins.
    uint32_t detour_case;
    uint32_t detour;
} Join;

typedef enum {
    ASIDE_TRAP,
    ASIDE_REFUEL,
    ASIDE_ENTRY,
    ASIDE_ACCESS,
    ASIDE_NUMERIC,
    ASIDE_NAN,
    ASIDE_CASE,  // Settles the fuel on the way from a table to a label.
    ASIDE_TABLE, // The addresses.
} AsideKind;

typedef struct {
    uint8_t kind;
    uint8_t trap;
    bool has_address; // An access has it in the scratch register already.
    int32_t refund;
    Label start;
    uint32_t resume;
    const Step *step;
} Aside;

enum { ASIDES_A_STEP = 3 };

// A way from the hopeful version of a function to the same step of the careful one.
typedef struct {
    Label label;
    const Step *step;
} Retreat;

typedef struct {
    Label start;
    Registers changes; // All of them, until it has been compiled.
} Callee;

typedef struct {
    Assembler a;
    const Machine *machine;
    const Vm *vm;
    Flow *flow;
    Callee *callees;
    Label services[SERVICE_COUNT];
    Label access_services[2][ACCESS_SIZES]; // For loads and stores, by the size's logarithm.
    Stop *stops;
    uint32_t stop_count;
    uint32_t stop_capacity;
    uint32_t least_memory_bytes;
    bool has_fixed_memory;

    // Of the function at hand.
    uint32_t function;
    Register registers[VARIABLE_NONE + 1]; // For each variable.
    Variables in_registers;
    Registers changes;
    Known known;
    bool is_reachable;
    bool is_worked_out; // The last step has done the work of the next.
    bool is_hopeful;    // See access.c.
    Retreat *retreats;
    uint32_t retreat_count;
    Join *joins;
    Known *knowns; // For the labels that are open, by their names.
    Aside *asides;
    uint32_t aside_count;
} Compiler;

// Fills in the Runtime's tables. False when the code is past a limit, or does not fit.
bool compile_module(Runtime *runtime, const Machine *machine, Arena *arena, Arena *scratch);
size_t compiler_scratch_bytes(const Module *module);

// The parts of the compiler, by their files.

void routines_compile(Compiler *c); // The services' wrappers, and the way in.

void registers_choose(Compiler *c);
Registers registers_changed_by(const Compiler *c, const Step *call);

void function_compile(Compiler *c);
void function_case(Compiler *c, const Aside *aside);
void function_table(Compiler *c, const Aside *aside);

void calls_enter(Compiler *c, const Step *step);
void calls_call(Compiler *c, const Step *step);
void calls_return(Compiler *c, const Step *step);
void calls_save(Compiler *c, Variables which);

void values_numeric(Compiler *c, const Step *step);
void values_numeric_in_c(Compiler *c, const Step *step);
void values_select(Compiler *c, const Step *step);
void values_global(Compiler *c, const Step *step);
Condition values_test(Compiler *c, const Step *test);

void access_compile(Compiler *c, const Step *step);
void access_look_closely(Compiler *c, const Aside *aside);

// Jumps to a new aside if the condition holds. It comes back to here, unless `resume` is changed.
Aside *aside_if(Compiler *c, Condition condition, AsideKind kind, const Step *step);
Aside *aside_new(Compiler *c, AsideKind kind, const Step *step);
void asides_compile(Compiler *c);

// Calls a service, and adds the Stop.
Stop *compiler_call(Compiler *c, Label *label, uint32_t site);
Stop *compiler_add_stop(Compiler *c, uint32_t site);

// Adds to the fuel's register, and takes as much off the refund.
void compiler_settle(Compiler *c, int32_t amount);

// From its entry to its return. A function that calls nothing need not.
static inline bool pushes_link(const Compiler *c) {
    return c->flow->labels[0].has_calls;
}

static inline Register accumulator_for(const Compiler *c, ValueType type) {
    return type_is_float(type) ? c->machine->float_accumulator : c->machine->accumulator;
}

static inline Place slot_of(const Compiler *c, Value value) {
    return in_memory(c->machine->slots, value.slot * (int32_t)sizeof(VmSlot));
}

static inline Place place_of(const Compiler *c, Value value) {
    return value.reg == NO_REGISTER ? slot_of(c, value) : in_register(value.reg);
}

static inline Place place_of_b(const Compiler *c, const Step *step) {
    return step->has_constant ? constant(step->bits) : place_of(c, step->b);
}

static inline void move(Compiler *c, ValueType type, Place to, Place from) {
    if (to.kind != from.kind || to.reg != from.reg || to.offset != from.offset) {
        c->machine->move(&c->a, type, to, from);
    }
}

// Where a step works out its result, before result_store puts it in its place.
static inline Register result_register(const Compiler *c, const Step *step) {
    return step->d.reg == NO_REGISTER ? accumulator_for(c, step->d.type) : step->d.reg;
}

static inline void result_store(Compiler *c, const Step *step) {
    if (step->d.reg == NO_REGISTER) {
        move(c, step->d.type, slot_of(c, step->d), in_register(result_register(c, step)));
    }
}

static inline Place fixed_place(const Compiler *c, const void *address) {
    return c->machine->fixed(&c->a, address);
}

#endif
