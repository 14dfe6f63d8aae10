// The dispatch loop: a label for each operation in each mode, and for each frequent pair.
#include "kernel/vm/steps.h"

#include "kernel/vm/pairs.def"

#define DISPATCH() goto *cpu.ip->handler

// Each way out of a step has a jump of its own, so that the CPU predicts each apart.
#define RUN(name, mode)                              \
    switch (step_##name(&cpu, MODE_##mode)) {        \
    case FLOW_NEXT: break;                           \
    case FLOW_JUMPED: DISPATCH();                    \
    case FLOW_REFUEL: goto refuel;                   \
    case FLOW_STOP: goto stopped;                    \
    }

enum {
#define FIRST_RANK(name, mode) FIRST_##name##_##mode,
    FIRSTS(FIRST_RANK) FIRST_COUNT
};

enum {
#define SECOND_RANK(unused, also_unused, name, mode) SECOND_##name##_##mode,
    SECONDS(SECOND_RANK, , ) SECOND_COUNT
};

// Labels are visible only inside their function, so with no Vm this only finds handler `wanted`:
// an Op, or OP_COUNT plus the number of a pair.
// NOLINTNEXTLINE(readability-function-size,readability-function-cognitive-complexity)
static __attribute__((noinline)) intptr_t interpret(Vm *vm, const VmWord *entry, int wanted) {
    // Offsets rather than addresses, which would each need a relocation.
    static const int32_t HANDLERS[] = {
#define OFFSET(label) (int32_t)((const char *)&&label - (const char *)&&op_UNREACHABLE_S),
#define OP(name, mode) OFFSET(op_##name##_##mode)
#include "kernel/vm/ops.def"
#define PAIR_OFFSET(a, a_mode, b, b_mode) OFFSET(op_##a##_##a_mode##_##b##_##b_mode)
#define PAIR_OFFSETS(name, mode) SECONDS(PAIR_OFFSET, name, mode)
        FIRSTS(PAIR_OFFSETS)};
    if (!vm) {
        return (intptr_t) && op_UNREACHABLE_S + HANDLERS[wanted];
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
#include "kernel/vm/ops.def"

#define PAIR(a, a_mode, b, b_mode) \
    op_##a##_##a_mode##_##b##_##b_mode : RUN(a, a_mode) RUN(b, b_mode) DISPATCH();
#define PAIRS(name, mode) SECONDS(PAIR, name, mode)
    FIRSTS(PAIRS)

refuel:
    // Fuel runs out only on the way to a label or out of a call, where no float is cached.
    cpu.single = 0;
    cpu.twice = 0;
    vm->fuel = cpu.fuel;
    if (vm_refuel(vm)) {
        cpu.fuel = (intptr_t)vm->fuel;
        DISPATCH();
    }

stopped:
    vm->fuel = cpu.fuel;
    vm->trap_at = cpu.ip;
    vm->trap_address = cpu.integer + vm->desc.guard_bytes;
    return 0;
}

const void *code_handler(Op op, Op next) {
#define FIRST_ENTRY(name, mode) [OP_##name##_##mode] = FIRST_##name##_##mode + 1,
#define SECOND_ENTRY(unused, also_unused, name, mode) \
    [OP_##name##_##mode] = SECOND_##name##_##mode + 1,
    static const uint8_t FIRST[OP_COUNT] = {FIRSTS(FIRST_ENTRY)};
    static const uint8_t SECOND[OP_COUNT] = {SECONDS(SECOND_ENTRY, , )};
    bool does_both = FIRST[op] && SECOND[next];
    int pair = (FIRST[op] - 1) * SECOND_COUNT + SECOND[next] - 1;
    return (const void *)interpret(NULL, NULL, does_both ? OP_COUNT + pair : (int)op);
}

void code_run(Vm *vm, const VmWord *entry) {
    interpret(vm, entry, 0);
}
