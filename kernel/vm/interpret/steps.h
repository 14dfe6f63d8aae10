// kernel/vm/interpret/steps.h: what each operation of the register code does. For dispatch.c alone,
// which inlines every step with a constant mode, so that the Cpu lives in registers.
#ifndef KERNEL_VM_INTERPRET_STEPS_H
#define KERNEL_VM_INTERPRET_STEPS_H

#include "kernel/vm/arithmetic.h"
#include "kernel/vm/bulk.h"
#include "kernel/vm/interpret/code.h"

typedef struct {
    const CodeWord *ip;
    VmSlot *slots;
    uint8_t *memory; // Just past the guard.
    intptr_t fuel;
    Vm *vm;
    uint64_t integer;
    float f32;
    double f64;
} Cpu;

typedef enum {
    FLOW_NEXT,
    FLOW_JUMPED,
    FLOW_REFUEL,      // Jumped, and the fuel ran out.
    FLOW_BAD_ADDRESS, // Which is in the integer accumulator, less the guard.
    FLOW_BAD_SUM,
    FLOW_WATCHED, // Has stored what the watch may want to hear of, and advanced.
    FLOW_STOP,
} Flow;

// Without the optimiser, or with a sanitizer, a thousand inlined steps take many minutes to
// compile.
#if defined(__OPTIMIZE__) && !defined(SANITIZED)
#define STEP_LINKAGE ALWAYS_INLINE
#else
#define STEP_LINKAGE static __attribute__((noinline))
#endif

#define STEP(name) STEP_LINKAGE Flow step_##name(Cpu *cpu, __attribute__((unused)) Mode mode)
#define ARG (cpu->ip[1])
#define SLOT(index) (cpu->slots[index])

typedef uint32_t I32;
typedef uint64_t I64;
typedef float F32;
typedef double F64;

#define ACC_I32 cpu->integer
#define ACC_I64 cpu->integer
#define ACC_F32 cpu->f32
#define ACC_F64 cpu->f64

// An i64 immediate is sign-extended, and an f64 one is the high half.
#define IMMEDIATE_I32 ARG.b
#define IMMEDIATE_I64 (uint64_t)(int64_t)(int32_t)ARG.b
#define IMMEDIATE_F32 get_f32((const uint8_t *)&ARG.b)
#define IMMEDIATE_F64 ((VmSlot){.I64 = (uint64_t)ARG.b << 32}).F64

#define ONLY(type) (mode == MODE_A ? (type)ACC_##type : SLOT(ARG.a).type)
#define LEFT(type) (mode == MODE_AS || mode == MODE_AI ? (type)ACC_##type : SLOT(ARG.a).type)
#define RIGHT(type) \
    (mode >= MODE_SI ? IMMEDIATE_##type : mode == MODE_SA ? (type)ACC_##type : SLOT(ARG.b).type)
#define RESULT(type, value) (ACC_##type = SLOT(ARG.d).type = (type)(value))

#define CHECK(condition)             \
    ({                               \
        Trap found = (condition);    \
        if (UNLIKELY(found)) {       \
            return stop(cpu, found); \
        }                            \
    })

ALWAYS_INLINE Flow stop(Cpu *cpu, Trap trap) {
    cpu->vm->trap = trap;
    return FLOW_STOP;
}

ALWAYS_INLINE Flow advance(Cpu *cpu, int words) {
    cpu->ip += words;
    return FLOW_NEXT;
}

ALWAYS_INLINE Flow pay(Cpu *cpu, int32_t cost) {
    cpu->fuel -= cost;
    return UNLIKELY(cpu->fuel < 0) ? FLOW_REFUEL : FLOW_JUMPED;
}

ALWAYS_INLINE const CodeWord *target_of(const CodeWord *link) {
    return (const CodeWord *)((const char *)link + link->jump);
}

ALWAYS_INLINE Flow follow(Cpu *cpu, const CodeWord *link) {
    cpu->ip = target_of(link);
    return pay(cpu, link->cost);
}

// Numbers: d = a, or d = a (operation) b.

#define UNARY(code, name, in, out, meaning) \
    STEP(name) {                            \
        in x = ONLY(in);                    \
        out result = (out)(meaning);        \
        RESULT(out, result);                \
        return advance(cpu, 2);             \
    }
#define BINARY(code, name, in, out, swaps, meaning) \
    STEP(name) {                                    \
        in x = LEFT(in);                            \
        in y = RIGHT(in);                           \
        out result = (out)(meaning);                \
        RESULT(out, result);                        \
        return advance(cpu, 2);                     \
    }
#include "kernel/vm/numeric.def"

// Memory: d is the value and a the address. b is the offset less the guard, so an address in the
// guard comes out negative and fails the same unsigned comparison as one past the end.

// A sum wraps at 32 bits, as the i32.add that it stands for would.
#define PAST_GUARD(immediate, in_accumulator, is_sum)                                   \
    ({                                                                                  \
        I32 base = (immediate) ? 0 : (in_accumulator) ? (I32)ACC_I32 : SLOT(ARG.a).I32; \
        (is_sum) ? (I32)(base + ARG.b) : base + IMMEDIATE_I64;                          \
    })

#define LOAD(code, name, type, stored)                                                       \
    STEP(name) {                                                                             \
        bool is_sum = mode >= MODE_SI;                                                       \
        uint64_t at = PAST_GUARD(mode == MODE_I, mode == MODE_A || mode == MODE_AI, is_sum); \
        stored value;                                                                        \
        if (UNLIKELY(at >= cpu->vm->reach[__builtin_ctz(sizeof value)])) {                   \
            cpu->integer = at;                                                               \
            return is_sum ? FLOW_BAD_SUM : FLOW_BAD_ADDRESS;                                 \
        }                                                                                    \
        __builtin_memcpy(&value, cpu->memory + at, sizeof value);                            \
        RESULT(type, value);                                                                 \
        return advance(cpu, 2);                                                              \
    }
#define STORE(code, name, type, stored)                                      \
    STEP(name) {                                                             \
        bool cached = mode == MODE_SA || mode == MODE_IA;                    \
        stored value = (stored)(cached ? ACC_##type : SLOT(ARG.d).type);     \
        uint64_t at = PAST_GUARD(mode >= MODE_IS, mode == MODE_AS, false);   \
        Vm *vm = cpu->vm;                                                    \
        if (LIKELY(at < vm->unwatched_reach[__builtin_ctz(sizeof value)])) { \
            __builtin_memcpy(cpu->memory + at, &value, sizeof value);        \
            return advance(cpu, 2);                                          \
        }                                                                    \
        if (at >= vm->reach[__builtin_ctz(sizeof value)]) {                  \
            cpu->integer = at;                                               \
            return FLOW_BAD_ADDRESS;                                         \
        }                                                                    \
        __builtin_memcpy(cpu->memory + at, &value, sizeof value);            \
        interpreter_of(vm)->store.address = (uint32_t)at;                    \
        interpreter_of(vm)->store.size = sizeof value;                       \
        advance(cpu, 2);                                                     \
        return FLOW_WATCHED;                                                 \
    }
#include "kernel/vm/access.def"

// Branches end in a word of `jump` and `cost`.

#define TEST(name, type, meaning, ...)                                 \
    STEP(IF_##name) {                                                  \
        type x = LEFT(type);                                           \
        type y = RIGHT(type);                                          \
        return (meaning) ? follow(cpu, &cpu->ip[2]) : advance(cpu, 3); \
    }
#define OPPOSITE TEST
#include "kernel/vm/interpret/branch.def"

STEP(JUMP) {
    return follow(cpu, &ARG);
}

// a picks one of the JUMP instructions that follow; b is the number of the last, the default.
STEP(JUMP_TABLE) {
    return follow(cpu, &cpu->ip[3 + 2 * (size_t)min_u32(ONLY(I32), ARG.b)]);
}

STEP(UNREACHABLE) {
    return stop(cpu, TRAP_UNREACHABLE);
}

STEP(HALT) {
    return stop(cpu, TRAP_NONE);
}

// Moves, which leave the accumulators alone.

STEP(COPY32) {
    SLOT(ARG.d).I32 = SLOT(ARG.a).I32;
    return advance(cpu, 2);
}

STEP(COPY64) {
    SLOT(ARG.d).I64 = SLOT(ARG.a).I64;
    return advance(cpu, 2);
}

// b slots, downward. However many they are, they cost one instruction, so most go several at once.
STEP(COPY_RANGE) {
    VmSlot *to = &SLOT(ARG.d);
    const VmSlot *from = &SLOT(ARG.a);
    const VmSlot *end = from + ARG.b;
    for (VmSlot some[8]; end - from >= 8; from += 8, to += 8) {
        __builtin_memcpy(some, from, sizeof some);
        __builtin_memcpy(to, some, sizeof some);
    }
    while (from < end) {
        (to++)->I64 = (from++)->I64;
    }
    return advance(cpu, 2);
}

STEP(CONST32) {
    SLOT(ARG.d).I32 = ARG.b;
    return advance(cpu, 2);
}

STEP(CONST64) {
    SLOT(ARG.d).I64 = cpu->ip[2].bits;
    return advance(cpu, 3);
}

// d = a ? b_slot : c_slot. Compilers choose select for what is hard to predict, so do not branch.
#define SELECT(name, type)                                              \
    STEP(name) {                                                        \
        type mask = -(type)(ONLY(I32) != 0);                            \
        type other = SLOT(ARG.c_slot).type;                             \
        type result = other ^ ((SLOT(ARG.b_slot).type ^ other) & mask); \
        RESULT(type, result);                                           \
        return advance(cpu, 2);                                         \
    }
SELECT(SELECT32, I32)
SELECT(SELECT64, I64)

// Globals: b is the global. The high half of a narrow one stays zero, since globals are hashed.

STEP(GLOBAL_GET32) {
    RESULT(I32, cpu->vm->globals[ARG.b]);
    return advance(cpu, 2);
}

STEP(GLOBAL_GET64) {
    RESULT(I64, cpu->vm->globals[ARG.b]);
    return advance(cpu, 2);
}

STEP(GLOBAL_SET32) {
    cpu->vm->globals[ARG.b] = SLOT(ARG.a).I32;
    return advance(cpu, 2);
}

STEP(GLOBAL_SET64) {
    cpu->vm->globals[ARG.b] = SLOT(ARG.a).I64;
    return advance(cpu, 2);
}

// d = the stack pointer - b: how compiled C opens a frame. A function that calls no other never
// stores the new pointer, so checking STACK_SET alone would miss it.
STEP(STACK_RESERVE) {
    uint64_t pointer = cpu->vm->globals[0];
    CHECK(pointer < (uint64_t)ARG.b + cpu->vm->desc.guard_bytes ? TRAP_STACK_OVERFLOW : TRAP_NONE);
    RESULT(I32, pointer - ARG.b);
    return advance(cpu, 2);
}

// The stack pointer = a, which may not lie above b.
STEP(STACK_SET) {
    I32 pointer = SLOT(ARG.a).I32;
    bool inside = pointer >= cpu->vm->desc.guard_bytes && pointer <= ARG.b;
    CHECK(inside ? TRAP_NONE : TRAP_STACK_OVERFLOW);
    cpu->vm->globals[0] = pointer;
    return advance(cpu, 2);
}

// Calls: the callee's slots start at the caller's slot d, where the arguments lie and the results
// will. A call ends in a word whose `cost` is its position, which the return gives back.

// The first instruction of a function: d locals follow a parameters.
// Calls do its work themselves, and skip it.
enum { LOCALS_AT_ONCE = 4 };
ALWAYS_INLINE void clear_locals(VmSlot *slots, const CodeWord *entry) {
    VmSlot *local = slots + entry[1].a;
    const VmSlot *end = local + entry[1].d;
    do {
        __builtin_memset(local, 0, LOCALS_AT_ONCE * sizeof *local);
        local += LOCALS_AT_ONCE;
        __asm__("" : "+r"(local)); // Or the loop becomes a call to memset.
    } while (local < end);
}

STEP(ENTER) {
    clear_locals(cpu->slots, cpu->ip);
    return advance(cpu, 2);
}

ALWAYS_INLINE Flow call(Cpu *cpu, const CodeWord *entry, int words) {
    Interpreter *self = interpreter_of(cpu->vm);
    VmSlot *slots = &SLOT(ARG.d);
    CodeCall *top = self->call_top;
    if (UNLIKELY(top == self->call_limit || slots > self->stack_limit)) {
        return stop(cpu, TRAP_CALL_DEPTH);
    }
    int32_t position = cpu->ip[words - 1].cost;
    *top = (CodeCall){cpu->ip + words, cpu->slots};
    self->call_top = top + 1;
    clear_locals(slots, entry);
    cpu->slots = slots;
    cpu->ip = entry + 2;
    return pay(cpu, position);
}

STEP(CALL) {
    return call(cpu, target_of(&cpu->ip[2]), 3);
}

// a indexes table c_slot; b_slot is the expected type's id.
STEP(CALL_INDIRECT) {
    const VmTable *table = &cpu->vm->tables[ARG.c_slot];
    I32 index = ONLY(I32);
    CHECK(index >= table->size ? TRAP_TABLE_BOUNDS : TRAP_NONE);
    CHECK(table->entries[index] == 0 ? TRAP_NULL_FUNCTION : TRAP_NONE);
    CodeEntry entry = interpreter_of(cpu->vm)->entries[table->entries[index] - 1];
    CHECK(entry.type_id != ARG.b_slot ? TRAP_WRONG_FUNCTION : TRAP_NONE);
    return call(cpu, interpreter_of(cpu->vm)->code + entry.word, 3);
}

// b is this instruction's position.
STEP(RETURN) {
    int32_t position = (int32_t)ARG.b;
    const CodeCall *caller = --interpreter_of(cpu->vm)->call_top;
    cpu->ip = caller->resume;
    cpu->slots = caller->slots;
    return pay(cpu, position - cpu->ip[-1].cost);
}

// The one result is a.
STEP(RETURN32) {
    ACC_I32 = SLOT(0).I32 = ONLY(I32);
    return step_RETURN(cpu, MODE_S);
}

STEP(RETURN64) {
    ACC_I64 = SLOT(0).I64 = ONLY(I64);
    return step_RETURN(cpu, MODE_S);
}

// Work outside the interpreter charges vm->fuel, by amounts that may not fit the Cpu's. The
// accumulators are given up, so that they need not be saved.
ALWAYS_INLINE Flow come_back(Cpu *cpu, int words) {
    Vm *vm = cpu->vm;
    cpu->integer = 0;
    cpu->f32 = 0;
    cpu->f64 = 0;
    if (UNLIKELY(!vm_keep_going(vm))) {
        cpu->fuel = 0;
        return FLOW_STOP;
    }
    cpu->fuel = (intptr_t)vm->fuel;
    cpu->ip += words;
    return FLOW_JUMPED;
}

// b is the import; its arguments start at d.
STEP(CALL_HOST) {
    const VmHostFunction *host = &cpu->vm->imports[ARG.b];
    cpu->vm->fuel = cpu->fuel;
    host->call(cpu->vm, &SLOT(ARG.d), host->context);
    return come_back(cpu, 2);
}

// a is the WebAssembly opcode, b_slot its index and c_slot its table; the arguments start at d.
STEP(BULK) {
    cpu->vm->fuel = cpu->fuel;
    bulk_run(cpu->vm, ARG.a, ARG.b_slot, ARG.c_slot, &SLOT(ARG.d));
    return come_back(cpu, 2);
}

#endif
