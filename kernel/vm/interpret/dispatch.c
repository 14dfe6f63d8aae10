// The dispatch loop: a label for each operation in each mode, and for each frequent pair.
#include "kernel/vm/interpret/steps.h"

#define DISPATCH() goto *cpu.ip->handler

// Each way out of a step has a jump of its own, so that the CPU predicts each apart.
#define RUN(name, mode)                       \
    switch (step_##name(&cpu, MODE_##mode)) { \
    case FLOW_NEXT: break;                    \
    case FLOW_JUMPED: DISPATCH();             \
    case FLOW_REFUEL: goto refuel;            \
    case FLOW_BAD_ADDRESS: goto bad_address;  \
    case FLOW_BAD_SUM: goto bad_sum;          \
    case FLOW_WATCHED: goto watched;          \
    case FLOW_STOP: goto stopped;             \
    }

// Labels are visible only inside their function, so with no Vm this only finds the handler for
// `wanted`, an Op or a pair.
static __attribute__((noinline)) intptr_t interpret(Vm *vm, const CodeWord *entry, int wanted) {
    // Offsets rather than addresses, which would each need a relocation.
    static const int32_t HANDLERS[] = {
#define OFFSET(label) (int32_t)((const char *)&&label - (const char *)&&op_UNREACHABLE_S),
#define OP(name, mode) OFFSET(op_##name##_##mode)
#include "kernel/vm/interpret/ops.def"
#define PAIR(a, a_mode, b, b_mode) OFFSET(op_##a##_##a_mode##_##b##_##b_mode)
#include "kernel/vm/interpret/pairs.def"
    };
    if (!vm) {
        const char *first = &&op_UNREACHABLE_S;
        return (intptr_t)first + HANDLERS[wanted];
    }

    Cpu cpu = {
        .ip = entry,
        .slots = vm->stack,
        .memory = vm->memory + vm->desc.guard_bytes,
        .fuel = (intptr_t)vm->fuel,
        .vm = vm,
    };
    DISPATCH();

#define OP(name, mode) op_##name##_##mode : RUN(name, mode) DISPATCH();
#include "kernel/vm/interpret/ops.def"

#define PAIR(a, a_mode, b, b_mode) \
    op_##a##_##a_mode##_##b##_##b_mode : RUN(a, a_mode) RUN(b, b_mode) DISPATCH();
#include "kernel/vm/interpret/pairs.def"

refuel:
    // Fuel runs out only on the way to a label or out of a call, where no float is cached.
    cpu.f32 = 0;
    cpu.f64 = 0;
    vm->fuel = cpu.fuel;
    interpreter_of(vm)->stopped_at = cpu.ip;
    if (!vm_refuel(vm)) {
        cpu.fuel = 0;
        goto stopped;
    }
    cpu.fuel = (intptr_t)vm->fuel;
    DISPATCH();

watched : {
    // The accumulators are put away by hand, or the compiler would keep them in memory throughout.
    Interpreter *self = interpreter_of(vm);
    if (self->store.address + vm->desc.guard_bytes < vm->watch.end) {
        self->store.integer = cpu.integer, self->store.f32 = cpu.f32, self->store.f64 = cpu.f64;
        vm_note_store(vm, self->store.address + vm->desc.guard_bytes, self->store.size);
        cpu.integer = self->store.integer, cpu.f32 = self->store.f32, cpu.f64 = self->store.f64;
    }
    DISPATCH();
}

bad_sum:
    cpu.integer = (uint64_t)(uint32_t)(cpu.integer + vm->desc.guard_bytes) - vm->desc.guard_bytes;
bad_address:
    vm->trap = TRAP_OUT_OF_BOUNDS;
    vm->trap_address = cpu.integer + vm->desc.guard_bytes;
stopped:
    vm->fuel = cpu.fuel;
    interpreter_of(vm)->stopped_at = cpu.ip;
    return 0;
}

#define PAIR_KEY(first, second) ((uint32_t)(first)*OP_COUNT + (second))

// Expands to (0 < first key) && (first key < second key) && and so on.
_Static_assert((0 <
#define PAIR(a, a_mode, b, b_mode) \
    PAIR_KEY(OP_##a##_##a_mode, OP_##b##_##b_mode)) && (PAIR_KEY(OP_##a##_##a_mode, OP_##b##_##b_mode) <
#include "kernel/vm/interpret/pairs.def"
                UINT32_MAX),
               "pairs.def is in the order of ops.def");

// The handlers of pairs follow those of single operations.
static int handler_number(Op op, Op next) {
    static const uint32_t KEYS[] = {
#define PAIR(a, a_mode, b, b_mode) PAIR_KEY(OP_##a##_##a_mode, OP_##b##_##b_mode),
#include "kernel/vm/interpret/pairs.def"
        UINT32_MAX,
    };
    size_t at = 0;
    for (size_t left = COUNT_OF(KEYS); left > 1; left -= left / 2) {
        at += KEYS[at + left / 2] <= PAIR_KEY(op, next) ? left / 2 : 0;
    }
    return KEYS[at] == PAIR_KEY(op, next) ? OP_COUNT + (int)at : (int)op;
}

const void *code_handler(Op op, Op next) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GCC will not return a label as a pointer.
    return (const void *)interpret(NULL, NULL, handler_number(op, next));
}

void code_run(Vm *vm, const CodeWord *entry) {
    interpret(vm, entry, 0);
}
