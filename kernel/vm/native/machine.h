// kernel/vm/native/machine.h: all that differs between CPUs. A Machine writes the instructions for
// one small operation on *places*: registers, memory and constants. Which places, which checks and
// in what order is decided once for every CPU, in compiler.h.
//
// Any operation may change the scratch registers. One with a result may also change the
// accumulators, once it has read its operands. An i32 in a register always has zeros above it.
#ifndef KERNEL_VM_NATIVE_MACHINE_H
#define KERNEL_VM_NATIVE_MACHINE_H

#include "kernel/vm/code/step.h"
#include "kernel/vm/native/runtime.h"

// Integer registers have the CPU's own numbers, and those for floats follow.
typedef uint8_t Register;
enum { FIRST_FLOAT = 32, NO_REGISTER = 0xFF };

typedef uint64_t Registers;

typedef enum { IN_REGISTER, IN_MEMORY, IS_CONSTANT } PlaceKind;

// In memory, at `reg` + (`index` << `scale`) + `offset`.
typedef struct {
    uint8_t kind;
    Register reg;
    Register index;
    uint8_t scale;
    int32_t offset;
    uint64_t bits;
} Place;

static inline Place in_register(Register reg) {
    return (Place){IN_REGISTER, reg, NO_REGISTER, 0, 0, 0};
}

static inline Place in_memory(Register base, int32_t offset) {
    return (Place){IN_MEMORY, base, NO_REGISTER, 0, offset, 0};
}

static inline Place constant(uint64_t bits) {
    return (Place){IS_CONSTANT, NO_REGISTER, NO_REGISTER, 0, 0, bits};
}

static inline bool is_register(Place place, Register reg) {
    return place.kind == IN_REGISTER && place.reg == reg;
}

typedef struct {
    Register reg;
    Opcode shift; // The 32-bit form, and no rotation.
    uint32_t count;
} Shifted;

// What a test leaves, for the very next operation. Flipping its lowest bit gives the opposite.
typedef uint32_t Condition;
static const Condition ALWAYS = UINT32_MAX;

// A position in the code. A *link* is an instruction that refers to one, named by where it ends.
// Until the label is bound, each of its links aims at the one before, and the first at itself.
typedef struct {
    uint32_t at; // Zero until it is bound.
    uint32_t last_link;
} Label;

// A constant that follows the function, for an instruction to load.
typedef struct {
    Label label;
    uint64_t bits;
} Literal;

typedef struct Machine Machine;

typedef struct {
    const Machine *machine;
    uint8_t *code;
    uint32_t length;
    uint32_t capacity;
    bool has_failed;     // It is full, or a jump is too long. Then the code is garbage.
    bool has_overflowed; // And began again at the start.
    bool has_sse4;       // With POPCNT.

    Runtime *runtime;
    const uint8_t *memory; // Just past the guard.
    const Vm *vm;

    // A back end may keep the address that this register stood for at the last access. The compiler
    // sets it to NO_REGISTER when that may have changed.
    Register last_base;

    Label leave; // Ends the outermost call, from any depth.
    // An operation that meets a hard case jumps here with its operands unchanged, and C does it.
    Label slow;
    Literal *literals; // There is room for one for each step.
    uint32_t literal_count;
} Assembler;

struct Machine {
    // Registers for variables. The last are those that a C function keeps.
    Bytes integers;
    Bytes floats;
    Registers kept_by_c;
    Register accumulator;
    Register float_accumulator;
    Register scratch; // Holds a service's argument.
    Register slots;
    Register fuel;
    uint8_t frame_bytes;
    uint8_t loop_alignment;
    // Whether one instruction can compare with any 32-bit constant, and address memory by two
    // registers and an offset. If not, checks cost more, and functions get a hopeful version.
    bool has_long_operands;

    void (*aim)(Assembler *a, uint32_t link, uint32_t target);
    uint32_t (*aimed_at)(const Assembler *a, uint32_t link);
    void (*align)(Assembler *a, uint32_t bytes); // With instructions that do nothing.

    // A field of the Runtime, or a global. It may be in a register.
    Place (*fixed)(const Assembler *a, const void *address);
    // An entry of an array in the arena, for the next move.
    Place (*entry)(Assembler *a, const void *array, Register index, uint8_t scale);

    // Between any two places, also from one kind of register to the other.
    void (*move)(Assembler *a, ValueType type, Place to, Place from);
    // The result's register may be an operand's, and an addition's may be the scratch register.
    // False leaves it all to C. Only division, POPCNT, rounding, min, max and conversions may be
    // left so, or be slow.
    bool (*unary)(Assembler *a, Opcode opcode, Register d, Place x);
    bool (*binary)(Assembler *a, Opcode opcode, Register d, Place x, Place y);
    // d = x (opcode) y shifted by a constant, if one instruction can do both. Else it writes
    // nothing.
    bool (*binary_shifted)(Assembler *a, Opcode opcode, Register d, Register x, Shifted y);
    // A load or a store at `index` + `offset` past the guard. The value is in a register, or is a
    // constant to be stored; then the accumulator may be changed. `index` may be NO_REGISTER. With
    // one, but without long operands, `offset` is zero, or is under ACCESS_MARGIN with the guard
    // added.
    void (*access)(Assembler *a, Opcode opcode, Place value, Register index, int32_t offset);

    // By a comparison, or by I32_AND. It leaves the accumulators, and a scratch register that is x.
    Condition (*test)(Assembler *a, Opcode opcode, Place x, Place y);
    Condition (*test_nan)(Assembler *a, ValueType type, Register x);
    Condition (*add_fuel)(Assembler *a, int32_t amount); // Whether it is then below zero.
    void (*set)(Assembler *a, Condition condition, Register d);
    void (*select)(Assembler *a, Condition condition, ValueType type, Register d, Place x, Place y);

    void (*jump)(Assembler *a, Condition condition, Label *label);
    void (*jump_by_table)(Assembler *a, Register index, Label *addresses);
    void (*call)(Assembler *a, Label *label);
    void (*call_register)(Assembler *a, Register address);
    // Where a call leaves its return address in a register, these move it to and from the stack.
    void (*push_link)(Assembler *a);
    void (*pop_link)(Assembler *a);
    void (*go_back)(Assembler *a);
    // Before push_link. Jumps unless the depth of calls, the slots and the fuel are within limits.
    void (*check_entry)(Assembler *a, Label *otherwise);

    // In a service, between push_link and pop_link. Takes the fuel that it gives, or leaves.
    void (*call_c)(Assembler *a, ServiceFunction *function);
    // The two halves of Runtime's `enter`. The first ends by calling the function.
    void (*begin_outermost)(Assembler *a);
    void (*end_outermost)(Assembler *a);
};

extern const Machine X86_64;
extern const Machine AARCH64;

// The 32-bit form of an operation that has two.
static inline Opcode opcode_narrow(Opcode opcode) {
    return opcode >= WASM_I64_CLZ && opcode <= WASM_I64_ROTR ? opcode - WASM_I64_CLZ + WASM_I32_CLZ
           : opcode >= WASM_F64_ABS && opcode <= WASM_F64_COPYSIGN
               ? opcode - WASM_F64_ABS + WASM_F32_ABS
               : opcode;
}

// Between integers and floats. Each unsigned one follows its signed one.
static inline bool opcode_is_unsigned_conversion(Opcode opcode) {
    return (opcode & 1) != (opcode >= WASM_F64_CONVERT_I32_S && opcode <= WASM_F64_CONVERT_I64_U);
}

// Where the next instruction goes. The caller adds its size, at most 16 bytes, to the length.
static inline uint8_t *assembler_room(Assembler *a) {
    if (UNLIKELY(a->capacity - a->length < 16)) {
        a->has_failed = a->has_overflowed = true;
        a->length = 0;
    }
    return a->code + a->length;
}

static inline void assembler_put(Assembler *a, uint64_t bytes, uint32_t count) {
    put_u64(assembler_room(a), bytes);
    a->length += count;
}

// Makes the last instruction a link to the label.
static inline void label_link(Assembler *a, Label *label) {
    if (!a->has_failed) {
        a->machine->aim(a, a->length,
                        label->at          ? label->at
                        : label->last_link ? label->last_link
                                           : a->length);
        label->last_link = a->length;
    }
}

static inline void label_bind(Assembler *a, Label *label) {
    label->at = a->length;
    for (uint32_t link = label->last_link; link && !a->has_failed;) {
        uint32_t earlier = a->machine->aimed_at(a, link);
        a->machine->aim(a, link, label->at);
        link = earlier == link ? 0 : earlier;
    }
}

static inline Label *assembler_literal(Assembler *a, uint64_t bits) {
    Literal *literal = &a->literals[a->literal_count++];
    *literal = (Literal){.bits = bits};
    return &literal->label;
}

static inline Register place_register(Assembler *a, ValueType type, Place place, Register spare) {
    if (place.kind == IN_REGISTER) {
        return place.reg;
    }
    a->machine->move(a, type, in_register(spare), place);
    return spare;
}

#endif
